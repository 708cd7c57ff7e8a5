"""Damaged logs, to show that an importer answers with a recording or a message, and never with a traceback.

Run `python -m benchmarks.mutated_logs [COUNT]`.
"""

import json
import random
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import synthetic_logs as logs
from iib.errors import InputError
from iib.harness.scoring import score_recording
from iib.importers.discovery import find_sources
from iib.importers.options import ImportOptions
from iib.importers.reading import read_source
from iib.recording.chunks import Chunk
from iib.recording.reader import parse
from iib.recording.writer import encode

ODD_VALUES: list[Any] = [
    *(None, True, False, 0, -1, 0.001, 7, 1e11, 1e18, 1e308, 10**400, float("nan"), float("inf")),
    *("", " ", "x", "12", "nan", "\ud800", "\x00\x1b[2J", "{", "{'a': (}", "9999-12-31T23:59:59", "a " * 300),
    *([], {}, [None], [[]], [{}], [1, 2], {"type": []}, {"\ud800": 1}, "user", "agent", "speaking", "message"),
]
SCREEN = [
    {"type": "screen", "format": 1, "origin_ms": logs.EPOCH_MS},
    {"type": "start", "t": 10},
    {"type": "card", "t": 6000, "id": "c", "label": "table", "aliases": ["booking"]},
    {"type": "shown", "t": 6500, "card": "c"},
]
LABELS = [
    {"type": "expect", "turn": "v1", "do": {"verb": "book_table", "target": "x"}, "show": {"mentions": ["table"]}}
]
SIDECARS = {
    "screen": ("call.screen.jsonl", logs.lines(SCREEN)),
    "labels": ("call.labels.jsonl", logs.lines(LABELS)),
    "words": ("call.words.json", json.dumps(logs.whisper())),
}


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def mutated(name: str, text: str, dice: random.Random) -> bytes:
    if name.endswith(".rttm") or dice.random() < 0.15:
        data = text.encode()
        at = dice.randrange(len(data))
        return data[:at] + dice.choice([b"", dice.randbytes(2) + data[at:], data[at + 9 :], b"e99" + data[at:]])
    values = [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else [json.loads(text)]
    places = list(_places(values))
    for holder, key in dice.sample(places, dice.randint(1, 3)):
        other, other_key = dice.choice(places)
        stolen = other.get(other_key) if isinstance(other, dict) else other[other_key]
        holder[key] = dice.choice(ODD_VALUES) if dice.random() < 0.7 or isinstance(stolen, dict | list) else stolen
        if isinstance(holder, dict) and dice.random() < 0.2:
            del holder[key]
    return logs.lines(values).encode()


def try_mutations(count: int, seed: int = 0) -> tuple[Counter[str], float]:
    """How each ended ("read", "refused", or a traceback), and the longest that one took in CPU-seconds."""
    dice = random.Random(seed)
    samples = list((logs.every_format() | SIDECARS).values())
    endings: Counter[str] = Counter()
    slowest = 0.0
    with TemporaryDirectory() as scratch:
        call = Path(scratch, "call.json")
        call.write_text(json.dumps(logs.vapi()))
        for number in range(count):
            name, text = samples[number % len(samples)]
            path = Path(scratch, name)
            path.write_bytes(mutated(name, text, dice))
            started = time.process_time()
            endings[_ending(call if name.startswith("call.") else path)] += 1
            slowest = max(slowest, time.process_time() - started)
            path.unlink()
    return endings, slowest


def _ending(path: Path) -> str:
    try:
        for source in find_sources([path]):
            for recording in read_source(source, ImportOptions()):
                "".join(recording.notices).encode()
                score_recording(recording)
                try:
                    parse(Chunk("written", 1, encode(recording)))
                except InputError as error:
                    return f"wrote a recording that cannot be read: {error}"
    except InputError:
        return "refused"
    except Exception:
        return "".join(traceback.format_exc().splitlines(keepends=True)[-7:])
    return "read"


if __name__ == "__main__":
    endings, slowest = try_mutations(int(sys.argv[1]) if sys.argv[1:] else 100_000, seed=1)
    for ending, times in endings.most_common():
        print(f"{times:>7,}  {ending}")
    print(f"slowest: {slowest:.2f} CPU-s")
    sys.exit(bool(endings.keys() - {"read", "refused"}))
