"""A script as plain data, in one canonical form."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import fields


def plain(value: Any) -> Any:
    """Leaves out every value that equals its default.

    msgspec leaves out only the default object itself, so a script that had been sent to a worker would differ.
    """
    if isinstance(value, Struct):
        given = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))
        return {name: plain(part) for name, part, default in given if part != default}
    return [plain(part) for part in value] if isinstance(value, tuple) else value


@cache
def _defaults(kind: type[Struct]) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(kind)]
