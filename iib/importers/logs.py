"""Every call in one file of another tool's, as a recording. A format's reader is imported only when it is met."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from iib.errors import InputError, Problem
from iib.importers.call import Call, to_recording
from iib.importers.event_wrappers import Logged
from iib.importers.formats import calls_and_events, sidecar_role
from iib.importers.options import Format, ImportOptions
from iib.importers.refusals import Empty, NotACall, Unusable
from iib.importers.tools import load_rules
from iib.recording.recording import Recording

# A format, the line on which its calls start, and how to read them.
_Batch = tuple[Format, int | None, Callable[[], Iterable[Call]]]


def read_log(path: Path, name: str, format: Format | None, options: ImportOptions) -> Iterator[Recording]:
    """Yields the good calls, then names the broken ones (InputError) or those with nothing in them (NotACall)."""
    rules = load_rules(options.tools)
    problems: list[Problem] = []
    skipped: list[Problem] = []
    seen: set[str] = set()
    number = 0
    for source, line, read in _batches(path, format, options):
        try:
            for call in read():
                number += 1
                try:
                    recording = to_recording(call, source, name if number == 1 else f"{name}-{number}", rules)
                except Empty as error:
                    skipped.append(Problem(f"call {call.id or number} {error}", str(path), line))
                    continue
                # Retell sends each call twice, as it ends and once it is analysed, and webhooks are retried.
                if recording.session.id in seen:
                    skipped.append(Problem(f"repeats call {recording.session.id}", str(path), line))
                    continue
                seen.add(recording.session.id)
                recording.file, recording.line = str(path), line
                yield recording
        except Empty as error:
            skipped.append(Problem(str(error), str(path), line))
        except Unusable as error:
            problems.append(Problem(str(error), str(path), line))
    if problems:
        raise InputError(*problems)
    if skipped:
        raise NotACall(*skipped)


def _batches(path: Path, format: Format | None, options: ImportOptions) -> Iterator[_Batch]:
    if format == "rttm":
        yield format, None, partial(_reader(format), path, options.agent_speaker)
        return
    streams: dict[Format, list[Logged]] = {}
    recognised = False
    for found in () if format == "tau-voice" else calls_and_events(path, format):
        recognised = True
        if found.format == "iib":
            raise InputError.at(
                "a recording has one event a line, with no indenting or list around them", path, found.line
            )
        if found.format == "tau-voice":
            format = found.format
            break
        if isinstance(found.value, Logged):
            streams.setdefault(found.format, []).append(found.value)
        else:
            extra = (options.agent_speaker,) if found.format == "whisper" else ()
            yield found.format, found.line, partial(_one, partial(_reader(found.format), found.value, *extra))
    if format == "tau-voice":
        yield format, None, partial(_reader(format), path)
    elif streams:
        # A Pipecat log can quote a few events of the model behind it.
        format = max(streams, key=lambda format: len(streams[format]))
        yield format, None, partial(_reader(format), streams[format], options)
    elif not recognised:
        if role := sidecar_role(path):
            raise NotACall.at(
                f"a {role} file that is joined to no call; name it CALL.{role}.jsonl, or pass --{role}", path
            )
        raise NotACall.at(f"holds no {format} events" if format else "not a recording, a call log or call audio", path)


def _reader(format: Format) -> Callable[..., Any]:
    reader: Callable[..., Any] = import_module(f"iib.importers.{format.replace('-', '_')}").read
    return reader


def _one(read: Callable[[], Call]) -> list[Call]:
    return [read()]
