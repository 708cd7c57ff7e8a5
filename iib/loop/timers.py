"""The loop has no clock: it names the times at which it wants to be woken."""

from collections.abc import Callable
from operator import itemgetter


class Timers:
    def __init__(self) -> None:
        self.now = 0
        self._set: dict[str, tuple[int, Callable[[], None]]] = {}

    def start(self, name: str, ms: int, ring: Callable[[], None]) -> None:
        """Replaces any timer of that name."""
        self._set[name] = (self.now + max(0, ms), ring)

    def cancel(self, name: str) -> None:
        self._set.pop(name, None)

    def running(self, name: str) -> bool:
        return name in self._set

    def ring(self) -> int | None:
        """Ring those that are due, earliest first, and say when the next one is."""
        while self._set:
            due: int = min(map(itemgetter(0), self._set.values()))
            if due > self.now:
                return due
            name = next(name for name, timer in self._set.items() if timer[0] == due)
            self._set.pop(name)[1]()
        return None
