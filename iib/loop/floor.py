"""Who holds the floor. The signal that ends a turn can be lost, so each latch also has a timer."""

from iib.loop.mechanism import Mechanism
from iib.loop.policy import FloorBounds


class Floor(Mechanism[FloorBounds]):
    def reset(self) -> None:
        self.visitor_speaking = False
        self.loop_speaking = False

    def is_free(self) -> bool:
        return not (self.loop_speaking or self.visitor_speaking or self.loop.endpoint.turn_open)

    def visitor_heard(self) -> None:
        self.visitor_speaking = True
        self.loop.timers.start("visitor latch", self.bounds.latch_ms, self.loop.endpoint.speech_ended)

    def visitor_stopped(self) -> None:
        self.visitor_speaking = False
        self.loop.timers.cancel("visitor latch")

    def loop_spoke(self, text: str, known_ms: int = 0) -> None:
        self.loop_speaking = True
        longest = max(known_ms, len(text) * self.bounds.own_ms_per_character) + self.bounds.own_slack_ms
        self.loop.timers.start("own latch", longest, self.loop.delivery.finished)

    def loop_stopped(self) -> None:
        self.loop_speaking = False
        self.loop.timers.cancel("own latch")
