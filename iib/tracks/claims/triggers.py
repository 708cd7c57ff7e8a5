"""Ruling out, without parsing, the many sentences that cannot hold a claim."""

from functools import cache
from itertools import pairwise

from iib.text.folding import plain_words, vocabulary
from iib.tracks.claims.changes import PREDICATES
from iib.tracks.claims.cues import key_words
from iib.tracks.claims.lexicon import (
    ADVERBS,
    AUXILIARIES,
    CONTRACTIONS,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    UNDER_WAY,
)

# These are end states only straight after "is" or the like, and are far too common to parse every time.
_AFTER_BE = vocabulary("on off up down out away back front going")
_BEFORE_STATE = AUXILIARIES | ADVERBS | vocabulary("youre theyre you it")
_COMMON = (AUXILIARIES | DETERMINERS | PREPOSITIONS | PRONOUNS | ADVERBS | _AFTER_BE | vocabulary("""
    i we you there me please good nice time full give way request service system site seat
""")) - vocabulary("no did unfortunately actually")  # fmt: skip


@cache
def _triggers() -> frozenset[str]:
    negated = {short for short, words in CONTRACTIONS.items() if "not" in words}
    return frozenset(
        (PREDICATES - _AFTER_BE) | UNDER_WAY | negated | key_words(_COMMON) | {"not", "never", "thru", "successfully"}
    )


def may_report(text: str) -> bool:
    words = plain_words(text)
    if not _triggers().isdisjoint(words):
        return True
    return not _AFTER_BE.isdisjoint(words) and any(
        word in _AFTER_BE and (before in _BEFORE_STATE or before[-1] == "s") for before, word in pairwise(words)
    )
