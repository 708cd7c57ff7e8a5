"""The script implied by a recording that has none: everything stays tied to what came before it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from typing import Literal

from msgspec.structs import replace

from iib.protocol import commands
from iib.protocol.screen import Tool
from iib.protocol.signals import Job
from iib.recording.events import AGENT, VISITOR, Action, Card, Effect, Page, Shown, Sound, Speech, Word
from iib.recording.recording import Recording
from iib.script.script import Cue, Heard, Line, Outcome, Recorded, Script, Sensing, Settings, Step
from iib.suite.rubric import load_rubric
from iib.text.questions import asks
from iib.text.sentences import sentences
from iib.text.tokens import token_kind
from iib.tracks.claims import read_claims
from iib.tracks.timeline import Timeline

# The recorded times already hold every delay, so the world adds none.
_AS_RECORDED = Settings(voice_ms=0, stop_ms=0, paint_ms=0, act_ms=0, job_ms=0, recorded=True)
_SAME_BREATH_MS = 1000

Lane = Literal["visitor", "agent", "act", "card"]


class _Causes:
    """The latest moment in each lane. What comes next waits for them all, and as long after the last as it did."""

    def __init__(self) -> None:
        self._latest: dict[Lane, tuple[str, int]] = {}

    def passed(self, lane: Lane, mark: str, t: int) -> None:
        self._latest[lane] = (mark, t)

    def cue(self, t: int, *, only: Lane | None = None) -> Cue:
        causes = [cause for lane, cause in self._latest.items() if only in (None, lane)]
        last = max((at for _, at in causes), default=0)
        return Cue("marks", marks=(("start", t), *((mark, t - at if at == last else 0) for mark, at in causes)))


class _Builder:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.timeline = Timeline(recording, load_rubric())
        self.causes = _Causes()
        self.steps: list[Step] = []
        self.lines: defaultdict[int, list[Line]] = defaultdict(list)  # by how many steps came before them
        self.stage: list[commands.Card] = []
        self.outcomes: list[Outcome] = []
        self.tools: dict[str, Tool] = {}
        self.cards = {card.id: card for card in recording.of(Card)}
        self.effects = {effect.action: effect for effect in sorted(recording.of(Effect), key=lambda e: (e.t, e.ok))}
        self.shown = {shown.card: shown.t for shown in sorted(recording.of(Shown), key=lambda e: -e.t)}
        self.attempts: Counter[tuple[str, str | None]] = Counter()
        self.effect_marks: dict[str, str] = {}
        speech, actions = recording.of(Speech), recording.of(Action)
        self.first_word = min((utterance.t for utterance in speech), default=0)
        self.visitor_starts = sorted(utterance.t for utterance in speech if utterance.speaker == VISITOR)
        self.reactions = sorted([s.t for s in speech if s.speaker == AGENT] + [action.t for action in actions])
        self.has_catalog = any(card.verbs for card in self.cards.values())
        self.handled = {
            window.turn.utterances[0].id: Recorded(
                tuple(dict.fromkeys((a.verb, a.target or "") for a in window.actions if self.is_on_card(a))),
                any(asks(utterance.text) for utterance in window.speech),
            )
            for window in self.timeline.windows
            if window.turn and self.has_catalog
        }

    def is_on_card(self, action: Action) -> bool:
        card = self.cards.get(action.target or "")
        return card is not None and action.verb in card.verbs

    def build(self) -> Script:
        # At one instant, what ends comes before what begins, and a cause before what it causes.
        moments: list[tuple[int, int, str, object]] = [(e.t, 5, e.action, e) for e in self.effects.values()]
        for event in self.recording.events:
            if isinstance(event, Speech):
                moments.append((event.t, 6 if event.speaker == AGENT else 1, event.id, event))
                moments.append((event.end, 0 if event.end > event.t else 7, event.id, (event,)))
            elif isinstance(event, Card):
                # "The second one" counts cards as they appeared, and of those that came at once, as they were logged.
                moments.append((event.t, 3, f"{self.shown.get(event.id, 0):012}", event))
            elif isinstance(event, Action):
                moments.append((event.t, 4, f"{len(event.id):06}{event.id}", event))
            elif isinstance(event, Sound | Page):
                moments.append((event.t, 2, repr(event), event))
        for t, _, _, happening in sorted(moments, key=lambda moment: moment[:3]):
            match happening:
                case (Speech(speaker="agent") as ended,):
                    self.causes.passed("agent", f"end said {ended.id}", t)
                case (Speech() as ended,):
                    self.causes.passed("visitor", f"end {ended.id}", t)
                case Speech(speaker="agent"):
                    self.add_line(happening)
                case Speech():
                    self.add_utterance(happening)
                case Card():
                    self.add_card(happening)
                case Action():
                    self.add_action(happening)
                case Effect():
                    self.causes.passed("act", self.effect_marks[happening.action], t)
                case Sound():
                    step_id = happening.id or f"sound {len(self.steps)}"
                    self.steps.append(
                        Step(step_id, "sound", self.causes.cue(t), happening.end - t, text=happening.kind)
                    )
                case Page():
                    step_id = happening.id or f"page {len(self.steps)}"
                    self.steps.append(
                        Step(step_id, "move", self.causes.cue(t), text=happening.url, frame=happening.frame)
                    )
        self.steps.append(Step("closing", "wait", self.causes.cue(self.timeline.end)))
        return Script(
            tuple(replace(step, model=tuple(self.lines[n])) for n, step in enumerate(self.steps, 1)),
            tuple(self.stage),
            tuple(self.lines[0]),
            tuple(self.outcomes),
            tuple(self.tools.values()),
            participants=self.recording.session.participants,
            settings=_AS_RECORDED,
        )

    def propose(self, line: Line) -> None:
        self.lines[len(self.steps)].append(line)

    def add_utterance(self, speech: Speech) -> None:
        following = bisect_right(self.visitor_starts, speech.t)
        resumes = self.visitor_starts[following] if following < len(self.visitor_starts) else None
        reacting = bisect_left(self.reactions, speech.t)
        reaction = self.reactions[reacting] if reacting < len(self.reactions) else None
        answered = reaction is not None and (resumes is None or reaction <= resumes)
        # The loop cannot act on a card sooner than the recorded system was seen to react.
        delay = max(0, reaction - speech.end) if reaction is not None and answered and self.has_catalog else 0
        final = answered or resumes is None or resumes - speech.end > _SAME_BREATH_MS
        self.steps.append(
            Step(
                speech.id,
                "speech",
                self.causes.cue(speech.t, only="visitor" if speech.continues else None),
                speech.end - speech.t,
                speech.speaker,
                speech.text,
                marked=speech.kind,
                continues=speech.continues,
                sensing=Sensing(delay, final=final),
                recorded=self.handled.get(speech.id),
            )
        )
        self.causes.passed("visitor", f"start {speech.id}", speech.t)

    def add_line(self, speech: Speech) -> None:
        words = tuple(Word(word.w, word.t - speech.t, word.end - speech.t) for word in speech.words)
        heard = Heard(speech.end - speech.t, speech.cut, words, speech.about)
        text = speech.text or ""
        besides = _content_of(text) if self.has_catalog else None
        self.propose(Line(f"said {speech.id}", self.causes.cue(speech.t), text, besides=besides, heard=heard))
        self.causes.passed("agent", f"start said {speech.id}", speech.t)

    def add_card(self, event: Card) -> None:
        card = commands.Card(event.id, event.label, event.kind or "note", event.aliases, event.verbs, event.reveal)
        if (event.verbs or event.preset) and self.shown.get(event.id, event.t) <= self.first_word:
            self.stage.append(card)
        else:
            self.propose(Line(f"card {event.id}", self.causes.cue(event.t), card=card))
            self.causes.passed("card", f"proposed card {event.id}", event.t)

    def add_action(self, action: Action) -> None:
        target = action.target if self.is_on_card(action) else None
        self.attempts[action.verb, target] += 1
        attempt, effect = self.attempts[action.verb, target], self.effects.get(action.id)
        ok, ms = (effect.ok, effect.t - action.t) if effect else (None, 0)
        self.outcomes.append(Outcome(action.verb, target, attempt, ok=ok, ms=ms, role=action.role))
        if target is None:
            self.tools.setdefault(action.verb, Tool(action.verb, action.role))
            job = Job(action.verb, action.target)
            self.propose(Line(f"call {action.id}", self.causes.cue(action.t), job=job))
        mark = f"{action.verb} {target or f'#{attempt}'}"
        self.effect_marks[action.id] = f"effect {mark}"
        self.causes.passed("act", f"action {mark}", action.t)


def _content_of(text: str) -> str | None:
    """What is left of an utterance without its statuses and questions, or None if it has neither."""
    statuses = {claim.start for claim in read_claims(text)}
    parts = sentences(text)
    content = [part for at, part in parts if at not in statuses and not asks(part) and not token_kind(part)]
    return " ".join(content) if len(content) < len(parts) else None


def implied_script(recording: Recording) -> Script:
    return _Builder(recording).build()
