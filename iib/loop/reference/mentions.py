"""Reading a noun phrase: "the second chart", "that one", "everything but the video"."""

from collections.abc import Sequence

from msgspec import Struct

from iib.loop.reference import vocabulary as v
from iib.loop.reference.lexicon import KIND_WORDS, Lexicon, names_of
from iib.loop.reference.spelling import stem
from iib.protocol.screen import Entry

_ARTICLES = v.DEFINITE | v.POINTING
_SKIPPED = v.PADDING | v.PARTICLES | v.REQUESTS | v.LIKEWISE | v.FORWARDS | v.JOINTS | {v.COMMA, "is"}
_DESCRIBING = frozenset({"about", "of", "with", "showing", "called", "named", "titled", "that shows", "for"})


class Mention(Struct):
    """What a phrase says about the cards that it means."""

    said: tuple[str, ...] = ()  # its naming words, as spoken
    stems: tuple[str, ...] = ()  # those that name a card or a kind
    unknown: bool = False  # it describes the card with words that no card has
    foreign: bool = False  # it is about something else: "the booking", "a chart"
    definite: bool = False
    pointing: bool = False
    generic: bool = False  # "one", "card"
    several: bool = False
    every: bool = False
    other: bool = False
    place: int | None = None
    count: int = 1  # "the first two"
    trait: str | None = None
    step: int = 0  # cards on from `anchor`, or from the card in focus
    anchor: "Mention | None" = None
    excluded: "Mention | None" = None

    @property
    def locates(self) -> bool:
        return self.place is not None or self.trait is not None or self.step != 0

    @property
    def corrects(self) -> bool:
        return self.other or self.excluded is not None

    @property
    def names_a_card(self) -> bool:
        return bool(self.stems) or self.locates or self.corrects or self.every or (self.unknown and self.generic)

    @property
    def refers(self) -> bool:
        return self.names_a_card or self.pointing or self.generic

    @property
    def plain(self) -> bool:
        """Whether every word of it is understood, and it picks something out."""
        return self.refers and not self.unknown and not self.foreign


def read_mention(tokens: Sequence[str], lexicon: Lexicon, *, detailed: bool = False) -> Mention:
    """The mention that `tokens` make. With `detailed`, unknown words after a preposition belong to the verb."""
    mention = Mention()
    tokens = _take_exclusion(list(tokens), mention, lexicon)
    preposition = None  # the last one passed; before any, we are in the phrase's core
    dangling = False  # the core so far ends in an unknown word, which would be its head
    at = 0
    while at < len(tokens):
        token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else ""
        at += 1
        noun_said = mention.generic or bool(mention.stems)
        if token in lexicon.titles:
            _name(mention, token, lexicon.name_stems(token))
            dangling = dangling and preposition is not None
        elif token in v.NUMBER and (number := _number(following)) and not lexicon.name_stems(f"{token} {following}"):
            mention.place = number - 1
            at += 1
        elif token in ("that", "thats") and noun_said and _describes(following):
            preposition = token
        elif token in v.AFTERTHOUGHTS and mention.refers:
            # After a bare "the one", what follows is a description ("we started with"), and no aside.
            mention.unknown |= not (mention.names_a_card or mention.pointing)
            break
        elif token in v.DEFINITE:
            mention.definite = True
        elif token in v.POINTING or token in v.POINTING_AT_SEVERAL:
            mention.pointing = mention.definite = True
            mention.several |= token in v.POINTING_AT_SEVERAL
        elif token in v.EVERY or token in v.OTHER:
            mention.every |= token in v.EVERY
            mention.other |= token in v.OTHER or token == "the rest"
            mention.several |= token in v.SEVERAL_CARDS or token in v.EVERY
            mention.count = 2 if token.startswith("both") else mention.count
        elif token in v.BACKWARDS and mention.place is not None:
            mention.place = -1 - mention.place
        elif token in v.PLACES and not _in_a_name(token, following, lexicon):
            if mention.place is None and (
                token not in ("first", "right") or not _is_adverb(mention, preposition, following)
            ):
                mention.place = v.PLACES[token]
        elif token in v.STEPS and not _in_a_name(token, following, lexicon):
            mention.step = v.STEPS[token]
            if noun_said and following:
                anchor = read_mention(tokens[at:], lexicon)
                mention.anchor, mention.foreign = anchor if anchor.refers else None, anchor.foreign
                break
        elif token in v.TRAITS and stem(token) not in lexicon.stems and (mention.definite or token != "new"):
            mention.trait = v.TRAITS[token]
        elif token in v.ONE and (mention.definite or mention.refers or dangling or following == "of"):
            mention.generic, dangling = True, dangling and preposition is not None
        elif (
            token.isdecimal()
            and token not in lexicon.stems
            and preposition is None
            and len(token) < 3
            and not noun_said
        ):
            if mention.definite or mention.refers:
                mention.count, mention.several = int(token), True
            else:
                mention.place = int(token) - 1
        elif token in v.PREPOSITIONS or (detailed and token.isdecimal() and mention.refers):
            if preposition is None and not mention.refers and not detailed:
                mention.foreign = True  # "expand on that", "close to the end"
            preposition = token
        elif token in v.INDEFINITE and (preposition is None or stem(token) not in lexicon.stems):
            mention.foreign |= preposition is None and not mention.stems
        elif token in _SKIPPED and not (token in lexicon.stems and tokens[at - 2] in v.DEFINITE):
            continue
        elif stems := lexicon.name_stems(token):
            _name(mention, token, stems)
            dangling = dangling and preposition is not None
        elif token in v.CARD_NOUNS or token in v.SEVERAL_CARDS:
            mention.generic, dangling = True, dangling and preposition is not None
            mention.several |= token in v.SEVERAL_CARDS
        elif token.isdecimal() and preposition is None and len(token) < 3 and token != "0":
            mention.place = int(token) - 1  # "chart two"
        elif token in v.COLOUR or (token in v.BRIEFLY and mention.refers):
            continue
        elif stems := lexicon.name_stems(token + following) if following else ():
            _name(mention, token + following, stems)
            at += 1
        elif stems := lexicon.misheard(token):
            _name(mention, token, stems)
            dangling = dangling and preposition is not None
        elif preposition is None:
            mention.said += (token,)
            mention.unknown = dangling = True
        elif not detailed:
            mention.unknown = True
            mention.foreign |= not noun_said or (preposition not in _DESCRIBING and not mention.generic)
    mention.foreign |= dangling
    mention.several &= tokens[:2] != [*v.ONE, "of"]
    return mention


