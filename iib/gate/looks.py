"""The log of looks at held-out recordings: JSON Lines, one look a line, meant to be committed.

A look is written before its result is shown. So a gate that is killed has either shown nothing or paid for it.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from iib.errors import InputError
from iib.files import read_text, write_output, writing
from iib.gate.verdict import LOOKS

FORMAT = 1
DEFAULT_LOG = Path("iib-looks.jsonl")
LOCK_SECONDS = 60
MEMBER_DIGITS = 10


class Look(Struct, omit_defaults=True):
    format: int
    held_out: str
    candidate: str
    incumbent: str
    # A plug-in can change through a helper module or a file of weights, so a re-run must also come out the same.
    result: str
    name: str
    verdict: str
    date: str
    members: str = ""  # a digest of each held-out recording, given on the first look at a set


class _Versioned(Struct):
    format: int


def digest(*parts: str | bytes, digits: int = 16) -> str:
    return sha256(msgspec.json.encode(parts)).hexdigest()[:digits]


def read_looks(path: Path) -> list[Look]:
    if not path.exists():
        return []
    looks = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip():
            continue
        try:
            if (found := msgspec.json.decode(line, type=_Versioned).format) > FORMAT:
                raise InputError.at(f"a log of looks in format {found}; this iib reads up to {FORMAT}", path, number)
            looks.append(msgspec.json.decode(line, type=Look))
        except (msgspec.DecodeError, RecursionError) as error:
            cause = "an unfinished merge; keep both sides" if line.startswith("<<<<<<<") else f"not a look: {error}"
            raise InputError.at(cause, path, number) from error
    return looks


class LookLog:
    """One pair of policies' access to one held-out set."""

    def __init__(self, path: Path, members: Collection[str], *, candidate: str, incumbent: str) -> None:
        self._path = path.resolve() if path.is_symlink() else path
        self._members = set(members)
        self._held_out = digest(*sorted(self._members))
        self._policies = (candidate, incumbent)

    def spend(self, result: str, *, name: str, verdict: str) -> int | None:
        """Record a look unless it is a re-run. Gives the looks used, or None if the result must not be shown."""
        from filelock import FileLock, Timeout

        with writing(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with FileLock(self._path.with_name(f".{self._path.name}.lock"), timeout=LOCK_SECONDS):
                    return self._spend(result, name, verdict)
            except Timeout as error:
                raise InputError.at(f"another gate has held this log for {LOCK_SECONDS} s", self._path) from error

    def _spend(self, result: str, name: str, verdict: str) -> int | None:
        everything = read_looks(self._path)
        looks = self._looks_at_this_set(everything)
        if any(self._asks_the_same(look) and look.result == result for look in looks):
            return len(looks)
        if len(looks) >= LOOKS:
            return None
        described = any(look.held_out == self._held_out and look.members for look in everything)
        date = datetime.now(UTC).date().isoformat()
        members = "" if described else " ".join(sorted(self._members))
        look = Look(FORMAT, self._held_out, *self._policies, result, name, verdict, date, members)
        earlier = read_text(self._path).rstrip() + "\n" if everything else ""
        write_output(self._path, f"{earlier}{msgspec.json.encode(look).decode()}\n", force=True)
        return len(looks) + 1

    def _asks_the_same(self, look: Look) -> bool:
        return look.held_out == self._held_out and (look.candidate, look.incumbent) == self._policies

    def _looks_at_this_set(self, looks: list[Look]) -> list[Look]:
        """Adding or removing a few recordings does not make a set fresh: more than half of it must be new."""
        worn = {self._held_out} | {
            look.held_out
            for look in looks
            if 2 * len(self._members.intersection(look.members.split())) >= len(self._members)
        }
        # Two branches may have made the same look before they were merged.
        distinct = {(look.held_out, look.candidate, look.incumbent, look.result): look for look in looks}
        return [look for look in distinct.values() if look.held_out in worn]
