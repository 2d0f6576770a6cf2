import json

import pytest

from dashboard.stats import Limits, Statistics
from dashboard.stats.confined import connect, reply_to
from dashboard.stats.sql import LimitError
from dashboard.stats.tables import TABLES, columns
from eventstore.errors import InputError
from tests.dashboard.stats.stories import a_win

NO_TABLES = {"files": {}, "views": [], "megabytes": 500, "rows": 10}


def test_the_tables_have_the_documented_columns_with_or_without_matches(season, library):
    query = "SELECT table_name, column_name, data_type FROM information_schema.columns ORDER BY 1, ordinal_position"
    documented = [[table, column.name, column.sql_type] for table in sorted(TABLES) for column in columns(table)]
    for statistics in (season[0], Statistics(library)):
        assert [row for row in statistics.sql(query).rows if row[0] in TABLES] == documented


def test_every_type_comes_back_as_json(season):
    answer = season[0].sql("FROM test_all_types()")
    assert len(json.loads(json.dumps(answer.dicts(), allow_nan=False))) == answer.frame().height == 3


def test_values_keep_their_meaning_and_rows_their_order(season):
    query = """SELECT sum(count) AS a, 1.5 AS a, DATE '2026-03-01', [1, 2], {'x': 'nan'::DOUBLE}, 2::HUGEINT ** 0, NULL,
        170141183460469231731687303715884105727, 'inf'::DOUBLE FROM prizes WHERE 'é;' != ''; -- the end"""
    answer = season[0].sql(query)
    assert answer.columns[:2] == ["a", "a_1"]
    assert answer.rows == [[12, 1.5, "2026-03-01", [1, 2], {"x": None}, 1, None, 2**127 - 1, None]]
    counted = season[0].sql("SELECT range FROM range(300000) ORDER BY range DESC", Limits(rows=3))
    assert (counted.rows, counted.cut_short) == ([[299999], [299998], [299997]], True)


@pytest.mark.parametrize(
    "query",
    [
        "FROM read_text('{file}')",
        "FROM '{file}'",
        "FROM glob('{folder}/*')",
        "COPY (SELECT 1) TO '{file}'",
        "WITH c AS (COPY (SELECT 1) TO '{file}') SELECT 1",
        "ATTACH '{folder}/new.db'",
        "SET enable_external_access = true",
        "SELECT 1; SELECT 2",
        "CREATE TABLE t AS SELECT 1",
        "FROM request",
        "",
    ],
)
def test_a_query_reaches_no_file_and_changes_nothing(tmp_path, query):
    file = tmp_path / "private.csv"
    file.write_text("secret\nhush\n", encoding="utf-8")
    reply = reply_to({**NO_TABLES, "query": query.format(file=file, folder=tmp_path)})
    assert list(reply) == ["error"]
    assert (list(tmp_path.iterdir()), file.read_text(encoding="utf-8")) == ([file], "secret\nhush\n")


def test_the_confinement_is_locked():
    settings = dict(connect(NO_TABLES).execute("SELECT name, value FROM duckdb_settings()").fetchall())
    off = ("enable_external_access", "autoinstall_known_extensions", "autoload_known_extensions")
    assert [settings[name] for name in (*off, "lock_configuration")] == ["false", "false", "false", "true"]


def test_a_mistake_is_an_input_error(season):
    with pytest.raises(InputError, match="nonsense"):
        season[0].sql("SELECT nonsense FROM matches")


def test_a_query_larger_than_a_pipe_holds_is_sent_whole(season):
    assert season[0].sql(f"SELECT length('{'é' * 200_000}')").rows == [[200_000]]


def test_a_query_is_stopped_while_it_is_still_being_sent(season):
    with pytest.raises(LimitError, match="more than 0 seconds"):
        season[0].sql(f"SELECT '{'x' * 200_000}'", Limits(seconds=0))


def test_a_query_is_stopped_past_its_time(season):
    with pytest.raises(LimitError, match="more than 1 seconds"):
        season[0].sql("SELECT max(hash(range)) FROM range(1e15::BIGINT)", Limits(seconds=1))


def test_a_query_is_stopped_past_its_memory(season):
    with pytest.raises(LimitError, match="300 MB"):
        season[0].sql("SELECT repeat('x', 1000000) || range FROM range(2000)", Limits(megabytes=300))


def test_a_query_survives_the_tables_being_replaced_under_it(library):
    a_win().file(library)
    statistics = Statistics(library)
    a_win(occasion="again").file(library)
    Statistics(library)
    assert statistics.sql("SELECT count(*) FROM matches").rows == [[2]]
