"""Why a track has no score, and what evidence would fill it."""

from collections import Counter
from typing import NamedTuple

from iib.tracks.probe import Track

NAMED_TASKS = 3

_EVIDENCE: dict[Track, str] = {
    "co_timing": "cards and when they were shown (a screen log, --screen), with the agent's words and their times",
    "reference": "`do` labels on the visitor's requests (--labels), and the actions taken",
    "verification": "tool calls that change something, their outcomes, and the agent's words",
    "shared_surface": "`page` and `look` events, or `page`, `say`, `avoid` or `never` labels (--labels)",
    "floor": "more turns, with the start and end of both speakers' speech (exact log times, or stereo audio)",
}


class Pending(NamedTuple):
    why: str
    needs: str


def for_tasks(unrecorded: list[str], unjudged: list[str], of: int, causes: Counter[str]) -> Pending:
    """Leaving a task out must not raise a score, so the track waits for it."""
    tasks = unrecorded or unjudged
    more = f" and {len(tasks) - NAMED_TASKS} more" if len(tasks) > NAMED_TASKS else ""
    which = f"{len(tasks)} of its {of} tasks ({', '.join(tasks[:NAMED_TASKS])}{more})"
    if unrecorded:
        return Pending(f"no recording of {which}", "a recording of every task in the suite (iib run)")
    return Pending(f"nothing to judge in {which}{_cause(causes)}", "a whole recording of each of those tasks (iib run)")


def for_few_probes(track: Track, probes: int, needed: int, causes: Counter[str]) -> Pending:
    found = f"only {probes} of the {needed} probes needed" if probes else "no probes"
    return Pending(found + _cause(causes), _EVIDENCE[track])


def _cause(causes: Counter[str]) -> str:
    return f": {min(causes, key=lambda cause: (-causes[cause], cause))}" if causes else ""
