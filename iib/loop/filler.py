"""A wait is covered by words that name the real work, never by a stall."""

from functools import partial

from iib.loop.mechanism import Mechanism
from iib.loop.policy import FillerBounds


class Filler(Mechanism[FillerBounds]):
    def reset(self) -> None:
        self._deferred: dict[str, str] = {}

    def words(self, doing: str) -> str:
        return f"I'm {doing} now."

    def cover(self, work_id: str, doing: str) -> None:
        if doing:
            self.loop.timers.start(f"filler {work_id}", self.bounds.after_ms, partial(self.speak, work_id, doing))

    def uncover(self, work_id: str) -> None:
        self.loop.timers.cancel(f"filler {work_id}")
        self._deferred.pop(work_id, None)

    def turn_ended(self) -> None:
        """Work that began in mid-sentence is named once the visitor has finished."""
        for work_id, doing in self._deferred.items():
            self.cover(work_id, doing)
        self._deferred.clear()

    def speak(self, work_id: str, doing: str) -> None:
        delivery = self.loop.delivery
        if self.loop.endpoint.turn_open:
            self._deferred[work_id] = doing
        elif delivery.owes_reply:
            delivery.say(self.words(doing), "filler")
