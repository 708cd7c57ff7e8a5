"""The ways in which logs write a time, as milliseconds."""

from datetime import UTC, datetime, timedelta

# As milliseconds this is 1973, and as seconds the year 5138, so it tells the two apart.
EPOCH_MS_FROM = 1e11


def epoch_ms(value: float) -> float:
    """An epoch time in seconds, milliseconds, microseconds or nanoseconds. Smaller numbers are taken as seconds."""
    for scale in (1e3, 1.0, 1e-3):
        if value * scale < EPOCH_MS_FROM * 1000:
            return value * scale
    return value * 1e-6


def iso_ms(text: str) -> float | None:
    """An ISO 8601 date and time, in UTC unless it names a zone."""
    try:
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000
    except (ValueError, OverflowError):
        return None


def iso_date(ms: float | None) -> str | None:
    if ms is None or not EPOCH_MS_FROM < ms < EPOCH_MS_FROM * 1000:
        return None
    return (datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=round(ms))).isoformat(timespec="milliseconds")
