"""What reading, validating and judging cost, and how that grows with a recording's length.

python -m benchmarks.judging
"""

import gc
import io
import time

import msgspec

from benchmarks.synthetic_calls import synthetic_call
from iib.recording.chunks import split
from iib.recording.reader import parse
from iib.suite.rubric import load_rubric
from iib.tracks.judge import judge

HOURS = 30


def monologue(seed: int, minutes: float) -> bytes:
    """One window that holds everything: a talk with a card for every tenth sentence, half of them never spoken of."""
    lines: list[dict[str, object]] = [{"type": "session", "format": 1, "id": f"talk-{seed}", "system": "synthetic"}]
    for index in range(round(minutes * 12)):
        t, topic = index * 5000, "".join(chr(97 + int(digit)) for digit in f"{seed}{index:06}")
        text = f"Now we come to {topic}, which grew by {index} percent."
        lines.append({"type": "speech", "t": t, "end": t + 4500, "id": f"a{index}", "speaker": "agent", "text": text})
        if index % 10 == 0:
            lines.append({"type": "card", "t": t, "id": f"c{index}", "label": topic + "x" * (index % 20)})
            lines.append({"type": "shown", "t": t, "card": f"c{index}"})
    return msgspec.json.Encoder().encode_lines(lines)


def cpu_seconds(data: bytes) -> tuple[float, float]:
    """To read, and to judge."""
    rubric, reading, judging = load_rubric(), 0.0, 0.0
    gc.collect()
    mark = time.process_time()
    for chunk in split(io.BytesIO(data), "synthetic"):
        recording = parse(chunk)
        read = time.process_time()
        judge(recording, rubric)
        reading, mark = reading + read - mark, time.process_time()
        judging += mark - read
    return reading, judging


def main() -> None:
    print("CPU-seconds per recorded hour")
    for make in (synthetic_call, monologue):
        for minutes in (3, 60, 600):
            seeds = range(minutes * 1000, minutes * 1000 + HOURS * 60 // minutes)
            reading, judging = (cost / HOURS for cost in cpu_seconds(b"".join(make(s, minutes) for s in seeds)))
            name = f"{make.__name__}, {minutes} min"
            print(f"{name:<24} read {reading:.4f}  judge {judging:.4f}  total {reading + judging:.4f}")


if __name__ == "__main__":
    main()
