"""Why a track has no score, and what would fill it."""

from collections import Counter
from typing import NamedTuple

NAMED_TASKS = 3


class Pending(NamedTuple):
    why: str
    needs: str


def for_tasks(unrecorded: list[str], unjudged: list[str], of: int, causes: Counter[str]) -> Pending:
    """Leaving a task out must not raise a score, so the track waits for it."""
    tasks = unrecorded or unjudged
    more = f" and {len(tasks) - NAMED_TASKS} more" if len(tasks) > NAMED_TASKS else ""
    which = f"{len(tasks)} of its {of} tasks ({', '.join(tasks[:NAMED_TASKS])}{more})"
    if unrecorded:
        return Pending(f"no recording of {which}", "run every task in the suite")
    cause, remedy = _commonest(causes)
    return Pending(f"nothing to judge in {which}" + (cause and f": {cause}"), remedy or "run those tasks again")


def for_few_probes(probes: int, needed: int, causes: Counter[str]) -> Pending:
    cause, remedy = _commonest(causes)
    if not probes:
        return Pending(cause or "no probes", remedy or "score calls that hold this evidence")
    found = f"only {probes} of the {needed} probes needed" + (cause and f", and elsewhere {cause}")
    return Pending(found, "score more calls together" + (remedy and f", or {remedy}"))


def _commonest(causes: Counter[str]) -> tuple[str, str]:
    """The judge gives each recording's lack as "cause; remedy"."""
    cause, _, remedy = min(causes, key=lambda each: (-causes[each], each), default="").partition("; ")
    return cause, remedy
