"""Streams rows of one struct type to a Parquet file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, get_args

from msgspec import Struct, structs

Row = TypeVar("Row", bound=Struct)

GROUP_ROWS = 50_000


@contextmanager
def parquet_rows(path: Path, kind: type[Row]) -> Iterator[Callable[[list[Row]], None]]:
    """Yield a function that appends rows, whose fields are each a str, int, float or bool, or None."""
    import pyarrow as pa
    from pyarrow import parquet

    types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    schema = pa.schema([(field.name, types[(*get_args(field.type), field.type)[0]]) for field in structs.fields(kind)])
    waiting: list[Row] = []

    def flush(at_least: int) -> None:
        # Groups of a fixed size make the bytes the same however the work was split.
        while len(waiting) >= at_least:
            group, waiting[:] = waiting[:GROUP_ROWS], waiting[GROUP_ROWS:]
            writer.write_table(pa.table(list(zip(*map(structs.astuple, group), strict=True)), schema=schema))

    def write(rows: list[Row]) -> None:
        waiting.extend(rows)
        flush(GROUP_ROWS)

    with path.open("wb") as file, parquet.ParquetWriter(file, schema) as writer:
        yield write
        flush(1)
