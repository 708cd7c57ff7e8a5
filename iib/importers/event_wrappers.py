"""Finding a vendor's event inside whatever a team's logger wrapped it in."""

from collections.abc import Callable
from typing import NamedTuple

from iib.importers.documents import Json, parsed

_TYPE_KEYS = ("type", "event", "event_type", "name")


class Logged(NamedTuple):
    """An event, and the logger's line that it was found in."""

    type: str
    event: Json
    wrapper: Json


def find_event(
    line: Json, is_type: Callable[[str], object], wrapper: Json | None = None, depth: int = 0
) -> Logged | None:
    """The innermost object with such a type. Some loggers move the type out, and leave the rest in a payload."""
    wrapper = line if wrapper is None else wrapper
    type = next((name for key in _TYPE_KEYS if isinstance(name := line.get(key), str) and is_type(name)), None)
    for key in ("event", "payload", "data", "message", "msg", "raw", "body") if type or depth else line:
        inner = line.get(key)
        inner = parsed(inner) if isinstance(inner, str) and inner.startswith("{") else inner
        if isinstance(inner, dict) and depth < 2:
            if found := find_event(inner, is_type, wrapper, depth + 1):
                return found
            if type:
                return Logged(type, inner | line, wrapper)
    return Logged(type, line, wrapper) if type else None
