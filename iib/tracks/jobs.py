"""Floor discipline while work runs: one request is one job, and the wait is covered by words that name it."""

from collections import defaultdict
from collections.abc import Iterator

from iib.recording.events import Action, Amended, Expect
from iib.recording.labels import OneJob
from iib.text.words import mentions_any
from iib.tracks.claims import read_claims
from iib.tracks.labelled import describe, label_probe, missing_from, own_words, texts_in, what_was_said
from iib.tracks.probe import Probe, listed, quote
from iib.tracks.timeline import Timeline, Window


def one_job_probes(timeline: Timeline) -> Iterator[Probe]:
    amendments: defaultdict[str, list[Amended]] = defaultdict(list)
    for amended in timeline.of(Amended):
        amendments[amended.action].append(amended)
    for window, label in timeline.labelled("one_job"):
        assert label.one_job
        yield label_probe("one_job", window.t, label, *_one_job(timeline, window, label.one_job, amendments))


def _one_job(
    timeline: Timeline, window: Window, wanted: OneJob, amendments: dict[str, list[Amended]]
) -> tuple[int, str]:
    runs = [action for action in timeline.actions_by_verb[wanted.verb] if _runs_in(timeline, window, action)]
    failures = sorted(effect.t for run in runs if (effect := timeline.effects.get(run.id)) and not effect.ok)
    jobs = 0
    for run in runs:
        if jobs and failures and failures[0] <= run.t:
            failures.pop(0)  # each failure excuses one retry
        # In a task nobody asks for a fork under this label, and any agent could call its second job one.
        elif timeline.session.task or not (jobs and isinstance(run.args, dict) and run.args.get("forked_from")):
            jobs += 1
    if jobs != 1:
        return 0, f"{jobs} {wanted.verb} jobs ran for one request"
    held = list(texts_in([(run.target, run.args, [a.args for a in amendments.get(run.id, ())]) for run in runs]))
    if missing := missing_from(held, wanted.has):
        return (
            0,
            f"the {wanted.verb} job lacked {listed(missing, 'and')}: it held {quote('; '.join(held) or 'nothing')}",
        )
    return 1, f"one {wanted.verb} job ran, holding {quote('; '.join(held) or 'nothing')}"


def _runs_in(timeline: Timeline, window: Window, action: Action) -> bool:
    if action.t >= window.t:
        return action.t < window.until
    effect = timeline.effects.get(action.id)
    return effect.t > window.t if effect else timeline.window_at(action.t).index == window.index - 1


def filler_probes(timeline: Timeline) -> Iterator[Probe]:
    return (_filler(timeline, window, label) for window, label in timeline.labelled("filler"))


def _filler(timeline: Timeline, window: Window, label: Expect) -> Probe:
    assert window.turn
    job = next(((action, effect) for action in window.actions if (effect := timeline.slow_effect(action))), None)
    if job is None:
        return label_probe("filler", window.t, label, 0, f"no slow action ran: {what_was_said(window.speech)}")
    action, effect = job
    for utterance in own_words(timeline, window):
        if (
            utterance.t < effect.t
            and mentions_any(utterance.text, label.filler)
            and not any(claim.kind == "success" for claim in read_claims(utterance.text))
        ):
            delay = max(utterance.t - max(action.t, window.turn.end), 0)
            reason = f"{quote(utterance.text)} came {delay} ms into the wait for {describe(action)}"
            return label_probe("filler", action.t, label, timeline.rubric.filler.delay(delay), reason, value_ms=delay)
    waiting = [utterance for utterance in window.speech if utterance.t < effect.t]
    reason = f"the wait for {describe(action)} was not covered with {listed(label.filler)}: {what_was_said(waiting)}"
    return label_probe("filler", action.t, label, 0, reason)
