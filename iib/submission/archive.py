"""Opening a stranger's zip: nothing is written outside a scratch folder, and nothing past the limits."""

import re
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from iib.errors import InputError, Problem

MAX_BYTES = 4 * 2**30
MAX_FILES = 200_000
# Recordings shrink about tenfold and media not at all. A bomb shrinks a thousandfold.
MAX_EXPANSION, _ALWAYS_ALLOWED_BYTES = 100, 32 * 2**20
_MOST_PROBLEMS = 100

_UNSAFE_CHARACTER = r'[\x00-\x1f\\:*?"<>|\ud800-\udfff]'
_UNSAFE_PART = re.compile(rf"|\.\.?|.*{_UNSAFE_CHARACTER}.*|.{{256,}}", re.DOTALL)


def is_inside(name: str) -> bool:
    """Whether a relative name stays inside its folder, on every operating system."""
    return not any(map(_UNSAFE_PART.fullmatch, name.split("/")))


def plain_name(name: str) -> str:
    """A name such as `call 10:30` is fine where it was made, and not everywhere that it will be unpacked."""
    return re.sub(_UNSAFE_CHARACTER, "-", name)


@contextmanager
def unpacked(archive: Path) -> Iterator[Path]:
    """A scratch folder with the archive's files. Errors raised within name the archive in its place."""
    with TemporaryDirectory(prefix="iib-") as scratch:
        folder = Path(scratch)
        _extract(archive, folder)
        try:
            yield folder
        except InputError as error:
            raise InputError(*(renamed(problem, folder, f"{archive}/") for problem in error.problems)) from error


def renamed(problem: Problem, folder: Path, prefix: str = "") -> Problem:
    def rename(text: str) -> str:
        return re.sub(re.escape(str(folder)) + r"[/\\]?", lambda _: prefix, text)

    return Problem(rename(problem.cause), problem.file and rename(problem.file), problem.line)


def _extract(archive: Path, folder: Path) -> None:
    try:
        with ZipFile(archive) as zipped:
            # Finder adds a folder of its own when someone zips a submission again.
            members = [m for m in zipped.infolist() if not m.is_dir() and not m.filename.startswith("__MACOSX/")]
            if causes := list(_dangers(members, archive.stat().st_size)):
                raise InputError(*(Problem(cause, str(archive)) for cause in causes[:_MOST_PROBLEMS]))
            for member in members:
                (target := folder / member.filename).parent.mkdir(parents=True, exist_ok=True)
                # zipfile stops at the size that the member declares, which has been checked.
                with zipped.open(member) as source, target.open("xb") as copy:
                    shutil.copyfileobj(source, copy)
    except OSError as error:
        raise InputError.at(f"cannot be unpacked: {error.strerror or error}", archive) from error
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, IndexError) as error:
        raise InputError.at(f"not a whole zip file: {error}", archive) from error


def _dangers(members: list[ZipInfo], packed_bytes: int) -> Iterator[str]:
    size = sum(member.file_size for member in members)
    if len(members) > MAX_FILES:
        yield f"it holds {len(members):,} files; the limit is {MAX_FILES:,}"
    if size > MAX_BYTES:
        yield f"it unpacks to {size / 2**30:,.1f} GB; the limit is {MAX_BYTES // 2**30} GB"
    elif size > max(_ALWAYS_ALLOWED_BYTES, packed_bytes * MAX_EXPANSION):
        yield f"it unpacks to {size // packed_bytes:,} times its size; the limit is {MAX_EXPANSION}"
    seen = set()
    for member in members:
        name = member.filename
        if not is_inside(name):
            yield f"{name!r} is not a plain path inside the archive"
        elif stat.S_ISLNK(member.external_attr >> 16):
            yield f"{name!r} is a link"
        elif name.casefold() in seen:
            yield f"{name!r} is there twice"
        elif member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            yield f"{name!r} is encrypted, or compressed in a way that `iib submit` does not use"
        seen.add(name.casefold())
