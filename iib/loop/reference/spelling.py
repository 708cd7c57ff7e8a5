"""One spelling for speech, card names and word lists alike."""

import re
from functools import lru_cache

from iib.text.words import words

_APOSTROPHES = re.compile("['’‘`ʼ]")
# Spellings of one sound. Vowels are kept apart, since "sales" may be heard as "sails" but never as "souls".
_SOUNDS = tuple(
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("^kn", "n"),
        ("^wr", "r"),
        ("^wh", "w"),
        ("c(?=[eiy])|z", "s"),
        ("ck|c(?!h)", "k"),
        ("eigh|ai|ay|ei|a(?=[^aeiou]e$)", "A"),
        ("igh|i(?=[^aeiou]e$)", "I"),
        ("oa|o(?=[^aeiou]e$)", "O"),
        ("ea(?=ther|d)", "e"),
        ("ee|ea|ie", "E"),
        ("aw|au", "W"),
        ("y", "i"),
        ("e$", ""),
        (r"(.)\1", r"\1"),
    )
)


def spell(text: str) -> tuple[str, ...]:
    """The words of `text`, with contractions as a transcriber without apostrophes would write them."""
    return words(_APOSTROPHES.sub("", text))


def phrases(listing: str) -> frozenset[str]:
    """The phrases of a comma-separated list, each spelt as one token."""
    return frozenset(" ".join(spell(phrase)) for phrase in listing.split(",")) - {""}


def stem(word: str) -> str:
    """The same for a noun and its plural."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 4 and word.endswith(("oes", "xes", "ches", "shes", "sses")):
        return word[:-2]
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        return word[:-1]
    return word[:-2] + "y" if len(word) > 4 and word.endswith("ie") else word


@lru_cache(maxsize=16384)
def sound(word: str) -> str:
    """The same for words that a transcriber would mix up."""
    for spelling, heard in _SOUNDS:
        word = spelling.sub(heard, word)
    return word
