"""A session's wall clock, and the inbox through which other threads reach the world."""

import math
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

Errand = Callable[[], None]


class Clock:
    """Stands at 0 until it is started, so that nobody is charged for starting up."""

    def __init__(self) -> None:
        self._zero = math.inf
        self._inbox: SimpleQueue[tuple[int, Errand]] = SimpleQueue()

    def start(self) -> None:
        self._zero = time.monotonic()

    def now(self) -> int:
        return self.at(time.monotonic())

    def at(self, monotonic: float) -> int:
        return int(max(0, monotonic - self._zero) * 1000)

    def post(self, errand: Errand) -> None:
        """From any thread. The errand is stamped now, so a busy world does not make it late in the evidence."""
        self._inbox.put((self.now(), errand))

    @property
    def backlog(self) -> int:
        return self._inbox.qsize()

    def wait(self, ms: float) -> tuple[int, Errand] | None:
        try:
            return self._inbox.get(timeout=max(0, ms) / 1000)
        except Empty:
            return None
