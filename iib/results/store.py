"""The results file."""

from pathlib import Path
from typing import TypeVar

import msgspec

from iib.errors import InputError
from iib.files import read_text
from iib.results.model import RESULTS_FORMAT, Results
from iib.tracks.probe import TRACKS

Shape = TypeVar("Shape")


class _Header(msgspec.Struct):
    format: object = RESULTS_FORMAT
    systems: msgspec.Raw = msgspec.Raw()


def encode_results(results: Results) -> bytes:
    return msgspec.json.format(msgspec.json.encode(results)) + b"\n"


def decode_part(data: bytes | str, shape: type[Shape], file: object) -> Shape:
    """As much of a results file as `shape` names."""
    try:
        header = msgspec.json.decode(data, type=_Header)
        if not header.systems:
            raise InputError.at("not a results file; `iib score --json` writes one", file)
        if type(header.format) is not int:
            raise InputError.at(f"`format` must be a whole number, not {header.format!r}", file)
        if header.format != RESULTS_FORMAT:
            raise InputError.at(f"results format {header.format}; this iib reads {RESULTS_FORMAT}, so upgrade it", file)
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError.at(f"not a results file as `iib score --json` writes one: {error}", file) from error


def read_results(path: Path) -> Results:
    results = decode_part(read_text(path), Results, path)
    listed = [("weights", set(results.weights)), *((row.system, set(row.tracks)) for row in results.systems)]
    for name, tracks in listed:
        if missing := [track for track in TRACKS if track not in tracks]:
            raise InputError.at(f"not a whole results file: {name!r} lacks {', '.join(missing)}", path)
    return results
