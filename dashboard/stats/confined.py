"""The process that runs a user's SQL. It is a script: it reads one request as JSON, and writes one reply."""

import faulthandler
import json
import sys
from decimal import Decimal
from typing import Any


class _NoPandas:
    """Arrow imports pandas if it can, which no query needs and which takes longer than all the rest."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


if __name__ == "__main__":
    sys.meta_path.insert(0, _NoPandas())

import duckdb  # noqa: E402
import pyarrow  # noqa: E402
import pyarrow.dataset  # noqa: E402

# In this order: nothing can be changed after the last.
_CONFINEMENT = (
    "python_enable_replacements = false",
    "enable_progress_bar = false",
    "temp_directory = ''",
    "enable_external_access = false",
    "lock_configuration = true",
)
_NUMBERS = ("tinyint", "smallint", "integer", "bigint", "hugeint")
_AS_IS = {"boolean", "varchar", "float", "double", "decimal", *_NUMBERS, *(f"u{name}" for name in _NUMBERS)}
_NESTED = {"list", "array", "struct", "map", "union", "variant"}
_GRACE_SECONDS = 5


def connect(request: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    """A database that reaches the tables through Arrow, and no file by itself."""
    db = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    for name, files in request["files"].items():
        db.register(name, pyarrow.dataset.dataset(files, format="parquet"))
    for statement in request["views"]:
        db.execute(statement)
    for setting in (f"memory_limit = '{request['megabytes']}MB'", *_CONFINEMENT):
        db.execute(f"SET {setting}")
    return db


def answer(db: duckdb.DuckDBPyConnection, query: str, rows_max: int) -> dict[str, Any]:
    statements = db.extract_statements(query)
    if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
        return {
            "error": "Only one SELECT can be run. The tables are worked out from the matches, and cannot be changed."
        }
    relation = db.sql(_without_semicolons(query))
    kinds = ["struct" if str(kind) == "JSON" else kind.id for kind in relation.types]
    # DuckDB itself spells out every type that JSON lacks.
    selected = (
        f"#{at}" if kind in _AS_IS else f"to_json(#{at})" if kind in _NESTED else f"#{at}::VARCHAR"
        for at, kind in enumerate(kinds, 1)
    )
    rows = relation.limit(rows_max + 1).project(", ".join(selected)).fetchall()
    if not _NESTED.isdisjoint(kinds):
        rows = [
            tuple(
                json.loads(value) if value and kind in _NESTED else value
                for value, kind in zip(row, kinds, strict=True)
            )
            for row in rows
        ]
    return {"columns": _distinct(relation.columns), "rows": rows}


def _without_semicolons(query: str) -> str:
    """DuckDB nests the query's text, and trips over a semicolon with a comment after it."""
    text = bytearray(query.encode())
    for at, kind in duckdb.tokenize(query):
        if kind == duckdb.token_type.operator and text[at : at + 1] == b";":
            text[at : at + 1] = b" "
    return text.decode()


def _distinct(names: list[str]) -> list[str]:
    distinct: list[str] = []
    for name in names:
        candidates = (f"{name}_{number}" if number else name for number in range(len(names) + 1))
        distinct.append(next(candidate for candidate in candidates if candidate not in distinct))
    return distinct


def _number(value: Decimal) -> int | float:
    return int(value) if value.as_tuple().exponent == 0 else float(value)


def _unreadable(request: dict[str, Any]) -> bool:
    try:
        for files in request["files"].values():
            pyarrow.dataset.dataset(files, format="parquet").count_rows()
    except (OSError, pyarrow.ArrowException):
        return True
    return False


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    try:
        return answer(connect(request), request["query"], request["rows"])
    except (duckdb.OutOfMemoryException, MemoryError):
        return {"out_of_memory": True}
    except duckdb.PermissionException:
        return {"error": "A query can read prizelog's tables only: files, the network and extensions are off."}
    except (duckdb.Error, OSError, pyarrow.ArrowException, RecursionError, ValueError) as error:
        return {"unreadable" if _unreadable(request) else "error": str(error)}


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    faulthandler.dump_traceback_later(request["seconds"] + _GRACE_SECONDS, exit=True)  # should the parent be killed
    sys.stdout.buffer.write(json.dumps(reply_to(request), default=_number).encode())


if __name__ == "__main__":
    main()
