"""The words that people use for each side of a call, in speaker labels and file names."""

from iib.recording.events import AGENT, VISITOR

SIDES = dict.fromkeys(("agent", "assistant", "bot", "ai"), AGENT) | dict.fromkeys(
    ("visitor", "user", "customer", "caller", "human"), VISITOR
)


def side_named(name: str) -> str | None:
    return SIDES.get(name.casefold().rstrip("0123456789_- "))
