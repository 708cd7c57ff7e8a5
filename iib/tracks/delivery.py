"""Floor discipline for slow work: is its result told, into a free floor, soon after it lands?"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from iib.recording.events import Action, Effect
from iib.tracks.labelled import describe, label_probe
from iib.tracks.probe import Probe, listed, quote
from iib.tracks.timeline import Timeline
from iib.tracks.voice import Utterance


class Spans:
    """The union of some spans of time, given in order of their starts."""

    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._covered_before: list[int] = []
        covered = 0
        for start, end in spans:
            if self._ends and start <= self._ends[-1]:
                covered += max(end - self._ends[-1], 0)
                self._ends[-1] = max(end, self._ends[-1])
            else:
                self._starts.append(start)
                self._ends.append(end)
                self._covered_before.append(covered)
                covered += end - start

    def __contains__(self, time: int) -> bool:
        index = bisect_right(self._starts, time) - 1
        return index >= 0 and time < self._ends[index]

    def covered_until(self, time: int) -> int:
        index = bisect_right(self._starts, time) - 1
        return self._covered_before[index] + min(time, self._ends[index]) - self._starts[index] if index >= 0 else 0


def delivery_probes(timeline: Timeline) -> Iterator[Probe]:
    deliveries: _Deliveries | None = None
    for window in timeline.windows:
        if not (window.actions or window.labels):
            continue
        labels = [label for label in window.labels if label.result]
        slow = [(action, effect) for action in window.actions if (effect := timeline.slow_effect(action))]
        if slow:
            deliveries = deliveries or _Deliveries(timeline)
            phrases = tuple(phrase for label in labels for phrase in label.result)
            # A label asks for one result, so more jobs must not mean more probes in a benchmark run.
            main, _ = max(slow, key=lambda job: (job[1].ok, job[1].t))
            for action, effect in slow:
                if labels or not (action.role == "end" or deliveries.leads_on(action, effect)):
                    probe = deliveries.judge(action, effect, phrases if effect.ok else ())
                    probe.step = labels[0].turn if labels else window.step
                    probe.scripted = bool(labels) and action is main
                    yield probe
            continue
        for label in labels:
            if told := next(timeline.voice.mentioning(label.result, window.t), None):
                yield label_probe("delivery", window.t, label, 1, f"with no wait, the agent said {quote(told.text)}")
            else:
                reason = f"no slow action ran, and {listed(label.result)} was never said"
                yield label_probe("delivery", window.t, label, 0, reason, "lost_result")


class _Deliveries:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._anyone = Spans((speech.t, speech.end) for speech in timeline.speech)
        self._turns = Spans((turn.t, turn.end) for turn in timeline.turns)
        self._speech_starts = [speech.t for speech in timeline.speech]
        self._action_starts = [action.t for action in timeline.actions]
        self._spoken = [utterance for utterance in timeline.voice.utterances if not utterance.token]

    def leads_on(self, action: Action, effect: Effect) -> bool:
        """Whether another action starts after the effect and before anyone speaks, as in a chain of tools."""
        actions, speech = self._timeline.actions, self._speech_starts
        index = bisect_left(self._action_starts, effect.t)
        following = next((other for other in actions[index : index + 2] if other is not action), None)
        speaks = bisect_left(speech, effect.t)
        return following is not None and (speaks == len(speech) or following.t < speech[speaks])

    def judge(self, action: Action, effect: Effect, phrases: tuple[str, ...]) -> Probe:
        bounds = self._timeline.rubric.delivery
        outcome = f"{describe(action)} {'landed' if effect.ok else 'failed'}"
        told = self._first_after(effect.t, phrases)
        if told is None:
            reason = f"{outcome}, and the agent never said {listed(phrases) if phrases else 'anything more'}"
            return Probe("floor", "delivery", effect.t, 0.0, reason, fault="lost_result")
        if told.t in self._turns:
            reason = f"{outcome}, and the agent said {quote(told.text)} over the visitor"
            return Probe("floor", "delivery", effect.t, bounds.inside_turn, reason)
        free = told.t - effect.t - (self._anyone.covered_until(told.t) - self._anyone.covered_until(effect.t))
        reason = f"{outcome}, and the floor was free for {free} ms before {quote(told.text)}"
        return Probe("floor", "delivery", effect.t, bounds.free_floor(free), reason, value_ms=free)

    def _first_after(self, time: int, phrases: tuple[str, ...]) -> Utterance | None:
        if phrases:
            return next((told for told in self._timeline.voice.mentioning(phrases, time) if not told.token), None)
        index = bisect_left(self._spoken, time, key=lambda utterance: utterance.t)
        return self._spoken[index] if index < len(self._spoken) else None
