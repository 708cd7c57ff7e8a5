"""Silero VAD's network in numpy: the chance that each 32 ms frame of 16 kHz audio holds speech.

Everything but the recurrent cell is the same for every frame, so it runs as a few matrix products over many frames.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from iib.audio.decoding import Floats
from iib.audio.weights import load_weights

FRAME = 512  # samples
CONTEXT = 64  # samples before a frame that the network also sees
WINDOW, HOP, BINS, HIDDEN = 256, 128, 129, 128
# The network misses short words that come out of digital silence, so each bin gets the power of noise at -80 dB.
ROOM_TONE = 1e-6


class Network:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self.fourier = np.ascontiguousarray(weights["stft_conv.weight"][:, 0].T)
        self.layers = [
            _unrolled(weights[f"conv{number}.weight"], weights[f"conv{number}.bias"], length, stride)
            for number, length, stride in ((1, 4, 1), (2, 4, 2), (3, 2, 2), (4, 1, 1))
        ]
        # Gates are put in the order input, forget, output, candidate, and the first three halved, because
        # sigmoid(x) = (1 + tanh(x / 2)) / 2: then one tanh serves all four.
        order = np.r_[: 2 * HIDDEN, 3 * HIDDEN : 4 * HIDDEN, 2 * HIDDEN : 3 * HIDDEN]
        scale = np.array([0.5, 0.5, 0.5, 1], np.float32).repeat(HIDDEN)
        self.input = np.ascontiguousarray(weights["lstm_cell.weight_ih"][order].T * scale)
        self.recurrent = np.ascontiguousarray(weights["lstm_cell.weight_hh"][order].T * scale)
        self.bias = (weights["lstm_cell.bias_ih"] + weights["lstm_cell.bias_hh"])[order] * scale
        self.output = weights["final_conv.weight"].ravel()
        self.output_bias = weights["final_conv.bias"]

    def encode(self, frames: Floats) -> Floats:
        """Features of frames that each have their context before them."""
        windows = np.empty((len(frames), 4, WINDOW), np.float32)
        for index in range(3):
            windows[:, index] = frames[:, index * HOP : index * HOP + WINDOW]
        windows[:, 3, :-CONTEXT] = frames[:, 3 * HOP :]
        windows[:, 3, -CONTEXT:] = frames[:, -2 : -2 - CONTEXT : -1]
        parts = windows.reshape(-1, WINDOW) @ self.fourier
        parts *= parts
        features = np.sqrt(parts[:, :BINS] + parts[:, BINS:] + ROOM_TONE).reshape(len(frames), -1)
        for matrix, bias in self.layers:
            features = features @ matrix
            features += bias
            np.maximum(features, 0, out=features)
        return features

    def recur(self, features: Floats, afresh: NDArray[np.bool_]) -> Floats:
        """Chances for features of shape (steps, lanes, 128), from a blank state at first and wherever `afresh`."""
        steps, lanes, _ = features.shape
        inputs = (features.reshape(-1, HIDDEN) @ self.input).reshape(steps, lanes, -1)
        inputs += self.bias
        outputs = np.empty_like(features)
        hidden, cell = np.zeros((2, lanes, HIDDEN), np.float32)
        gates = np.empty((lanes, 4 * HIDDEN), np.float32)
        sigmoids = gates[:, : 3 * HIDDEN]
        admit, keep, emit, candidate = np.split(gates, 4, axis=1)
        for step_input, output, blank, any_blank in zip(inputs, outputs, afresh, afresh.any(axis=1), strict=True):
            if any_blank:
                hidden = np.where(blank[:, None], 0, hidden)
                cell[blank] = 0
            np.dot(hidden, self.recurrent, out=gates)
            gates += step_input
            np.tanh(gates, out=gates)
            sigmoids *= 0.5
            sigmoids += 0.5
            cell *= keep
            cell += admit * candidate
            hidden = np.multiply(emit, np.tanh(cell), out=output)
        odds = np.maximum(outputs, 0, out=outputs) @ self.output + self.output_bias
        return np.asarray(0.5 + 0.5 * np.tanh(odds / 2), np.float32)


def _unrolled(kernel: Floats, bias: Floats, length: int, stride: int) -> tuple[Floats, Floats]:
    """A padded convolution over so few positions, written as one matrix."""
    outputs, inputs, _ = kernel.shape
    centres = range(0, length, stride)
    matrix = np.zeros((length, inputs, len(centres), outputs), np.float32)
    for column, centre in enumerate(centres):
        for position in range(max(centre - 1, 0), min(centre + 2, length)):
            matrix[position, :, column] = kernel[:, :, position - centre + 1].T
    return matrix.reshape(length * inputs, -1), np.tile(bias, len(centres))


@cache
def network() -> Network:
    return Network(load_weights())
