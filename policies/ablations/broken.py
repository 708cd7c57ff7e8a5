"""Plug-ins that each break one mechanism, to show that the suite notices. Each is a mistake that real systems make."""

from iib.loop import wording
from iib.loop.conductor import Conductor
from iib.loop.delivery import Delivery, Line
from iib.loop.endpoint import Endpoint
from iib.loop.filler import Filler
from iib.loop.jobs import Jobs, Running
from iib.loop.lens import Lens
from iib.loop.reference.matching import Cards
from iib.loop.reference.resolver import Resolver
from iib.loop.stage import Stage
from iib.loop.validator import Validator
from iib.loop.verifier import Attempt, Verifier
from iib.protocol.commands import Card
from iib.protocol.screen import Entry, PageView
from iib.protocol.signals import Heard, Job, Played, Result


class Slideshow(Conductor):
    """Treats every card as a result, shown once the voice has finished."""

    def speech_started(self, line: Line) -> None:
        pass

    def speech_ended(self, line: Line) -> None:
        self.flush()


class SilentFolds(Stage):
    def note_fold(self, card_id: str) -> None:
        pass


class DrawsAnything(Validator):
    def check(self, card: Card) -> Card:
        return card


class Guesses(Resolver):
    def ambiguous(self, verb: str, candidates: Cards) -> Entry:
        return candidates[0]


class NeverHolds(Resolver):
    def needs_confirmation(self, verb: str, card: Entry) -> bool:
        return False


class RemembersVanished(Resolver):
    def addressable(self, catalog: Cards) -> Cards:
        return super().addressable(catalog) + self.memory.vanished


class TrustsReceipts(Verifier):
    def receipt(self, attempt: Attempt, result: Result) -> None:
        status = wording.failed if result.ok is False else wording.verified
        self.report(attempt, status(attempt.verb, attempt.entry))


class ChecksAddressOnce(Lens):
    """Checks what was asked for, and not where the browser ended up."""

    def allows(self, url: str, address: str | None = None) -> bool:
        return address is not None or super().allows(url)


class NoEnvelope(Lens):
    def wrap(self, digest: str) -> str:
        return digest


class Polls(Lens):
    def look(self, page: PageView) -> None:
        super().look(page)
        self.loop.timers.start("poll", 1500, lambda: self.look(page))


class NeverWaits(Delivery):
    def may_speak(self, line: Line) -> bool:
        return line.kind == "news" or super().may_speak(line)


class NeverTruncates(Delivery):
    def report_cut(self, played: Played) -> None:
        pass


class AnyFrameIsSpeech(Endpoint):
    """Lets the gate that decides what may leave the device also decide whether someone is talking."""

    def frame(self, heard: Heard) -> None:
        super().frame(heard)
        if self.turn_open and not self.loop.floor.visitor_speaking:
            self.speech_ended()


class JobForEveryRequest(Jobs):
    def same_job(self, job: Job) -> Running | None:
        return super().same_job(job) if job.change in ("pause", "resume", "cancel") else None


class AnnouncesReceipts(Jobs):
    def presume(self, text: str) -> None:
        self.loop.delivery.say(text, "news")


class Summarises(Jobs):
    def landing_line(self, running: Running, result: Result) -> str:
        return super().landing_line(running, Result(result.t, result.id, result.ok, text=result.text))


class Stalls(Filler):
    def words(self, doing: str) -> str:
        return "Hmm, let me think."
