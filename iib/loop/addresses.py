"""Whether a browser may go somewhere."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

_PRIVATE_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".corp", ".home.arpa")
# Browsers also read 0x7f.1 and 2130706433 as addresses.
_NUMERIC_ENDING = re.compile(r"(^|\.)(0x[0-9a-f]*|\d+)$")


def is_public(url: str, address: str | None = None) -> bool:
    """Judged by the URL, and by the address that it resolved to where that is known. In doubt, no."""
    try:
        parts = urlsplit((url if "://" in url else f"https://{url}").replace("\\", "/"))
        host = (parts.hostname or "").rstrip(".")
        if parts.scheme not in ("http", "https") or (address and not ip_address(address).is_global):
            return False
        if ":" in host or _NUMERIC_ENDING.search(host):
            return ip_address(host).is_global
    except ValueError:
        return False
    return "." in host and not host.endswith(_PRIVATE_SUFFIXES)
