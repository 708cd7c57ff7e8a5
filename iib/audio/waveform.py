"""Where a channel is audible, from its level alone. It needs no model, and cannot tell speech from other sound."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from iib.audio.decoding import RATE, Floats, blocks
from iib.audio.levels import EDGE_DEPTH, INAUDIBLE, OVER_BACKGROUND, PAUSE_MS, TICK_MS, Levels, db, runs, step_powers
from iib.audio.spans import Span, joined

STEADY_MS = 30_000  # a sound that holds its level for this long is background
PROMINENCE = db(6)  # of a sound's peak over the level that counts as audible


def sound_spans(path: Path) -> list[list[Span]]:
    """The sounds on each channel of a file."""
    powers = [[step_powers(samples) for samples in block] for block in blocks(path)]
    channels = (Levels(np.concatenate(channel)) for channel in zip(*powers, strict=True))
    return [_sounds(levels, levels.background(STEADY_MS) * OVER_BACKGROUND) for levels in channels]


def audible_span(samples: NDArray[Any], rate: int) -> Span | None:
    """From the first to the last audible moment of a mono clip, as floats or as 16-bit integers."""
    import soxr

    if not len(samples):
        return None
    clip = samples.astype(np.float32) / (2**15 if samples.dtype == np.int16 else 1)
    levels = Levels(step_powers(np.append(soxr.resample(clip, rate, RATE, quality="MQ"), np.float32(0))))
    sounds = _sounds(levels, np.zeros_like(levels.ticks))
    return Span(sounds[0].t, min(sounds[-1].end, len(samples) * 1000 // rate)) if sounds else None


def _sounds(levels: Levels, background: Floats) -> list[Span]:
    audible = np.maximum(background, INAUDIBLE)
    bridge = PAUSE_MS // TICK_MS - 1
    sounds = []
    # Each stretch is measured against its own peak, so that a clip has the same edges alone and inside a call.
    for start, stop in runs(levels.ticks > audible, bridge):
        ticks = levels.ticks[start:stop]
        if not (ticks > audible[start:stop] * PROMINENCE).any():
            continue
        edge = np.maximum(audible[start:stop], ticks.max() * EDGE_DEPTH)
        for first, last in runs(ticks > edge, bridge):
            sounds.append(levels.span(start + first, start + last, edge[first], edge[last - 1]))
    return joined(sounds, PAUSE_MS)
