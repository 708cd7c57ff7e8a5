"""The ambient lane, which supplies cards that the speaking model did not, at a limited rate."""

from msgspec.structs import replace

from iib.loop.mechanism import Mechanism
from iib.loop.policy import ComposerBounds
from iib.protocol.commands import Card


class Composer(Mechanism[ComposerBounds]):
    def reset(self) -> None:
        self.operations = 0
        self.next_at = 0

    def offer(self, card: Card) -> Card | None:
        """The card under an id of the lane's own, which keeps it from overwriting the model's; or None."""
        now = self.loop.timers.now
        if now < self.next_at or self.operations >= self.bounds.ceiling:
            return None
        self.operations += 1
        self.next_at = now + self.bounds.gap_ms
        return replace(card, id=f"ambient-{card.id}", focal=False)
