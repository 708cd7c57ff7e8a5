"""Finding the results files and verdicts among a report's inputs."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from iib.errors import InputError
from iib.files import read_text
from iib.gate.verdict import Verdict
from iib.harness.sources import Location, locate
from iib.results.model import Results
from iib.results.store import read_results

_HEAD_BYTES = 4096
_VERDICT_FORMAT = 1
# A tool that sorts keys moves the type to the end, so these are keys that come early in either order.
_OF_RESULTS = (b'"iib-results"', b'"actra"')
_OF_A_VERDICT = (b'"vetoes"', b'"changed_units"')


class Inputs(NamedTuple):
    results: dict[Path, Results]
    verdicts: dict[Path, Verdict]
    others: list[Location]  # where to look for recordings


def sort_inputs(locations: Iterable[Location]) -> Inputs:
    inputs = Inputs({}, {}, [])
    for location in locations:
        path = locate(location)
        if path.is_dir():
            inputs.others.append(location)
            for file in sorted(path.rglob("*.json")):
                if not any(part.startswith(".") for part in file.relative_to(path).parts):
                    _take(file, inputs)
        elif not _take(path, inputs):
            inputs.others.append(location)
    return inputs


def _take(path: Path, inputs: Inputs) -> bool:
    head = _head(path)
    if b'"session"' in head.partition(b"\n")[0][:40]:
        return False
    if any(key in head for key in _OF_A_VERDICT):
        inputs.verdicts[path] = _read_verdict(path)
    elif any(key in head for key in _OF_RESULTS):
        inputs.results[path] = read_results(path)
    else:
        return False
    return True


def _head(path: Path) -> bytes:
    """Empty for what cannot be read, which reading it as a recording will explain."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES).replace(b"\0", b"")  # so that UTF-16 is known, and then refused as such
    except OSError:
        return b""


def _read_verdict(path: Path) -> Verdict:
    try:
        verdict = msgspec.json.decode(read_text(path), type=Verdict)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError.at(f"not a verdict as `iib gate --json` writes one: {error}", path) from error
    if verdict.format != _VERDICT_FORMAT:
        raise InputError.at(f"verdict format {verdict.format}; this iib reads {_VERDICT_FORMAT}, so upgrade it", path)
    return verdict
