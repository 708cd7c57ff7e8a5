"""Keeping keys out of messages, which end up in recordings that are shared."""

import os
import re
from collections.abc import Iterable
from urllib.parse import unquote

_NAME = r"[\w-]*(?:key|token|secret|passw|credential|auth|sig)[\w-]*"
_VALUES = re.compile(rf"(?:[?& ]{_NAME}=| --{_NAME} )([^\s&#]+)|://[^\s/:@]*:([^\s/@]+)@", re.IGNORECASE)
_SHORTEST = 6  # "1" or "true" in a setting such as AUTH_ENABLED is no secret, and would blot out the message


def secrets_in(words: Iterable[str]) -> tuple[str, ...]:
    """The values that look like keys, in a command or URL and in the environment. Longest first."""
    found = {named or password for named, password in _VALUES.findall(" " + " ".join(words))}
    found |= {unquote(value) for value in found}
    found |= {value for name, value in os.environ.items() if re.fullmatch(_NAME, name, re.IGNORECASE)}
    return tuple(sorted((value for value in found if len(value) >= _SHORTEST), key=len, reverse=True))


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[hidden]")
    # Providers quote part of a rejected key.
    return re.sub(r"\b(?:sk|ek)[-_][\w*.-]{6,}", "[hidden]", text)
