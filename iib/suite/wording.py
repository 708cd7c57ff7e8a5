"""The two marks that a visitor's words may hold: `(this|that)` for a choice of wording, and `[pause 900]`."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

_CHOICE = re.compile(r"\(([^()|]*(?:\|[^()|]*)+)\)")
_PAUSE = re.compile(r"\s*\[ ?pause:? ?(\d{1,6}) ?(?:ms)? ?\]\s*", re.IGNORECASE)


def stray_mark(spoken: str) -> str | None:
    """What is left of a mark that was mistyped, and so would be spoken."""
    found = re.search(r"\[ ?pause[^]]{0,20}]?|\|", spoken, re.IGNORECASE)
    return found[0] if found else None


def choose_wording(text: str, choose: Callable[[Sequence[str]], str] = itemgetter(0)) -> str:
    return " ".join(_CHOICE.sub(lambda match: choose(match[1].split("|")), text).split())


def split_at_pauses(text: str) -> list[tuple[int, str]]:
    """Each stretch of speech, with the pause before it."""
    first, *rest = _PAUSE.split(text)
    parts = [(0, first), *zip(map(int, rest[::2]), rest[1::2], strict=True)]
    return [part for part in parts if part[1]] or [(0, text)]


def without_pauses(text: str) -> str:
    return " ".join(part for _, part in split_at_pauses(text))
