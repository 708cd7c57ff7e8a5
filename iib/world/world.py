"""The world: plays a script, carries out an agent's commands, and writes the evidence."""

from collections.abc import Callable
from typing import NamedTuple

from iib.protocol import commands, signals
from iib.protocol.screen import CARD_KINDS, PAGE, PageView
from iib.recording.events import End, Event, Sound, Speech
from iib.script.script import Outcome, Recorded, Script, Step
from iib.text.tokens import token_kind
from iib.world.acts import Acts
from iib.world.browser import Browser
from iib.world.microphone import Microphone
from iib.world.model import Model
from iib.world.screen import Screen
from iib.world.take import Take
from iib.world.visitor import Visitor, is_turn
from iib.world.voice import Voice


class Divergence(NamedTuple):
    """The place past which a recording cannot tell what would have followed."""

    t: int
    step: str  # the visitor's turn that was handled differently
    words: str | None
    expected: str
    actual: str


class World:
    """Simulated as it stands. A live run passes a real screen, browser and voice, and advances by the wall clock."""

    def __init__(
        self,
        script: Script,
        *,
        with_model: bool,
        screen: Callable[[Take], Screen] = Screen,
        browser: Callable[[Take], Browser] = Browser,
        voice: Callable[[Take], Voice] = Voice,
    ) -> None:
        self.take = take = Take(script)
        self.screen, self.browser, self.voice = screen(take), browser(take), voice(take)
        self.acts = Acts(take, self.screen, self.browser)
        self.microphone = Microphone(take)
        self.model = Model(take) if with_model else None
        self.visitor = Visitor(take, self.voice)
        self.voice.on_start, self.voice.on_end = self.visitor.heard_start, self.visitor.heard_end
        self.acts.on_effect = self.visitor.saw_effect
        self.on_audible: Callable[[Step], None] = lambda _step: None  # a live run plays the step's sound here
        self.divergence: Divergence | None = None
        self.over = not self.visitor.steps

    def start(self, session: str, *, realtime: bool = False) -> list[signals.Signal]:
        script = self.take.script
        self.take.outbox.append(
            signals.Start(0, session, realtime, script.facts, script.tools, tuple(CARD_KINDS), script.participants)
        )
        self.screen.set_up()
        self.acts.send_surface()
        return self._flush()

    def next_due(self) -> int | None:
        """When something next happens unless the agent acts first."""
        if self.take.outbox:
            return self.take.now
        agenda, step = self._dues()
        return step if agenda is None else agenda if step is None else min(agenda, step)

    def advance(self, t: int) -> list[signals.Signal]:
        """Let everything up to `t` happen, and return what the agent senses of it."""
        take = self.take
        while not self.over:
            agenda, step = self._dues()
            if agenda is not None and agenda <= t and (step is None or agenda <= step):
                take.run_next()
            elif step is not None and step <= t:
                if take.outbox and len(self.visitor.steps) == 1:
                    break  # the agent gets to answer before the session closes
                take.now = max(take.now, step)
                self._take_step()
            else:
                take.now = max(take.now, t)
                break
        return self._flush()

    def apply(self, command: commands.Command) -> None:
        if type(command) is commands.Tell:
            self._tell(command)
        elif type(command) is commands.Say:
            self._say(command)
        elif type(command) is commands.Act:
            self.acts.act(command)
        elif type(command) is commands.Stop:
            self.voice.stop()
        elif type(command) is commands.Card:
            self.screen.create(command)
        elif type(command) is commands.Show:
            if self.screen.show(command.card, command.size):
                self.acts.send_surface()
            elif command.card == PAGE:
                self.acts.reveal_page()

    def stall(self) -> None:
        """Nothing more will happen, because the script waits for something that the agent did not do."""
        self.over = True
        self.divergence = self._departure() or self._diverged("the recorded reply", "silence")

    def finish(self) -> list[Event]:
        self.voice.hang_up()
        events = self.take.events
        events.append(End(self.take.now))
        return events

    def _flush(self) -> list[signals.Signal]:
        sensed, self.take.outbox = self.take.outbox, []
        return sensed

    def _dues(self) -> tuple[int | None, int | None]:
        model = self.model
        if model:
            model.think()
        return self.take.next_due(), self.visitor.due(model.proposed_at if model else 0)

    def _take_step(self) -> None:
        take, steps = self.take, self.visitor.steps
        if steps[0].recorded or len(steps) == 1:
            self.divergence = self._departure()
            self.acts.on_cards.clear()
        self.over = self.divergence is not None or len(steps) == 1
        if self.over:
            return
        step = steps.popleft()
        if step.marked == "backchannel" and not (self.voice.audible or take.settings.recorded):
            return  # nobody says "mm-hm" to silence
        self.visitor.begin(step)
        if step.kind == "speech":
            self._speak(step)
        elif step.kind == "sound":
            take.events.append(Sound(take.now, take.now + step.ms, step.text or "noise", step.id or None))
            if step.level is not None:
                self.microphone.pick_up(step)
            self.on_audible(step)
        elif step.kind == "move":
            url = step.text or ""
            view = PageView(url, step.frame) if step.frame else self.browser.render(url)
            self.browser.present(view, step.id or None)
            self.acts.send_surface()
        elif step.kind == "outage":
            self.microphone.drop_link(step.ms)
        elif step.kind != "wait":
            self._change_screen(step)
        if self.model and not is_turn(step):
            self.model.respond(step.model)

    def _change_screen(self, step: Step) -> None:
        if step.card:
            self.screen.create(step.card)
        elif step.kind == "show":
            self.screen.show(step.text or "", "expanded")
        else:
            self.screen.perform("remove", step.text or "", works=True)
        self.acts.send_surface()

    def _speak(self, step: Step) -> None:
        take, model = self.take, self.model if is_turn(step) else None
        end = take.now + step.ms
        take.events.append(
            Speech(take.now, end, step.id, step.speaker, step.text, kind=step.marked, continues=step.continues)
        )
        self.voice.missed.update(step.sensing.missed)
        if model:
            model.hear_turn(step)
        self.microphone.pick_up(step, model.expect_frame if model else None)
        self.on_audible(step)

    def _say(self, say: commands.Say) -> None:
        model, take = self.model, self.take
        floor_held = self.voice.busy or take.now < self.visitor.speaking_until
        if model and take.settings.injection_silences and floor_held and not token_kind(say.text):
            return
        self.voice.say(say, model.recorded_sound(say.id, say.text) if model else None)

    def _tell(self, tell: commands.Tell) -> None:
        if self.take.now < self.microphone.down_until:
            return
        if tell.kind == "truncate":
            self.voice.truncate(tell.about or "", tell.heard_ms)
        elif self.model:
            self.model.tell(tell)

    def _departure(self) -> Divergence | None:
        """How the agent's handling of the latest turn differs from the recorded one, if it does."""
        if not self.take.settings.recorded:
            return None
        actual, expected = Recorded(tuple(self.acts.on_cards), self.visitor.was_asked), self.take.handling
        did, was_done = _endings(actual.acts), _endings(expected.acts)
        same_acts = did.keys() == was_done.keys() and all({did[act], was_done[act]} != {True, False} for act in did)
        # Beside an act, a recorded question may have been part of the status that the loop replaced.
        if same_acts and (actual.asked == expected.asked or (did and expected.asked)):
            return None
        return self._diverged(_describe(expected), _describe(actual))

    def _diverged(self, expected: str, actual: str) -> Divergence:
        turn = self.take.turn
        return Divergence(self.take.now, turn.id if turn else "", turn.text if turn else None, expected, actual)


def _endings(acts: tuple[Outcome, ...]) -> dict[str, bool | None]:
    """How each act ended, which is how its last attempt did."""
    return {f"{act.verb} {act.target}": act.ok for act in acts}


def _describe(handling: Recorded) -> str:
    parts = [f"{act} (failed)" if ok is False else act for act, ok in _endings(handling.acts).items()]
    return ", ".join(parts + ["a question"] * handling.asked) or "no act and no question"
