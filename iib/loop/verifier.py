"""Act, let the screen settle, read it again, and only then say what happened."""

from dataclasses import dataclass
from functools import partial

from iib.loop import wording
from iib.loop.mechanism import Mechanism
from iib.loop.policy import VerifierBounds
from iib.protocol.commands import Act
from iib.protocol.screen import REREAD, Entry, took_effect
from iib.protocol.signals import Result


@dataclass(slots=True)
class Attempt:
    id: str
    verb: str
    entry: Entry
    failures: int
    rereading: bool = False


class Verifier(Mechanism[VerifierBounds]):
    def reset(self) -> None:
        self.pending: dict[str, Attempt] = {}

    def act(self, verb: str, entry: Entry, failures: int = 0) -> None:
        attempt = Attempt(self.loop.new_id(), verb, entry, failures)
        self.pending[attempt.id] = attempt
        self.loop.send(Act(attempt.id, verb, entry.id))
        self._expect_news(attempt)

    def receipt(self, attempt: Attempt, result: Result) -> None:
        """A receipt says that the act was taken, not that it landed."""
        if result.blocked:
            self.report(attempt, wording.failed(attempt.verb, attempt.entry))
        elif result.ok is None:
            self.report(attempt, wording.attempted(attempt.verb, attempt.entry))
        else:
            self.loop.timers.start(attempt.id, self.bounds.settle_ms, partial(self.reread, attempt))

    def reread(self, attempt: Attempt) -> None:
        attempt.rereading = True
        self.loop.send(Act(self.loop.new_id(), REREAD))
        self._expect_news(attempt)

    def surface_changed(self) -> None:
        for attempt in [attempt for attempt in self.pending.values() if attempt.rereading]:
            if took_effect(attempt.verb, attempt.entry.id, self.loop.catalog):
                self.report(attempt, wording.verified(attempt.verb, attempt.entry))
            else:
                self.not_seen(attempt)

    def not_seen(self, attempt: Attempt) -> None:
        if attempt.failures + 1 >= self.bounds.failures:
            self.report(attempt, wording.failed(attempt.verb, attempt.entry))
        else:
            self._close(attempt)
            self.act(attempt.verb, attempt.entry, attempt.failures + 1)

    def report(self, attempt: Attempt, status: str) -> None:
        self._close(attempt)
        self.loop.delivery.say(status, "news")

    def _expect_news(self, attempt: Attempt) -> None:
        give_up = partial(self.report, attempt, wording.attempted(attempt.verb, attempt.entry))
        self.loop.timers.start(attempt.id, self.bounds.timeout_ms, give_up)

    def _close(self, attempt: Attempt) -> None:
        del self.pending[attempt.id]
        self.loop.timers.cancel(attempt.id)
