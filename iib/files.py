"""Reading the small files that people write, and writing outputs that are whole or absent."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from iib.errors import InputError

MAX_TEXT_BYTES = 64 * 2**20

T = TypeVar("T")


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise InputError.at(f"larger than the limit of {MAX_TEXT_BYTES // 2**20} MB", path)
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError.at("not UTF-8 text; save the file as UTF-8", path, line) from error
    except OSError as error:
        raise InputError.at(error.strerror or str(error), path) from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError.at(f"not valid TOML: {error}", path) from error


def convert(data: object, kind: type[T], path: object) -> T:
    """Check parsed data against a type, naming the file and the key that is wrong."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise InputError.at(str(error).replace("`$.", "`"), path) from error


def check_output(path: Path, *, force: bool = False) -> None:
    """Refuse, before any work is done, an output that would replace something."""
    if path.is_dir():
        raise InputError.at("is a folder; name a file", path)
    if path.exists() and not force:
        raise InputError.at("already exists; name another, or pass --force to replace it", path)


@contextmanager
def atomic_output(path: Path, *, force: bool = False) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block finishes."""
    check_output(path, force=force)
    scratch = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("r+b") as written:
                os.fsync(written.fileno())
            check_output(path, force=force)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError.at(f"cannot be written: {error.strerror or error}", path) from error


def write_output(path: Path, content: str | bytes, *, force: bool = False) -> None:
    with atomic_output(path, force=force) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
