"""Synthetic calls whose speech edges are known exactly."""

import numpy as np
import pytest
import soundfile
import soxr

from benchmarks.synthetic_voice import RATE, render_call
from iib.audio.silero import network
from iib.errors import InputError


@pytest.fixture(scope="session")
def speech_model():
    try:
        network()
    except InputError as error:
        pytest.skip(f"the speech model's weights cannot be had: {error}")


def write_audio(path, samples, rate=RATE, subtype=None):
    samples = soxr.resample(samples, RATE, rate) if rate != RATE else samples
    with soundfile.SoundFile(path, "w", rate, 1 if samples.ndim == 1 else samples.shape[1], subtype) as file:
        # libsndfile's Vorbis encoder overflows its stack on a long write.
        for part in np.array_split(samples, len(samples) // rate + 1):
            file.write(part)
    return path


def write_call(path, visitor, agent, length_ms=None, rate=RATE, subtype=None):
    """Stereo audio in which each side speaks exactly during its (t, end) spans, in milliseconds."""
    return write_audio(path, render_call(visitor, agent, length_ms), rate, subtype)
