"""What went into a report, as data and in words."""

from msgspec import Struct

from iib.text.display import counted, printable


class Report(Struct, kw_only=True):
    """`iib report --json` prints this."""

    format: int = 1
    file: str
    bytes: int
    rows: int
    verdicts: int
    recordings: int
    detailed: int  # recordings that can be opened
    with_audio: int
    without_media: int  # detailed recordings whose audio and frames are not in the page
    held_out: int
    notes: int | None  # None with the listener off
    notices: list[str]


def account(report: Report) -> str:
    counts = {"row": report.rows, "recording": report.recordings, "verdict": report.verdicts}
    holds = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    lines = [f"Wrote {report.file} ({report.bytes / 1e6:.1f} MB): {holds}."]
    if report.detailed < report.recordings - report.held_out:
        lines.append(f"Every recording is scored. Full detail is kept for the worst {report.detailed:,}; see --max-mb.")
    if report.held_out:
        lines.append(f"Held-out recordings ({report.held_out:,}) count in the totals, and are not shown.")
    if report.with_audio:
        lines.append(
            f"The page holds the audio of {counted(report.with_audio, 'recording')}; --no-media leaves it out."
        )
    if report.without_media:
        lines.append(f"The audio and frames of {counted(report.without_media, 'recording')} are left out.")
    if report.notes is not None:
        lines.append(f"The listener made {counted(report.notes, 'note')}.")
    return "\n".join(map(printable, [*lines, *report.notices]))
