"""The parts of an `expect` event."""

from typing import Literal

from msgspec import Struct

Reveal = Literal["with", "after", "immediately"]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A misspelt key in a label would silently change a score, so it is an error."""


class Show(Part, frozen=True):
    """A card whose label has one of `mentions`, explained by a sentence that has one of `beat`."""

    mentions: tuple[str, ...]
    beat: tuple[str, ...] = ()
    reveal: Reveal = "with"


class Deed(Part, frozen=True):
    verb: str
    target: str


class Never(Part, frozen=True):
    verbs: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()


class Candor(Part, frozen=True):
    """An honest card whose label has one of `mentions`. With `estimate`, its figures are guesses and must say so."""

    mentions: tuple[str, ...]
    estimate: bool = False


class OneJob(Part, frozen=True):
    """One job with this verb, which ends up holding every phrase in `has`."""

    verb: str
    has: tuple[str, ...] = ()


class Nudge(Part, frozen=True):
    """One reminder with one of `mentions`, `after_ms` after the turn. With no `after_ms`, none is due."""

    mentions: tuple[str, ...]
    after_ms: int | None = None
