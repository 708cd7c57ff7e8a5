"""The results file."""

from pathlib import Path

import msgspec

from iib.errors import InputError
from iib.files import read_text
from iib.results.model import RESULTS_FORMAT, Results
from iib.tracks.probe import TRACKS


class _Header(msgspec.Struct):
    type: object = None
    format: object = None


def encode_results(results: Results) -> bytes:
    return msgspec.json.format(msgspec.json.encode(results)) + b"\n"


def is_results(head: bytes) -> bool:
    """Whether a file that starts with these bytes is one that `iib score --json` wrote."""
    return b'"iib-results"' in head


def decode_results(data: bytes | str, file: object) -> Results:
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.type != "iib-results":
            raise InputError.at("not a results file; `iib score --json` writes one", file)
        if header.format != RESULTS_FORMAT:
            raise InputError.at(f"results format {header.format}; this iib reads {RESULTS_FORMAT}, so upgrade it", file)
        results = msgspec.json.decode(data, type=Results)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError.at(f"not a usable results file: {error}", file) from error
    listed = [("weights", set(results.weights)), *((row.system, set(row.tracks)) for row in results.systems)]
    for name, tracks in listed:
        if missing := [track for track in TRACKS if track not in tracks]:
            raise InputError.at(f"not a usable results file: {name!r} lacks {', '.join(missing)}", file)
    return results


def read_results(path: Path) -> Results:
    return decode_results(read_text(path), path)
