"""Ruling out, without parsing, the many sentences that cannot hold a claim."""

from functools import cache
from itertools import pairwise

from iib.text.folding import plain_words, vocabulary
from iib.tracks.claims.cues import Cue, phrase_endings
from iib.tracks.claims.lexicon import ADVERBS, AUXILIARIES, CONTRACTIONS, DAYS, PREDICATES, UNDER_WAY

# These are end states only straight after "is" or the like, and are far too common to parse every time.
_AFTER_BE = vocabulary("on off up down out away back front going live center centre history big small large")
_BEFORE_STATE = AUXILIARIES | ADVERBS | vocabulary("youre theyre you it")
_OFTEN_NOUNS = vocabulary("booking opening setting")
_AMBIGUOUS = _AFTER_BE | _OFTEN_NOUNS
_NEGATIVE = {short for short, words in CONTRACTIONS.items() if "not" in words} | {
    "not",
    "never",
    "no",
    "nothing",
    "neither",
}
_WORDS = (
    (PREDICATES - _AFTER_BE)
    | (UNDER_WAY - _OFTEN_NOUNS)
    | _NEGATIVE
    | {"thru", "successfully", "did", "multiple", "couldn"}
)
# These make no claim. Some colour only their own sentence, and some the sentences around it.
_LOCAL = {Cue.HEDGE, Cue.REPORTED, Cue.WANTED, Cue.HARMLESS, Cue.PRESUMED}
_CONTEXT = {Cue.REGRET, Cue.RETRACTION, Cue.READ_BACK, Cue.RELAPSE}


@cache
def _triggers(context: bool) -> tuple[frozenset[str], frozenset[tuple[str, str]]]:
    endings = phrase_endings(set(Cue) - _LOCAL - (set() if context else _CONTEXT), unless=_WORDS)
    # An "is" may be hidden in the word before it: "the link's dead".
    singles = {last for before, last in endings if before in ("", "is")} - _AFTER_BE
    return _WORDS | singles, frozenset(endings)


def may_report(text: str, context: bool = False) -> bool:
    """False only if the text holds no claim and, with `context`, nothing that bears on another sentence's."""
    words = plain_words(text)
    singles, pairs = _triggers(context)
    if not singles.isdisjoint(words) or not pairs.isdisjoint(pairwise(words)):
        return True
    if _AMBIGUOUS.isdisjoint(words):
        return False
    for at, word in enumerate(words):
        if word in _AMBIGUOUS:
            before = words[at - 1] if at else ""
            if word in _OFTEN_NOUNS:
                if before not in ("the", "your", "a"):
                    return True
            elif (before in _BEFORE_STATE or before.endswith("s")) and DAYS.isdisjoint(words[at + 1 : at + 2]):
                return True
    return False
