"""How fast something may be done: so much at once, and then so much a second."""


class Allowance:
    def __init__(self, at_once: float, per_second: float, now: float) -> None:
        self._at_once, self._per_second = at_once, per_second
        self._left, self._counted_at = at_once, now

    def take(self, now: float) -> bool:
        """Uses up one, if there is one."""
        self._left = min(self._at_once, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def add(self, amount: float) -> None:
        """A negative amount is a debt, which time pays off."""
        self._left += amount
