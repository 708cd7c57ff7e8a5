"""Results in a terminal: scores first, then what lies behind them."""

from collections.abc import Mapping
from itertools import groupby

from rich.console import Console
from rich.text import Text

from iib.report.terminal_details import NOTICES_SHOWN, print_details, print_pending, row_notices
from iib.report.terminal_parts import (
    RANKED_APART,
    TRACK_NAMES,
    console,
    few_skips,
    heading,
    number,
    print_notices,
    table,
    text,
)
from iib.results.model import Results, SystemResult, TrackScore
from iib.results.weights import ACTRA_TRACKS
from iib.text.display import counted
from iib.tracks.probe import TRACKS, Track

# With more systems than this, the details would bury the leaderboard.
MAX_DETAILED_ROWS = 3


def print_results(results: Results, *, details: bool = False) -> None:
    out = console()
    rows = results.systems
    detailed = details or len(rows) <= MAX_DETAILED_ROWS
    notices = list(results.notices) if details else few_skips(results.notices, "--details")
    for index, row in enumerate(rows if detailed else []):
        if index:
            out.print()
        _print_scores(out, row)
        print_details(out, row, everything=details)
        own = row_notices(row, most=None if details else NOTICES_SHOWN)
        if len(rows) > 1:
            print_notices(out, own)
        else:
            notices = own + notices
    if len(rows) > 1:
        _print_leaderboards(out, rows)
    if len({row.signature for row in rows}) > 1:
        notices.append(RANKED_APART)
    if not detailed:
        print_pending(out, rows)
        notices += [f"{row.system}: {notice}" for row in rows for notice in row_notices(row, most=1)]
        notices.append("--details shows each system's intervals, kinds and worst moments.")
    print_notices(out, notices)


def print_side_by_side(columns: Mapping[str, Results]) -> None:
    """The same recordings scored in several ways, such as recorded and replayed: a column a row of results."""
    out = console()
    rows = [(title, row) for title, results in columns.items() for row in results.systems]
    # A replay's row is named after the loop in a benchmark run, and "SYSTEM through LOOP" otherwise.
    tables: dict[tuple[str, str], list[tuple[str, SystemResult]]] = {}
    for title, row in rows:
        suite = row.conditions.suite_name
        tables.setdefault((suite or "", "" if suite else row.system.split(" through ")[0]), []).append((title, row))
    per_table = max(len(columns), (out.width - 16) // 21)
    groups = [
        tables[key][at : at + per_table] for key in sorted(tables) for at in range(0, len(tables[key]), per_table)
    ]
    for number_shown, shown in enumerate(groups):
        suite = shown[0][1].conditions.suite_name
        scores = table(f"Tasks: {suite}" if suite else "", *(f">{title}" for title, _ in shown))
        scores.add_row("System", *(text(row.system) for _, row in shown))
        scores.add_row("Evidence", *(_evidence(row) for _, row in shown))
        scores.add_row("Recordings", *(f"{row.sessions:,}" for _, row in shown), end_section=True)
        for track in TRACKS:
            scores.add_row(TRACK_NAMES[track], *(_score_and_count(row.tracks[track]) for _, row in shown))
        scores.add_section()
        scores.add_row(Text("Actra", "bold"), *(number(row.composites.actra, "bold") for _, row in shown))
        scores.add_row(Text("Octra", "bold"), *(number(row.composites.octra, "bold") for _, row in shown))
        scores.add_row("Faults", *(_fault_count(row) for _, row in shown))
        if number_shown:
            out.print()
        out.print(scores)
    print_pending(out, [row for _, row in rows])
    everywhere = dict.fromkeys(notice for results in columns.values() for notice in results.notices)
    notices = few_skips(everywhere, "`iib score --details`")
    print_notices(out, dict.fromkeys(notices + [notice for _, row in rows for notice in row_notices(row)]))


def _score_and_count(track: TrackScore) -> Text:
    return Text.assemble(
        (f"n={track.probes:,}  ", "dim"), number(track.score) if track.score is None else f"{track.score:7.1f}"
    )


def _fault_count(row: SystemResult) -> Text:
    count = sum(row.faults.values()) + row.crashes
    return Text(f"{count:,}", "red" if count else "")


def _evidence(row: SystemResult, track: Track | None = None) -> str:
    """Floor rests on speech alone; the other tracks also on the screen."""
    speech, screen = row.conditions.evidence.speech, row.conditions.evidence.screen
    return speech if track == "floor" or speech == screen else f"{speech}/{screen}"


def _print_scores(out: Console, row: SystemResult) -> None:
    minutes = row.recorded_ms / 60_000
    length = f"{minutes / 60:,.1f} h" if minutes >= 120 else f"{minutes:.1f} min"
    facts = [counted(row.sessions, "recording"), length, *(["scripted model"] if row.conditions.scripted_model else [])]
    out.print(Text.assemble(text(row.system, "bold cyan"), (f"  {', '.join(facts)}", "dim")))
    scores = table("Track", ">Score", ">Interval", ">Probes", ">Units", "Evidence")
    for name, track in row.tracks.items():
        interval = "" if track.score is None else f"{track.low:.1f} to {track.high:5.1f}"
        evidence = _evidence(row, name) if track.probes else ""
        scores.add_row(
            TRACK_NAMES[name], number(track.score), interval, f"{track.probes:,}", f"{track.units:,}", evidence
        )
    for title, score in (("Actra", row.composites.actra), ("Octra", row.composites.octra)):
        scores.add_row(Text(title, "bold"), number(score, "bold"))
    out.print(scores)
    out.print(text(row.signature, "dim"))
    print_pending(out, [row])


def _print_leaderboards(out: Console, rows: list[SystemResult]) -> None:
    for signature, same in groupby(rows, key=lambda row: row.signature):
        league = list(same)
        board = table("System", ">Actra", ">Octra", ">Co-tim.", ">Refer.", ">Verif.", ">Surface", ">Faults", ">Calls")
        for row in league:
            board.add_row(
                text(row.system),
                number(row.composites.actra, "bold"),
                number(row.composites.octra, "bold"),
                *(number(row.tracks[track].score) for track in ACTRA_TRACKS),
                _fault_count(row),
                f"{row.sessions:,}",
            )
        heading(out, _league_title(league[0]))
        out.print(board)
        out.print(text(signature, "dim"))


def _league_title(row: SystemResult) -> str:
    suite = row.conditions.suite_name
    calls = f"the {suite} suite" if suite else "each system on its own calls"
    return (
        f"{_evidence(row).capitalize()} evidence{', scripted model' if row.conditions.scripted_model else ''}: {calls}"
    )
