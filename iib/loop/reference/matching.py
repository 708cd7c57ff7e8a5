"""Which cards fit a mention's words and traits."""

from iib.loop.reference.lexicon import KIND_WORDS, names_of
from iib.loop.reference.mentions import Mention
from iib.loop.reference.spelling import stem
from iib.loop.reference.wordings import Wording
from iib.protocol.screen import BROWSING, OPPOSITE, PAGE, REMOVING, WORKSPACE, Entry

Cards = tuple[Entry, ...]

_ANY_WORKSPACE = Entry(WORKSPACE, "", WORKSPACE)


def _fit(stems: tuple[str, ...], card: Entry) -> tuple[int, int, bool]:
    """How well words name a card: how many it answers to, how many are its own, and whether they are a whole name."""
    names = names_of(card)
    own = sum(word in names.own for word in stems)
    borrowed = sum(word in names.borrowed and word not in names.own for word in stems)
    # Every chart is "the chart", whether or not it lists that alias.
    return own + borrowed, own, stems in names.whole or stems == (stem(card.kind),)


def best_named(stems: tuple[str, ...], cards: Cards) -> Cards:
    fits = [_fit(stems, card) for card in cards]
    best = max(fits, default=None)
    return tuple(card for card, each in zip(cards, fits, strict=True) if each == best and each[0])


def fully_named(stems: tuple[str, ...], cards: Cards) -> Cards:
    """The cards that answer to every one of the words."""
    return tuple(card for card in cards if _fit(stems, card)[0] == len(stems))


def only_a_kind(mention: Mention, cards: Cards) -> bool:
    return all(word in KIND_WORDS or any(word == card.kind for card in cards) for word in mention.stems)


def in_state(verb: str, card: Entry) -> bool:
    """Whether the card is as `verb` would leave it."""
    if verb == "fold":
        return card.size == "folded" or verb in card.state
    if verb == "expand":
        return card.size == "hero" or verb in card.state
    return verb in card.state or (OPPOSITE.get(verb) in card.verbs and verb not in card.verbs)


def alike(one: Entry, other: Entry) -> bool:
    """Whether a visitor could have meant one card and been given the other."""
    return one.kind == other.kind or not names_of(one).whole.isdisjoint(names_of(other).whole)


def is_one_name(mention: Mention, cards: Cards) -> bool:
    """Whether a plural is a card's own name, as "notes" is for "Trip notes"."""
    plural = mention.said[-1].rpartition(" ")[2] if mention.said else ""
    return not mention.every and any(plural in card.label.lower().split() for card in cards)


def names_the_workspace(mention: Mention, screen: Cards) -> bool:
    """Whether a mention is "the screen", "everything" or "it all", even where the catalog lists no workspace."""
    if not mention.stems:
        return mention.every and mention.count == 1
    named = best_named(mention.stems, fully_named(mention.stems, (*screen, _ANY_WORKSPACE)))
    return bool(named) and not mention.unknown and all(card.id == WORKSPACE for card in named)


def verb_for(wording: Wording, card: Entry) -> str | None:
    """The card's verb that a wording asks for. To close everything is to clear the workspace."""
    verbs = wording.verbs
    if card.id == WORKSPACE and verbs[0] in REMOVING | {"hide"}:
        verbs = (*verbs, "clear")
    # Browsing needs an address or a link, which only the model can supply.
    return next((verb for verb in verbs if verb in card.verbs and not (card.kind == PAGE and verb in BROWSING)), None)


def offering(wording: Wording, cards: Cards) -> Cards:
    return tuple(card for card in cards if verb_for(wording, card))
