"""The line that says how a score was made."""

import re

from iib.results.model import Conditions, Weights
from iib.tracks.probe import TRACKS

# Raise this with any change to the code that moves a score. tests/results/test_stored_scores.py holds it to that.
SCORER_VERSION = 1


def signature(conditions: Conditions, weights: Weights) -> str:
    parts = {
        "scorer": conditions.scorer,
        "rubric": conditions.rubric,
        "suite": conditions.suite or "none",
        "weights": _listed(weights),
        "speech": conditions.evidence.speech,
        "screen": conditions.evidence.screen,
    }
    if conditions.sound:
        parts["sound"] = conditions.sound
    if conditions.scripted_model:
        parts["model"] = "scripted"
    return " ".join(f"{name}:{value}" for name, value in parts.items())


def reweighted_signature(published: str, weights: Weights) -> str:
    return re.sub(r"\bweights:\S+", f"weights:{_listed(weights)}", published)


def _listed(weights: Weights) -> str:
    return ",".join(f"{weights[track]:.15g}" for track in TRACKS)
