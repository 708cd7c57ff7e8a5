"""Published scores, from results files or tables."""

from collections.abc import Iterable
from pathlib import Path

from iib.errors import InputError, Problem
from iib.files import read_text
from iib.results.reweight import Published, published_in
from iib.results.score_table import read_score_table
from iib.results.store import decode_results


def read_published(paths: Iterable[Path]) -> tuple[list[Published], list[str]]:
    """Every row in the files, and notices of whatever was passed over."""
    rows: dict[tuple[str, str | None, str | None], Published] = {}
    notices: list[str] = []
    problems: list[Problem] = []
    for path in {path.resolve(): path for path in paths}.values():
        try:
            found, passed_over = _read(path)
        except InputError as error:
            problems += error.problems
            continue
        notices += passed_over
        for row in found:
            known = rows.setdefault((row.system, row.signature, row.evidence), row)
            if known.scores != row.scores:
                problems.append(Problem(f"{row.system!r} has two rows of scores; give each its own name", str(path)))
            elif known is not row:
                notices.append(f"{path}: {row.system!r} is listed twice with the same scores, and ranked once")
    if problems:
        raise InputError(*problems)
    return list(rows.values()), notices


def _read(path: Path) -> tuple[list[Published], list[str]]:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError.at("a workbook; save its sheet as CSV (UTF-8)", path)
    text = read_text(path)
    if text.lstrip().startswith("{"):
        return published_in(decode_results(text, path)), []
    return read_score_table(text, str(path))
