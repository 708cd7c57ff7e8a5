"""How long simulated speech takes."""

_MS_PER_CHARACTER = 62  # about 165 words a minute
_SHORTEST_MS = 350


def speaking_ms(text: str) -> int:
    return max(_SHORTEST_MS, len(text) * _MS_PER_CHARACTER)


def heard_part(text: str, heard_ms: int, whole_ms: int) -> str:
    """The whole words of `text` that were out after `heard_ms`."""
    if heard_ms >= whole_ms:
        return text
    return text[: len(text) * heard_ms // whole_ms + 1].rpartition(" ")[0]
