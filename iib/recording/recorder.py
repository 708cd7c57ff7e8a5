"""The `Recorder`, which a team puts into its own agent."""

import os
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from iib.errors import InputError, Problem
from iib.recording.events import AGENT, FORMAT, VISITOR
from iib.recording.lines import BadLineError, load, to_event
from iib.recording.validate import time_faults

_encode = msgspec.json.Encoder(enc_hook=str).encode


@dataclass
class Speaking:
    """An utterance under way. Set what was heard of it before it ends."""

    id: str
    text: str | None = None
    cut: bool | None = None


class Recorder:
    """Writes one session to a new file, a whole line at a time, so that a crash loses nothing that was logged.

    Any thread may call any method. Each event is stamped from a monotonic clock unless it is given a `t`, and keyword
    arguments become its fields. Methods that make something return its id.
    """

    def __init__(self, path: str | os.PathLike[str], system: str, **header: Any) -> None:
        self.path = Path(path)
        self._lock = threading.RLock()
        self._counts: Counter[str] = Counter()
        self._speakers = {VISITOR, AGENT, *header.get("participants", ())}
        if self.path.suffix.lower() == ".gz":
            raise InputError.at("a recorder writes plain text, which survives a crash; compress it afterwards", path)
        defaults = {"id": f"{self.path.stem}-{os.urandom(4).hex()}", "date": datetime.now(UTC).isoformat()}
        line = self._line({"type": "session", "format": FORMAT, "system": system} | defaults | header)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self.path.open("xb")
        except FileExistsError as error:
            raise InputError.at("already exists, and a recorder never overwrites", error.filename) from error
        except OSError as error:
            raise InputError.at(f"cannot be written: {error.strerror}", path) from error
        self._start = time.monotonic()
        self._write(line)

    def now(self) -> int:
        """Milliseconds since the session started."""
        return round((time.monotonic() - self._start) * 1000)

    def speech(self, speaker: str, text: str | None = None, *, t: float, **fields: Any) -> str:
        """An utterance that was heard from `t` until now, or until `end`."""
        self._check_speaker(speaker)
        return self._made("speech", {"t": t, "end": self.now(), "speaker": speaker, "text": text} | fields)

    @contextmanager
    def speaking(self, speaker: str, text: str | None = None, **fields: Any) -> Iterator[Speaking]:
        """An utterance that lasts as long as the block. An exception, such as a cancelled playback, marks it as cut."""
        self._check_speaker(speaker)
        start = fields.pop("t", self.now())
        utterance = Speaking(fields.pop("id", None) or self._new_id("speech"), text, fields.pop("cut", None))
        try:
            yield utterance
        except BaseException:
            utterance.cut = True
            raise
        finally:
            self.speech(speaker, utterance.text, t=start, id=utterance.id, cut=utterance.cut, **fields)

    def sound(self, kind: str, *, t: float, **fields: Any) -> None:
        self.event("sound", **{"t": t, "end": self.now(), "kind": kind} | fields)

    def card(self, label: str, **fields: Any) -> str:
        return self._made("card", {"label": label} | fields)

    def shown(self, card: str, **fields: Any) -> None:
        self.event("shown", card=card, **fields)

    def action(self, verb: str, target: str | None = None, **fields: Any) -> str:
        return self._made("action", {"verb": verb, "target": target} | fields)

    def effect(self, action: str, ok: bool, **fields: Any) -> None:
        self.event("effect", action=action, ok=ok, **fields)

    def page(self, url: str, frame: str, **fields: Any) -> None:
        self.event("page", url=url, frame=frame, **fields)

    def look(self, frame: str, **fields: Any) -> None:
        self.event("look", frame=frame, **fields)

    def expect(self, turn: str, **labels: Any) -> None:
        self._write(self._line({"type": "expect", "turn": turn} | labels))

    def event(self, type: str, /, **fields: Any) -> None:
        """Any other event, of iib's types or your own."""
        self._write(self._line({"type": type, "t": self.now()} | fields))

    def close(self) -> None:
        with self._lock:
            if not self._file.closed:
                with self._file:
                    self.event("end")
                    os.fsync(self._file.fileno())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_speaker(self, speaker: str) -> None:
        if speaker not in self._speakers:
            raise InputError.at(f'speaker "{speaker}" is not one of {", ".join(sorted(self._speakers))}', self.path)

    def _new_id(self, kind: str) -> str:
        with self._lock:
            self._counts[kind] += 1
            return f"{kind}-{self._counts[kind]}"

    def _made(self, kind: str, fields: dict[str, Any]) -> str:
        name: str = fields.get("id") or self._new_id(kind)
        self.event(kind, **fields | {"id": name})
        return name

    def _line(self, fields: dict[str, Any]) -> bytes:
        """A mistake is raised where it is made, and not left to spoil the whole recording."""
        line = _encode({name: value for name, value in fields.items() if value is not None})
        try:
            event = to_event(load(line))
            causes = list(time_faults(event)) if event else []
        except BadLineError as error:
            causes = list(error.args)
        if causes:
            raise InputError(*(Problem(cause, str(self.path)) for cause in causes))
        return line + b"\n"

    def _write(self, line: bytes) -> None:
        with self._lock:
            self._file.write(line)
            self._file.flush()
