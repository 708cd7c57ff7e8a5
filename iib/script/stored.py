"""A script as plain data, in one canonical form."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, fields


def plain(value: Any) -> Any:
    """Leaves out every value that equals its default.

    msgspec leaves out only the default object itself, so a script that had been sent to a worker would differ.
    """
    if isinstance(value, Struct):
        given = zip(value.__struct_fields__, astuple(value), _defaults(type(value)), strict=True)
        return {name: plain(part) for name, part, default in given if part != default}
    return [plain(part) for part in value] if isinstance(value, tuple) else value


@cache
def _defaults(kind: type[Struct]) -> list[object]:
    return [field.default for field in fields(kind)]
