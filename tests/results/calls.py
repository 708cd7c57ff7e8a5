"""Small synthetic recordings whose scores can be worked out in the head."""

import json

# A response scores 1 at 800 ms, 0.5 at 2,800 ms and 0 at 4,800 ms.
FULL, HALF, ZERO = 500, 2_800, 4_800
TURN_MS = 20_000


def call(id, gaps=(FULL,) * 5, *more, **header):
    """A visitor's turn every 20 s, each answered after its gap; None is never answered."""
    lines = [{"type": "session", "format": 1, "id": id, "system": "acme", **header}]
    for n, gap in enumerate(gaps, 1):
        t = (n - 1) * TURN_MS + 1_000
        lines.append(speech(f"v{n}", "visitor", t, "What time do you open?"))
        if gap is not None:
            lines.append(speech(f"a{n}", "agent", t + 2_000 + gap, "We open at nine."))
    return [*lines, *more, {"type": "end", "t": len(gaps) * TURN_MS}]


def speech(id, speaker, t, text):
    return {"type": "speech", "t": t, "end": t + 2_000, "id": id, "speaker": speaker, "text": text}


def booking(turn, ok, words):
    """An action late in a turn's window, and what the agent then says."""
    t = (turn - 1) * TURN_MS + 12_000
    return [
        {"type": "action", "t": t, "id": f"x{turn}", "verb": "book", "target": "table"},
        {"type": "effect", "t": t + 100, "action": f"x{turn}", "ok": ok},
        speech(f"r{turn}", "agent", t + 500, words),
    ]


def write(path, *calls):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(line) + "\n" for lines in calls for line in lines))
    return path
