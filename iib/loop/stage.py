"""Sizes the cards on screen by their scores: one hero, a few expanded, the rest folded."""

from iib.loop.mechanism import Mechanism
from iib.loop.policy import StageBounds
from iib.protocol.commands import Card, Show, Tell
from iib.protocol.screen import WORKSPACE, Entry, Size

_WEIGHT = {"video": 6, "chart": 5, "comparison": 5, "table": 4, "timeline": 4, "metric": 3, "image": 3, "audio": 3}
_MOST_DENSITY = 3
_BY_HAND = {"expand": 100, "fold": -100}  # the visitor's choice outranks any score


class Stage(Mechanism[StageBounds]):
    def reset(self) -> None:
        self.cards: dict[str, Card] = {}
        self.sizes: dict[str, Size] = {}  # on screen, oldest first
        self._entries: dict[str, Entry] = {}
        self._focal: str | None = None

    def score(self, card_id: str) -> int:
        """Dense evidence outranks a lone paragraph."""
        card, entry = self.cards.get(card_id), self._entries.get(card_id)
        data = (card.data if card else None) or {}
        points = data.get("values") or data.get("rows") or data.get("items")
        score = _WEIGHT.get(card.kind if card else entry.kind if entry else "", 1)
        score += min(_MOST_DENSITY, len(points) // 2) if isinstance(points, list | tuple) else 0
        score += self.bounds.focal_margin if card_id == self._focal else 0
        return score + (sum(_BY_HAND.get(flag, 0) for flag in entry.state) if entry else 0)

    def admit(self, card: Card) -> None:
        self.cards[card.id] = card
        if card.focal:
            self._focal = card.id
        self.arrange(card.id)
        self.loop.resolver.noticed(card.id)

    def surface_changed(self, catalog: tuple[Entry, ...]) -> None:
        hero = next((card_id for card_id, size in self.sizes.items() if size == "hero"), None)
        known, self._entries = self._entries, {entry.id: entry for entry in catalog if entry.id != WORKSPACE}
        # A card that has just been admitted may not be in this reading yet.
        unseen = {key: size for key, size in self.sizes.items() if key not in known and key not in self._entries}
        self.sizes = {key: entry.size for key, entry in self._entries.items()} | unseen
        if hero is not None and hero not in self.sizes:
            self.arrange()

    def arrange(self, arriving: str | None = None) -> None:
        ids = [card_id for card_id in self.sizes if card_id != arriving] + ([arriving] if arriving else [])
        ranked = sorted(ids, key=self.score)[::-1]  # the newest wins a tie
        # Folds go first, so that there is room for what unfolds.
        for rank, card_id in reversed(list(enumerate(ranked))):
            size: Size = "hero" if rank == 0 else "expanded" if rank <= self.bounds.expanded else "folded"
            if self.score(card_id) < 0:
                size = "folded"
            if size != self.sizes.get(card_id) or card_id == arriving:
                self.sizes[card_id] = size
                self.loop.send(Show(card_id, size))
                if size == "folded":
                    self.note_fold(card_id)

    def note_fold(self, card_id: str) -> None:
        """Ask the model to say what the visitor can no longer see."""
        self.loop.microphone.send(Tell("note", card_id, text="This card is folded. Say what it shows."))
