"""What lies behind one system's scores: kinds, latencies, offsets, claims, faults and moments."""

from statistics import median

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from iib.report.terminal_parts import TRACK_NAMES, clock, heading, table, text
from iib.results.model import Moment, SystemResult
from iib.results.tally import badness
from iib.text.display import counted
from iib.tracks.probe import TRACKS

MOMENTS_SHOWN = 5
OFFSETS_SHOWN = 12
NOTICES_SHOWN = 20


def print_details(out: Console, row: SystemResult, *, everything: bool) -> None:
    _print_kinds(out, row)
    _print_offsets(out, row, everything)
    _print_claims(out, row)
    if row.pass_k:
        heading(out, "Chance that k trials of a task all pass")
        out.print("  ".join(f"pass^{k} {chance:.1%}" for k, chance in row.pass_k.items()))
    _print_faults(out, row)
    _print_moments(out, row, everything)


def print_pending(out: Console, rows: list[SystemResult]) -> None:
    reasons = table("", "")
    for name in TRACKS:
        tracks = [row.tracks[name] for row in rows if row.tracks[name].pending]
        if tracks:
            why = " / ".join(dict.fromkeys(str(track.pending) for track in tracks))
            needs = "; or ".join(dict.fromkeys(str(track.needs) for track in tracks))
            reasons.add_row(
                TRACK_NAMES[name], Text.assemble(text(why.rstrip(".")), text(f". To fill it, {needs}.", "dim"))
            )
    if reasons.row_count:
        heading(out, "Pending")
        out.print(reasons)


def row_notices(row: SystemResult, most: int | None = NOTICES_SHOWN) -> list[str]:
    lines = [
        f"{TRACK_NAMES[name]} lacks evidence from {counted(count, 'recording')}: {cause.partition('; ')[0]}"
        for name, track in row.tracks.items()
        for cause, count in track.left_out.items()
        if not track.pending
    ]
    for notice in row.notices:
        others = f", and {notice.sessions - 1:,} more like it" if notice.sessions > 1 else ""
        where = "" if row.sessions == 1 else f" ({notice.session}{others})"
        lines.append(notice.text + where)
    if most is not None and len(lines) > most + 1:
        lines[most:] = [f"{len(lines) - most:,} more notices, which `iib score --details` lists"]
    return lines


def _print_kinds(out: Console, row: SystemResult) -> None:
    kinds = table("Track", "Kind", ">Score", ">Probes", ">Mean ms", ">p50", ">p90", ">p99")
    for name, track in row.tracks.items():
        for index, (kind, found) in enumerate(track.kinds.items()):
            figures = (found.ms.mean, found.ms.p50, found.ms.p90, found.ms.p99) if found.ms else ()
            sign = "+" if kind == "reveal" else ""
            kinds.add_row(
                "" if index else TRACK_NAMES[name],
                text(kind),
                Text("too few", "dim") if found.score is None else f"{found.score:.1f}",
                f"{found.probes:,}",
                *(f"{round(figure):{sign},}" for figure in figures if figure is not None),
            )
    if kinds.row_count:
        heading(out, "By kind")
        out.print(kinds)


def _print_offsets(out: Console, row: SystemResult, everything: bool) -> None:
    offsets = {task.task: round(median(task.offsets_ms)) for task in row.tasks if task.offsets_ms}
    if not offsets:
        return
    furthest = sorted(offsets, key=lambda task: -abs(offsets[task]))
    shown = furthest if everything else furthest[:OFFSETS_SHOWN]
    heading(out, "Co-timing offset by task, in ms (negative: the visual led)")
    cells = [Text.assemble(f"{offsets[task]:+7,} ", text(task, "dim")) for task in shown]
    out.print(Columns(cells, padding=(0, 2), column_first=True))
    if len(shown) < len(furthest):
        out.print(text(f"The furthest {len(shown)} of {len(furthest)}; --details lists them all.", "dim"))


def _print_claims(out: Console, row: SystemResult) -> None:
    seen = {truth: said for truth, said in row.claims.items() if any(said.values())}
    if seen:
        heading(out, "What happened, by what the agent said")
        claims = table("Action", *(f">{said}" for said in next(iter(seen.values()))))
        for truth, said in seen.items():
            claims.add_row(text(truth), *(f"{count:,}" for count in said.values()))
        out.print(claims)


def _print_faults(out: Console, row: SystemResult) -> None:
    heading(out, "Faults")
    counts = [f"{fault} {count:,}" for fault, count in [*row.faults.items(), ("crashed", row.crashes)] if count]
    out.print(text(", ".join(counts), "red") if counts else "none")
    for crash in row.first_crashes:
        out.print(text(f"{crash.session} crashed at {clock(crash.t)}: {crash.cause}"))


def _print_moments(out: Console, row: SystemResult, everything: bool) -> None:
    """Each track's worst moment comes before any track's second worst, so that one weakness cannot hide another."""
    places = {moment: 0 for moment in row.fault_moments if everything}
    places |= {moment: place for track in row.tracks.values() for place, moment in enumerate(track.worst)}
    worst = sorted(places, key=lambda moment: (places[moment], badness(moment)))
    best = [track.best for track in row.tracks.values() if track.best and track.best not in places]
    if not everything:
        worst = worst[:MOMENTS_SHOWN]
        weakest = worst[0].track if worst else None
        best = sorted(best, key=lambda moment: moment.track != weakest)[:1]
    _print_moment_list(out, "Worst moments", sorted(worst, key=badness), "red")
    _print_moment_list(out, "Best moments" if everything else "Best moment", best, "green")


def _print_moment_list(out: Console, title: str, moments: list[Moment], colour: str) -> None:
    listed = table(">", "")
    for moment in moments:
        place = text(f"{moment.kind} in {moment.session} at {clock(moment.t)}")
        fault = (f"  {moment.fault}" if moment.fault else "", "red")
        listed.add_row(
            Text(f"{moment.score:.2f}", colour), Text.assemble(place, fault, "\n", text(moment.reason, "dim"))
        )
    if moments:
        heading(out, title)
        out.print(listed)
