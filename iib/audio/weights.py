"""The speech detector's weights: Silero VAD 6.3 (MIT), taken from its makers' wheel and checked by hash.

The wheel cannot be a dependency, because it requires torch. So pip downloads it once, with the user's own
configuration, and nothing in it is installed or run.
"""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from iib.errors import InputError
from iib.files import write_output

SETTING = "IIB_SPEECH_MODEL"
DOWNLOAD = ("download", "--no-deps", "--only-binary=:all:", "silero-vad==6.3")
MEMBER = "silero_vad/data/silero_vad_16k.safetensors"
SHA256 = "64cf7fecff23d5f1c4053940a94290b21959efae78b32b6e535f69758591797d"
SIZE = 1_239_740
DOWNLOAD_LIMIT_S = 180


class _Tensor(msgspec.Struct):
    shape: list[int]
    data_offsets: tuple[int, int]


def load_weights() -> dict[str, NDArray[np.float32]]:
    content = weights_file()
    header_end = 8 + int.from_bytes(content[:8], "little")
    tensors = msgspec.json.decode(content[8:header_end], type=dict[str, _Tensor])
    data = memoryview(content)[header_end:]
    return {
        name: np.frombuffer(data[slice(*tensor.data_offsets)], "<f4").reshape(tensor.shape)
        for name, tensor in tensors.items()
    }


def weights_file() -> bytes:
    if named := os.environ.get(SETTING):
        return _checked(Path(named).expanduser())
    cached = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "iib" / "silero-vad-6.3.safetensors"
    try:
        return _checked(cached)
    except InputError:
        content = _downloaded()
    if isinstance(content, str):
        raise InputError.at(
            f"finding speech in audio needs a model that is fetched once, and {content}. Where there is a network, "
            f"run `pip {' '.join(DOWNLOAD)}`, then set {SETTING} to the path of the .whl file"
        )
    try:
        write_output(cached, content, force=True)
    except InputError as error:
        print(f"The speech model could not be kept for next time: {error}", file=sys.stderr)
    return content


def _checked(path: Path) -> bytes:
    """The weights in a file that is either they or the wheel."""
    try:
        with path.open("rb") as file:
            content = file.read(SIZE + 1)
        if content.startswith(b"PK"):
            content = _from_wheel(path)
    except OSError as error:
        raise InputError.at(f"the speech model cannot be read: {error.strerror or error}", path) from error
    if hashlib.sha256(content).hexdigest() != SHA256:
        raise InputError.at(f"is neither the wheel of silero-vad 6.3 nor its {MEMBER}: the hash differs", path)
    return content


def _from_wheel(path: Path) -> bytes:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(path) as wheel, wheel.open(MEMBER) as member:
            return member.read(SIZE + 1)
    except (zipfile.BadZipFile, zlib.error, KeyError):
        return b""


@cache
def _downloaded() -> bytes | str:
    """The weights, or why not. Tried once, or a folder of calls would wait for a missing network at each."""
    import subprocess
    import tempfile

    print("Fetching the speech model once with pip (silero-vad 6.3, MIT licence).", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        # -P keeps a `pip.py` in the working folder from being run.
        command = [sys.executable, "-P", "-m", "pip", *DOWNLOAD, "--no-input", "--retries=1", "--dest", folder]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=DOWNLOAD_LIMIT_S, check=False)
        except subprocess.TimeoutExpired:
            return f"pip took more than {DOWNLOAD_LIMIT_S} s"
        if wheel := next(Path(folder).glob("*.whl"), None):
            return _checked(wheel)
    return "this Python has no pip" if "No module named pip" in done.stderr else "pip could not get it"