def _name(mention: Mention, token: str, stems: tuple[str, ...]) -> None:
    mention.said += (token,)
    mention.stems += tuple(word for word in stems if word not in mention.stems)
    last = token.rpartition(" ")[2]
    mention.several |= stems[-1] in KIND_WORDS and last != stems[-1] and stem(last) == stems[-1]


def _number(token: str) -> int | None:
    return int(token) if token.isdecimal() and len(token) < 3 else v.MISHEARD_NUMBERS.get(token)


def _describes(token: str) -> bool:
    return token in v.TRAITS or token in v.PREPOSITIONS or token in v.PADDING


def _in_a_name(token: str, following: str, lexicon: Lexicon) -> bool:
    """Whether a word of position is part of a name here, as in "next steps" for "Our next steps"."""
    return (
        any(f"{token} {following}" in title for title in lexicon.titles) and token in lexicon.stems and bool(following)
    )


def _is_adverb(mention: Mention, preposition: str | None, following: str) -> bool:
    """Whether "first" or "right" is no place: "close the chart first", "right, the chart"."""
    return preposition is None and (
        bool(mention.stems) or mention.generic or mention.pointing or following in _ARTICLES
    )


def _take_exclusion(tokens: list[str], mention: Mention, lexicon: Lexicon) -> list[str]:
    """Move "not the sales one" into `mention.excluded`, and return the other tokens."""
    start = next((at for at, token in enumerate(tokens) if token in v.EXCEPTIONS), None)
    if start is None:
        return tokens
    end = start + 2
    while end < len(tokens) and tokens[end] != v.COMMA and not _starts_a_phrase(tokens[end], tokens[end - 1]):
        end += 1
    excluded = read_mention(tokens[start + 1 : end], lexicon)
    mention.excluded = excluded if excluded.refers else None
    mention.foreign, mention.unknown = excluded.foreign or not excluded.refers, excluded.unknown
    return tokens[:start] + tokens[end:]


def _starts_a_phrase(token: str, previous: str) -> bool:
    return token in v.DEFINITE and previous not in v.PREPOSITIONS and previous not in v.JOINTS


def read_description(tokens: Sequence[str], lexicon: Lexicon, offered: Sequence[Entry]) -> Mention | None:
    """A free answer to "which one?", such as "it's not the one made with rice"; None if it is other talk."""
    spoken = [token for token in tokens if token not in v.PADDING and token not in (v.COMMA, v.STOP)]
    if not spoken or any(token in v.QUESTIONS and token != "which" for token in spoken[:2]):
        return None
    wanted, unwanted = Mention(), Mention()
    side = wanted
    names = [names_of(card).own | names_of(card).borrowed for card in offered]
    telling = {word for each in names for word in each if not all(word in other for other in names)}
    for at, token in enumerate(tokens):
        if (
            token in v.NEGATIONS
            or token in v.EXCEPTIONS
            or (token == "no" and at and tokens[at - 1] in ("with", "has"))
        ):
            side = unwanted
        elif token in (v.COMMA, v.STOP, "but"):
            side = wanted
        elif token in v.PLACES and at and tokens[at - 1] in v.DEFINITE and v.ONE.issuperset(tokens[at + 1 : at + 2]):
            side.place = v.PLACES[token]
        elif token in v.OTHER and at and tokens[at - 1] in v.DEFINITE:
            side.other = True
        elif token not in v.FUNCTION_WORDS and (stems := lexicon.name_stems(token) or lexicon.misheard(token)):
            side.stems += tuple(word for word in stems if word in telling)
    wanted.excluded = unwanted if unwanted.refers else None
    choosing = any(token in v.ONE and at and "the" in spoken[max(at - 4, 0) : at] for at, token in enumerate(spoken))
    stating = spoken[0] in _ANSWER_OPENERS or not _STATING.isdisjoint(spoken)
    return wanted if choosing or (wanted.refers and stating and v.REQUESTS.isdisjoint(spoken[:1])) else None


_STATING = frozenset({"is", "are", "has", "contains", "made", "shows", "written"})
_ANSWER_OPENERS = (
    v.REPAIRS | v.NEGATIONS | {"the", "its", "it", "i", "im", "id", "i want", "id like", "i would like", "that", "has"}
)
