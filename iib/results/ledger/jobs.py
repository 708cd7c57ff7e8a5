"""Which actions are jobs, and which of them are further attempts at the same one."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass

from iib.protocol.screen import BROWSING, WORKSPACE
from iib.recording.events import Action, Amended, Effect
from iib.tracks.timeline import Timeline


@dataclass(slots=True, eq=False)
class Attempt:
    action: Action
    effects: list[Effect]  # in time order; the last one counts
    changes: list[Amended]

    @property
    def landed(self) -> bool | None:
        return self.effects[-1].ok if self.effects else None

    @property
    def cancelled_at(self) -> int | None:
        return next((change.t for change in self.changes if change.change == "cancel"), None)

    @property
    def ended_at(self) -> int | None:
        return self.effects[-1].t if self.effects else self.cancelled_at


Job = list[Attempt]


def attempts_in(timeline: Timeline) -> list[Attempt]:
    effects, changes = defaultdict(list), defaultdict(list)
    for effect in sorted(timeline.of(Effect), key=lambda effect: (effect.t, not effect.ok)):
        effects[effect.action].append(effect)
    for change in timeline.of(Amended):
        changes[change.action].append(change)
    return [Attempt(action, effects[action.id], changes[action.id]) for action in timeline.actions]


def jobs_among(attempts: list[Attempt], timeline: Timeline) -> list[Job]:
    jobs: list[Job] = []
    latest: dict[tuple[str, str | None], Job] = {}
    for attempt in attempts:
        action = attempt.action
        if not _is_job(action, timeline):
            continue
        earlier = latest.get((action.verb, action.target))
        if earlier and _retries(earlier[-1], action, timeline):
            earlier.append(attempt)
        else:
            jobs.append([attempt])
            latest[action.verb, action.target] = jobs[-1]
    return jobs


def is_on_screen(action: Action, timeline: Timeline) -> bool:
    return action.target == WORKSPACE or action.target in timeline.cards_by_id


def _is_job(action: Action, timeline: Timeline) -> bool:
    """Any tool call is, but not a hang-up, a card's own verb or a move in the shared browser."""
    browsing = action.verb in BROWSING and (bool(timeline.pages) or timeline.session.scripted_model)
    return bool(action.lane) or not (action.role == "end" or is_on_screen(action, timeline) or browsing)


def _retries(earlier: Attempt, action: Action, timeline: Timeline) -> bool:
    """The agent tried again by itself, before the visitor had said anything more."""
    ended = earlier.ended_at
    if earlier.landed or ended is None or ended > action.t:
        return False
    starts = timeline.turn_starts
    # Work that is cancelled and begun afresh on the same lane was the visitor's change of mind.
    by_itself = earlier.landed is False or earlier.action.lane != action.lane
    return by_itself and bisect_left(starts, ended) == bisect_left(starts, action.t)
