import json

from crosstable import play
from tests.cli.in_process import crosstable, refusal
from tests.players.processes import bad, load_player
from tests.support.bots import unhurried


def test_a_record_replays_after_its_variation_was_edited(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("size = [4, 3]")
    record = play(file, ["random", "random"], seed=2)
    record.save(tmp_path / "game.json")
    file.write_text("k = 2")
    _, *boards, ending = crosstable(tmp_path, "replay", "game.json", "--verify").stdout.split("\n\n")
    assert boards[-1].lower().split() == list(record.log[-2].event.state)
    assert len(boards[::2]) == len(record.moves)
    assert ending.splitlines()[-1].startswith("Verified")


def test_a_forged_record_is_shown_but_not_verified(tmp_path):
    record = play("classic", ["greedy", "random"], seed=1)
    (tmp_path / "game.json").write_text(record.to_json().replace('"reason": "', '"reason": "forged_'))
    assert json.loads(crosstable(tmp_path, "replay", "game.json", "--json").stdout)["verified"] is False
    assert refusal(tmp_path, "replay", "game.json", "--verify").startswith(f"Event {len(record.log)} differs")


def test_a_coded_variation_is_verified_with_its_file(tmp_path):
    (tmp_path / "pairs.py").write_text("from crosstable import Game\ngame = Game('pairs', k=2, rules='Two.')")
    play(tmp_path / "pairs.py", ["random", "random"]).save(tmp_path / "game.json")
    assert "coded variation pairs" in refusal(tmp_path, "replay", "game.json", "--verify")
    assert "Verified" in crosstable(tmp_path, "replay", "game.json", "--verify", "--game", "pairs.py").stdout


def test_the_losing_move_is_marked(tmp_path):
    play("classic", [unhurried("perfect") for _ in "xo"]).save(tmp_path / "drawn.json")
    assert "losing" not in crosstable(tmp_path, "replay", "drawn.json").stdout
    play("classic", [load_player(bad("Lowest")) for _ in "xo"]).save(tmp_path / "lost.json")
    lines = crosstable(tmp_path, "replay", "lost.json").stdout.splitlines()
    assert [line for line in lines if "losing" in line] == ["Lowest (2) plays 3. <- the losing move"]
    assert lines[-1] == "Lowest (2) lost the game with move 4, by playing 3. Playing 4 would have held."
