"""Teach the learner classic, and keep what it learnt in memory.json. Run it again to teach it more."""

from pathlib import Path

from crosstable import Learner, play

learner, file = Learner(), Path("memory.json")
if file.exists():
    learner.load(file)
for _ in range(1000):
    play("classic", [learner, "random"])
    play("classic", ["random", learner])
learner.save(file)
print(f"The learner knows {len(learner.memory)} states.")
