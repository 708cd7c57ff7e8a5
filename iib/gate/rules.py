"""The three rules, and the sentence that says how they came out."""

from msgspec import structs

from iib.gate.verdict import (
    ALPHA,
    FEWEST_CHANGED_UNITS,
    LEAST_COVERAGE,
    LOOKS,
    Change,
    Findings,
    Method,
    Reason,
    Verdict,
)
from iib.results.model import Weights
from iib.results.weights import ACTRA_TRACKS, composites
from iib.text.display import counted

_NAMED_VETOES = 3


def decide(
    findings: Findings, method: Method, weights: Weights, *, incumbent: str, candidate: str, no_worse: bool = False
) -> Verdict:
    reason, why = _reason(findings, method, no_worse)
    positive = reason in ("improved", "no_worse")
    if no_worse:
        opening = f"{candidate} is no worse than {incumbent}" if positive else f"{candidate} fails against {incumbent}"
    else:
        opening = f"Adopt {candidate} over {incumbent}" if positive else f"Keep {incumbent} over {candidate}"
    return Verdict(
        **structs.asdict(findings),
        verdict=("pass" if positive else "fail") if no_worse else ("adopt" if positive else "keep"),
        reason=reason,
        sentence=f"{opening}: {why}.",
        incumbent=incumbent,
        candidate=candidate,
        method=method,
        composites=_composites(findings, weights),
    )


def spent(*, incumbent: str, candidate: str) -> Verdict:
    why = f"these held-out recordings are spent after {LOOKS} looks, so bring fresh ones (`iib corpus` makes some)"
    return Verdict(
        verdict="keep",
        reason="spent",
        sentence=f"Keep {incumbent} over {candidate}: {why}.",
        incumbent=incumbent,
        candidate=candidate,
        method="held_out",
        looks_used=LOOKS,
    )


def shortfall(findings: Findings) -> tuple[Reason, str] | None:
    """Why there is too little evidence to say even that nothing got worse, if so."""
    if findings.coverage is not None and findings.coverage < LEAST_COVERAGE:
        return "coverage", f"coverage is {findings.coverage:.1%}, below the {LEAST_COVERAGE:.0%} that a verdict needs"
    judged = {track: change for track, change in findings.tracks.items() if change.incumbent is not None}
    if lost := [track for track, change in judged.items() if change.candidate is None]:
        return "pending", f"{' and '.join(lost)} became pending"
    return None if judged else ("pending", "not enough evidence, as every track is pending")


def significant(findings: Findings) -> bool:
    return findings.p is not None and findings.p <= ALPHA and findings.changed_units >= FEWEST_CHANGED_UNITS


def _reason(findings: Findings, method: Method, no_worse: bool) -> tuple[Reason, str]:
    gained = (findings.gain or 0) > 0
    if vetoes := findings.vetoes:
        named = [veto.text for veto in vetoes[:_NAMED_VETOES]]
        more = f" (and {len(vetoes) - _NAMED_VETOES} more)" if len(vetoes) > _NAMED_VETOES else ""
        despite = f"although {_movement(findings)}, " if gained else ""
        return "vetoed", f"{despite}it is vetoed because {'; '.join(named)}{more}"
    if lacking := shortfall(findings):
        return lacking
    if method == "unpaired" and findings.changed_units < FEWEST_CHANGED_UNITS:
        few = f"one set has {counted(findings.changed_units, 'unit')} and each needs {FEWEST_CHANGED_UNITS}"
        return "not_enough_evidence", f"not enough evidence, as {few}"
    if no_worse:
        moved = f", and {_movement(findings)}" if gained else ""
        return "no_worse", f"nothing regressed in {counted(findings.recordings, 'recording')}{moved}"
    if findings.unscripted == findings.recordings:
        return (
            "not_enough_evidence",
            "not enough evidence, as replays of recordings without a script never count as wins",
        )
    if findings.changed_units < FEWEST_CHANGED_UNITS:
        changed = f"{findings.changed_units} of {counted(findings.units, 'unit')} changed"
        return "not_enough_evidence", f"not enough evidence, as {changed} and the test needs {FEWEST_CHANGED_UNITS}"
    test = f"p = {findings.p:.2g} over {counted(findings.units, 'unit')}"
    if significant(findings):
        return "improved", f"{_movement(findings)} with {test}, and nothing vetoed it"
    return "no_gain", f"{_movement(findings)}, which is no clear gain ({test}, and it takes {ALPHA})"


def _movement(findings: Findings) -> str:
    gain = findings.gain or 0.0
    rises = {track: rise for track, change in findings.tracks.items() if (rise := change.rise) and abs(rise) >= 0.05}
    named = ", ".join(f"{track} {rises[track]:+.1f}" for track in sorted(rises, key=lambda track: -abs(rises[track])))
    size = f"{abs(gain):.1f}" if abs(gain) >= 0.1 else f"{abs(gain):.2g}"
    return f"the mean of the tracks {'fell' if gain < 0 else 'rose'} by {size} points{f' ({named})' if named else ''}"


def _composites(findings: Findings, weights: Weights) -> dict[str, Change]:
    if not (tracks := findings.tracks):
        return {}
    before = composites({track: change.incumbent for track, change in tracks.items()}, weights)
    after = composites({track: change.candidate for track, change in tracks.items()}, weights)
    return {
        "actra": Change(before.actra, after.actra, sum(tracks[track].probes for track in ACTRA_TRACKS)),
        "octra": Change(before.octra, after.octra, tracks["floor"].probes),
    }
