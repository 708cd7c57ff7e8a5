"""A frame as the page holds it."""

import io
from pathlib import Path

from PIL import Image

from iib.errors import InputError

LARGEST = (800, 800)
MOST_PIXELS = 40_000_000
_QUALITY = 50


def picture_of(path: Path) -> bytes:
    """WebP, drawn anew: it is smaller, and nothing of the file but its pixels reaches the page."""
    encoded = io.BytesIO()
    try:
        with path.open("rb") as file, Image.open(file, formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise InputError.at(f"has more than {MOST_PIXELS:,} pixels", path)
            image.thumbnail(LARGEST)
            Image.frombytes("RGB", image.size, image.convert("RGB").tobytes()).save(
                encoded, "WEBP", quality=_QUALITY, method=2
            )
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError.at("is damaged, or is not a JPEG, PNG or WebP picture", path) from error
    return encoded.getvalue()
