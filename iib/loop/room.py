"""Other participants: one nudge for whoever has kept the room waiting, and nothing more."""

from functools import partial

from iib.loop.mechanism import Mechanism
from iib.loop.policy import RoomBounds
from iib.text.questions import asks
from iib.text.words import mentions_any, words

_EVERYONE = ("anyone", "anybody", "everyone", "everybody", "any of you", "you all")


class Room(Mechanism[RoomBounds]):
    def spoke(self, speaker: str) -> None:
        self.loop.timers.cancel(f"nudge {speaker}")
        if speaker in self.loop.participants:
            self.loop.timers.cancel("nudge")

    def addressee(self, speaker: str, text: str) -> str | None:
        """Someone is addressed at the start or the end of a sentence; in the middle they are only talked about."""
        said = words(text)
        ends = " ".join((*said[:2], *said[-1:]))
        return next((name for name in self.loop.participants if name != speaker and mentions_any(ends, [name])), None)

    def overhear(self, speaker: str, text: str) -> bool:
        """Returns whether the words were meant for the room rather than for the loop."""
        loop = self.loop
        if not loop.participants:
            return False
        waited = loop.timers.now - loop.endpoint.ended_at
        waiting = text.endswith("?") or asks(text)
        if name := self.addressee(speaker, text):
            if waiting:
                nudge = partial(loop.delivery.say, f"{name}, we are waiting on your reply.", "news")
                loop.timers.start(f"nudge {name}", self.bounds.named_ms - waited, nudge)
            return True
        if waiting and mentions_any(text, _EVERYONE):
            nudge = partial(loop.delivery.say, "A question is still open, for anyone in the room.", "news")
            loop.timers.start("nudge", self.bounds.open_ms - waited, nudge)
            return True
        return speaker in loop.participants
