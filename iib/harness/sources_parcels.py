"""Cutting the input into parcels that are worth sending to a worker: many small files, or part of a large one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from iib.errors import InputError
from iib.importers.discovery import Source
from iib.importers.options import ImportOptions
from iib.importers.reading import is_format_1
from iib.recording.chunks import Chunk, split

PARCEL_BYTES = 2**19
PARCEL_PIECES = 200


class Piece(NamedTuple):
    source: Source
    # One recording of a large file, or why the rest of that file cannot be read. None: read the whole source.
    part: Chunk | InputError | None = None


class Parcel(NamedTuple):
    pieces: list[Piece]
    progress: int  # in bytes of the files as stored


def distinct_with_sizes(sources: Iterable[Source]) -> Iterator[tuple[Source, int]]:
    """Files that are reached twice, by a link or by two spellings of a path, are read once."""
    seen: set[tuple[int, ...]] = set()
    for source in sources:
        try:
            stats = [file.stat() for file in source.files]
        except OSError:
            stats = []  # reading it will say what is wrong
        # Remote files, and those on some network drives, have no inode.
        identity = tuple(part for stat in stats if stat.st_ino for part in (stat.st_dev, stat.st_ino))
        if not identity or identity not in seen:
            seen.add(identity)
            yield source, sum(stat.st_size for stat in stats)


def parcels(sources: Iterable[tuple[Source, int]], options: ImportOptions) -> Iterator[Parcel]:
    pieces: list[Piece] = []
    held = progress = 0
    for source, size in sources:
        for piece, stored in _pieces(source, size, options):
            pieces.append(piece)
            progress += stored
            held += len(piece.part.data) if isinstance(piece.part, Chunk) else stored
            if held >= PARCEL_BYTES or len(pieces) >= PARCEL_PIECES:
                yield Parcel(pieces, progress)
                pieces, held, progress = [], 0, 0
    if pieces:
        yield Parcel(pieces, progress)


def _pieces(source: Source, size: int, options: ImportOptions) -> Iterator[tuple[Piece, int]]:
    try:
        if size <= PARCEL_BYTES or not is_format_1(source, options):
            yield Piece(source), size
            return
        with source.path.open("rb") as stream:
            position = 0
            for chunk in split(stream, str(source.path)):
                position, before = stream.tell(), position
                yield Piece(source, chunk), position - before
    except OSError as error:
        yield Piece(source, InputError.at(error.strerror or str(error), source.path)), 0
    except InputError as error:
        yield Piece(source, error), 0
