"""Serves a Python class as JSON lines, one session after another: `python -m iib.harness.agents.host SOURCE CLASS`."""

import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import msgspec

from iib.protocol import Agent
from iib.protocol.signals import End, Signal, Start

# The host's own two lines. Neither is JSON, so no command can be taken for one.
FREE = b"free\n"
FAILED = b"failed: "


def load(source: str, name: str) -> Callable[[], Agent]:
    if source.endswith(".py"):
        path = Path(source).expanduser().resolve(strict=True)
        sys.path.insert(0, str(path.parent))
        spec = importlib.util.spec_from_file_location(f"iib_agent_{path.stem}", path)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(source)
    kind: type[Agent] = getattr(module, name)
    if not hasattr(kind, "receive"):
        raise TypeError(f"{name} has no method receive(signal)")
    return kind


def serve(make: Callable[[], Agent], signals: BinaryIO, commands: BinaryIO) -> None:
    decoder: msgspec.json.Decoder[Signal] = msgspec.json.Decoder(Signal)
    for line in signals:
        signal = decoder.decode(line)
        if isinstance(signal, Start):
            agent = make()
        for command in agent.receive(signal) or ():
            commands.write(msgspec.json.encode(command) + b"\n")
        if isinstance(signal, End):
            commands.write(FREE)


def describe(error: Exception) -> str:
    """The exception, and the last line of the agent's own code that it passed through."""
    own = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != __file__ and "importlib" not in frame.filename and "pathlib" not in frame.filename
    ]
    place = f" at {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""
    return " ".join(f"{type(error).__name__}{place}: {error}".split())


def main(source: str, name: str) -> None:
    with os.fdopen(os.dup(1), "wb", buffering=0) as commands:
        os.dup2(2, 1)  # the agent's prints are not commands
        doing = f"{source}:{name} could not be loaded:"
        try:
            make = load(source, name)
            commands.write(FREE)
            doing = "the agent raised"
            serve(make, sys.stdin.buffer, commands)
        except Exception as error:
            commands.write(FAILED + f"{doing} {describe(error)}\n".encode(errors="replace"))


if __name__ == "__main__":
    main(*sys.argv[1:])
