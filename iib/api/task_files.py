"""`iib tasks` for Python."""

from pathlib import Path
from typing import TYPE_CHECKING

from iib import shipped
from iib.api.arguments import AnyPath, as_path
from iib.files import check_output, write_output
from iib.suite.tasks import Suite, load_suite, read_families
from iib.suite.variants import variants_yaml

if TYPE_CHECKING:
    from pandas import DataFrame


def task_rows(suite: Suite) -> list[dict[str, object]]:
    return [
        {"id": task.id, "family": task.family, "tracks": list(task.tracks), "quick": task.quick, "about": task.about}
        for task in suite.tasks.values()
    ]


def tasks(path: AnyPath | None = None) -> "DataFrame":
    """A row a task; by default the shipped ones."""
    from pandas import DataFrame

    return DataFrame(task_rows(load_suite(as_path(path))))


def generate_tasks(
    out: AnyPath, path: AnyPath | None = None, *, seed: int = 0, variants: int = 1, force: bool = False
) -> list[Path]:
    """Write seeded variants of each task, a file a family, and return the files."""
    source = as_path(path)
    load_suite(source)  # refuses what could not be run
    families = read_families(source)
    root = source.parent if source and source.is_file() else source or shipped.TASKS
    files = {Path(out).expanduser() / file.relative_to(root): family for file, family in families.items()}
    for file in files:
        check_output(file, force=force)
    for file, family in files.items():
        write_output(file, variants_yaml(family, seed, variants), force=force)
    return list(files)
