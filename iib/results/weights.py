"""Weights, and the two composites that follow from track scores alone."""

import math
import re
from collections.abc import Mapping

from iib.errors import InputError
from iib.results.model import DECIMALS, Composites, Weights
from iib.tracks.probe import TRACKS, Track

ACTRA_TRACKS: tuple[Track, ...] = ("co_timing", "reference", "verification", "shared_surface")
MAX_WEIGHT = 1e6

GivenWeights = str | Mapping[str, float] | Weights | None

_LONG_NAMES: dict[str, Track] = {
    "referenceresolution": "reference",
    "verificationtruthfulness": "verification",
    "floordiscipline": "floor",
}
_SPELLINGS = {track.replace("_", ""): track for track in TRACKS} | _LONG_NAMES
# A comma before a digit is a decimal comma, since no track's name starts with one.
_BETWEEN_WEIGHTS = re.compile(r";|,(?!\d)|(?<=\d)\s+(?=[^\W\d])")


def track_named(name: str) -> Track | None:
    """The track that a person means by `Co-timing`, `shared surface` or `FLOOR DISCIPLINE`."""
    return _SPELLINGS.get(re.sub(r"[\W_]", "", name.casefold()))


def parse_weights(given: GivenWeights = None, defaults: GivenWeights = None) -> Weights:
    """Read `co_timing=2,reference=0`, or a mapping. A track that is not named keeps its default, or 1."""
    weights = dict.fromkeys(TRACKS, 1.0) | _named(defaults) | _named(given)
    if not any(weights[track] for track in ACTRA_TRACKS):
        raise InputError.at(f"weights: Actra needs a weight above 0 on one of {', '.join(ACTRA_TRACKS)}")
    return weights


def _named(given: GivenWeights) -> Weights:
    pairs = _pairs(given) if isinstance(given, str) else list((given or {}).items())
    named: Weights = {}
    for name, value in pairs:
        if (track := track_named(str(name))) is None:
            raise InputError.at(f"weights: {name!r} is not a track; the tracks are {', '.join(TRACKS)}")
        if track in named:
            raise InputError.at(f"weights: {track} is named twice")
        named[track] = _weight(track, value)
    return named


def _pairs(text: str) -> list[tuple[str, str]]:
    parts = [part.partition("=") for part in _BETWEEN_WEIGHTS.split(text) if part.strip()]
    for name, equals, _ in parts:
        if not equals:
            raise InputError.at(f"weights: {name.strip()!r} should be TRACK=NUMBER, as in co_timing=2,reference=0")
    return [(name.strip(), value.strip()) for name, _, value in parts]


def _weight(track: Track, value: object) -> float:
    try:
        weight = float(str(value).replace(",", "."))
    except ValueError:
        weight = math.nan
    if not 0 <= weight <= MAX_WEIGHT:
        raise InputError.at(f"weights: {track} should be a number from 0 to {MAX_WEIGHT:,.0f}, not {value!r}")
    return abs(weight)  # -0 would give a signature of its own


def weight_notices(weights: Weights) -> list[str]:
    return [] if weights["floor"] == 1 else ["The weight of floor changes no score: Octra is floor alone."]


def composites(scores: Mapping[Track, float | None], weights: Weights) -> Composites:
    """Actra is pending, never a smaller number, when a track that it weighs is pending."""
    weighed = [track for track in ACTRA_TRACKS if weights[track] > 0]
    parts = [weights[track] * score for track in weighed if (score := scores.get(track)) is not None]
    actra = round(math.fsum(parts) / math.fsum(weights[track] for track in weighed), DECIMALS)
    return Composites(actra=actra if len(parts) == len(weighed) else None, octra=scores.get("floor"))
