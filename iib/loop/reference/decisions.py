"""What the resolver can make of an utterance."""

from msgspec import Struct

from iib.protocol.screen import Entry


class Do(Struct, frozen=True):
    verb: str
    target: str


class Ask(Struct, frozen=True):
    """Several cards fit, or one might. With no verb, the visitor named a card but not what to do with it."""

    verb: str | None
    candidates: tuple[Entry, ...]


class Hold(Struct, frozen=True):
    """A destructive act waits for a yes. Nothing has happened yet."""

    verb: str
    target: str


class Declined(Struct, frozen=True):
    """A live hold or question was called off."""


class Stale(Struct, frozen=True):
    """A bare yes to a hold that has died."""


class Missing(Struct, frozen=True):
    """A screen command whose card is gone (`entry` is None) or lacks the verb."""

    verb: str
    named: str | None
    entry: Entry | None


Decision = Do | Ask | Hold | Declined | Stale | Missing
