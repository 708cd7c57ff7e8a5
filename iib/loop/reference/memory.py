"""What the dialogue so far leaves behind for the next utterance to lean on."""

from msgspec import Struct

from iib.loop.reference.matching import Cards
from iib.loop.reference.wordings import Wording

_VANISHED_CARDS_KEPT = 16
_NEWEST_CARDS_KEPT = 100


class Exchange(Struct):
    """The last command, which an answer, a correction or a bare name carries on."""

    wording: Wording | None
    t: int
    screen: Cards  # as it was when the visitor spoke
    targets: Cards = ()
    offered: Cards = ()  # the candidates of the last question
    asking: bool = False  # that question is still open
    unrelated: int = 0


class Memory(Struct):
    last: Exchange | None = None
    focus: tuple[str, ...] = ()  # what "it" means
    newest: tuple[str, ...] = ()
    vanished: Cards = ()
    catalog: Cards = ()
    spoken_since_newest: bool = True

    @property
    def question(self) -> Exchange | None:
        return self.last if self.last and self.last.asking else None

    def notice(self, card_id: str) -> None:
        earlier = () if self.spoken_since_newest else self.newest[-_NEWEST_CARDS_KEPT:]
        self.focus = self.newest = tuple(dict.fromkeys((*earlier, card_id)))
        self.spoken_since_newest = False
        if self.last and not self.last.asking:
            self.last.offered = ()

    def see(self, catalog: Cards) -> None:
        if catalog != self.catalog:
            here = {card.id for card in catalog}
            gone = tuple(card for card in self.vanished + self.catalog if card.id not in here)
            self.vanished, self.catalog = gone[-_VANISHED_CARDS_KEPT:], catalog

    def offered(self, cards: Cards) -> Cards:
        offered = {card.id for card in self.last.offered} if self.last else ()
        return tuple(card for card in cards if card.id in offered)

    def focused(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if card.id in self.focus)
