"""What the gate and `compare` conclude. This is the shape that `--json` prints."""

from typing import Literal

from msgspec import Struct

from iib.tracks.probe import Track

ALPHA = 0.01
FEWEST_CHANGED_UNITS = 7  # six units that all gain still give p = 1/64
LEAST_COVERAGE = 0.9
LOOKS = 5

Reason = Literal["improved", "no_worse", "vetoed", "coverage", "pending", "not_enough_evidence", "no_gain", "spent"]
Method = Literal["held_out", "development", "paired", "noisy", "unpaired"]
Rule = Literal["crash", "fault", "probe", "mean"]


class Moment(Struct, frozen=True):
    """One regression, where it happened. Never given for a held-out recording."""

    session: str
    t: int  # in the candidate's replay, or in the incumbent's for a probe that vanished
    step: str
    kind: str
    incumbent: float | None
    candidate: float | None
    reason: str


class Veto(Struct, frozen=True):
    rule: Rule
    kind: str  # the kind of probe, or the fault
    count: int  # of recordings for a crash or a fault, else of probes that fell
    text: str
    moments: tuple[Moment, ...] = ()


class Change(Struct, frozen=True):
    """A score from 0 to 100 on both sides; null where it is pending."""

    incumbent: float | None
    candidate: float | None
    probes: int

    @property
    def rise(self) -> float | None:
        return None if self.incumbent is None or self.candidate is None else self.candidate - self.incumbent


class KindChange(Change, frozen=True):
    track: Track
    better: int | None = None  # probes that rose; null where runs are not paired probe by probe
    worse: int | None = None


class Findings(Struct, kw_only=True):
    """What the recordings show, before any rule is applied to it."""

    vetoes: list[Veto] = []
    p: float | None = None
    gain: float | None = None  # the rise in the mean of the tracks that was tested, in points
    units: int = 0
    changed_units: int = 0
    recordings: int = 0
    unscripted: int = 0  # recordings that can veto, and never count as wins
    coverage: float | None = None
    tracks: dict[Track, Change] = {}
    kinds: dict[str, KindChange] = {}
    faults: dict[str, tuple[int, int]] = {}  # the incumbent's count, then the candidate's
    notices: list[str] = []


class Verdict(Findings, kw_only=True):
    format: int = 1
    verdict: Literal["adopt", "keep", "pass", "fail"]
    reason: Reason
    sentence: str
    incumbent: str
    candidate: str
    method: Method
    evidence: str = "simulated"
    signature: str | None = None
    composites: dict[str, Change] = {}
    shipped_corpus: bool = False  # no path was given, so none of the user's recordings was held out
    looks_used: int | None = None  # of the five that this held-out set allows

    @property
    def positive(self) -> bool:
        return self.verdict in ("adopt", "pass")
