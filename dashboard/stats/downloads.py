"""A table as a file."""

import io

import polars as pl

from replay.files.sheets.writing import write_csv


def as_csv(frame: pl.DataFrame) -> bytes:
    """CSV in which a name that begins with `=` stays text in a spreadsheet."""
    return write_csv([frame.columns, *frame.iter_rows()])


def as_parquet(frame: pl.DataFrame) -> bytes:
    file = io.BytesIO()
    frame.write_parquet(file)
    return file.getvalue()
