"""Choosing among the cards that fit a mention's words, by correction, position or context."""

from iib.loop.reference.matching import Cards, alike, best_named, fully_named, in_state, offering
from iib.loop.reference.memory import Memory
from iib.loop.reference.mentions import Mention
from iib.loop.reference.wordings import Wording


class Selector:
    def __init__(self) -> None:
        self.memory = Memory()

    def select(self, mention: Mention, cards: Cards, wording: Wording) -> Cards:
        """The cards that a mention means. Corrections come before ordinals."""
        if mention.corrects:
            cards = self.by_correction(mention, cards)
        if mention.locates:
            return self.by_position(mention, cards)
        return cards if mention.corrects else self.by_context(mention, cards, wording)

    def by_correction(self, mention: Mention, cards: Cards) -> Cards:
        """For "the other one" and "not that one": the rivals of the card that is turned down."""
        memory = self.memory
        if mention.excluded and mention.excluded.names_a_card:
            refused = self._inner(mention.excluded, cards)
        else:
            refused = (memory.last and memory.last.targets) or memory.focused(cards)
        others = tuple(card for card in cards if all(card.id != each.id for each in refused))
        if mention.stems or (mention.several and not memory.question):
            return others
        rivals = memory.offered(others) or tuple(card for card in others if any(alike(card, each) for each in refused))
        return rivals or others

    def by_position(self, mention: Mention, cards: Cards) -> Cards:
        """For "the second one", "the paused one", "the one after that"."""
        memory = self.memory
        if mention.trait == "newest":
            return tuple(card for card in cards if card.id in memory.newest) or cards[-1:]
        row = memory.last.offered if memory.last and not (mention.stems or mention.corrects) else ()
        if len(row) < 2 or (mention.place or 0) >= len(row):
            row = cards
        if mention.trait == "middle":
            return row[(len(row) - 1) // 2 : len(row) // 2 + 1]
        if mention.trait:
            row = tuple(card for card in row if in_state(mention.trait, card)) or row
        if mention.step:
            anchors = self._inner(mention.anchor, row) if mention.anchor else memory.focused(row)
            places = (row.index(anchor) + mention.step for anchor in anchors if anchor in row)
            return tuple(row[place] for place in places if 0 <= place < len(row))
        if mention.place is None:
            return row
        if mention.place < 0:
            return row[::-1][-1 - mention.place :][: mention.count][::-1]
        return row[mention.place :][: mention.count]

    def by_context(self, mention: Mention, cards: Cards, wording: Wording) -> Cards:
        """Narrow to the candidates of an open question or, for "it" and "that chart", to the card in focus."""
        able = offering(wording, cards)
        if (self.memory.question or mention.count > 1) and (offered := self.memory.offered(able)):
            return offered
        if (mention.pointing or not mention.stems) and not (mention.every and mention.count == 1):
            focused = self.memory.focused(able)
            if len(focused) >= (2 if mention.several and mention.stems else mention.count):
                return focused
        return cards

    def _inner(self, mention: Mention, cards: Cards) -> Cards:
        """The cards meant by the inner phrase of "after the video" or "except the map and the notes"."""
        if mention.stems:
            listed = (fully_named((word,), cards) for word in mention.stems)
            named = {*best_named(mention.stems, cards), *(only[0] for only in listed if len(only) == 1)}
            cards = tuple(card for card in cards if card in named)
        return self.by_position(mention, cards) if mention.locates else cards
