"""Reading a YAML file into a type, with the line of whatever is wrong."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from iib.errors import InputError
from iib.files import read_text

MAX_VALUES = 1_000_000  # aliases can make a small file enormous
MAX_DEPTH = 40
_TOO_SHORT_TO_OVERFLOW = 6000  # characters, and so levels, which the C stack takes with ease
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH}"

T = TypeVar("T")

# The base loader keeps every scalar as text, so a visitor's "No" or "7:30" is not turned into a boolean or a number.
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PATH_PART = re.compile(r"\.(\w+)|\[(\d+)\]")


def read_yaml(path: Path, kind: type[T]) -> T:
    text = read_text(path)
    try:
        if len(text) > _TOO_SHORT_TO_OVERFLOW:
            _check_depth(text, path)
        root = yaml.compose(text, _Loader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or error
        raise InputError.at(f"not valid YAML: {cause}", path, mark.line + 1 if mark else None) from error
    if root is None:
        raise InputError.at("is empty", path)
    try:
        return msgspec.convert(_plain(root, path, iter(range(MAX_VALUES))), kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        raise InputError.at(cause, path, _line_of(root, place, cause)) from error


def _check_depth(text: str, path: Path) -> None:
    """Composing recurses, so depth is checked on the flat stream of events first."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else None
            raise InputError.at(_TOO_DEEP, path, line)


def _plain(node: yaml.Node, path: Path, budget: Iterator[int], depth: int = 0) -> object:
    if depth > MAX_DEPTH:
        raise InputError.at(_TOO_DEEP, path, node.start_mark.line + 1)
    if next(budget, None) is None:
        raise InputError.at(f"its aliases expand past the limit of {MAX_VALUES:,} values", path)
    if isinstance(node, yaml.ScalarNode):
        return None if not node.style and node.value in ("null", "~") else node.value
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, path, budget, depth + 1) for item in node.value]
    mapping = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode) or key.value in mapping:
            cause = f"the key `{key.value}` is repeated" if isinstance(key, yaml.ScalarNode) else "a key must be text"
            raise InputError.at(cause, path, key.start_mark.line + 1)
        mapping[key.value] = _plain(value, path, budget, depth + 1)
    return mapping


def _line_of(node: yaml.Node, place: str, cause: str) -> int:
    for key, index in _PATH_PART.findall(place):
        if index and isinstance(node, yaml.SequenceNode):
            node = node.value[int(index)]
        elif isinstance(node, yaml.MappingNode):
            node = next((value for name, value in node.value if name.value == key), node)
    if isinstance(node, yaml.MappingNode):
        node = next((name for name, _ in node.value if f"unknown field `{name.value}`" in cause), node)
    return int(node.start_mark.line) + 1
