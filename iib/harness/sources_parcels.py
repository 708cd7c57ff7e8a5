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


def size_of(source: Source) -> int:
    try:
        return sum(file.stat().st_size for file in source.files)
    except OSError:
        return 0  # reading it will say what is wrong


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
