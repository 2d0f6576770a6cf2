import io
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventstore.errors import InputError
from replay.files.sheets.dates import read_dates
from replay.files.sheets.reading import has_header, read_sheet
from replay.files.sheets.writing import write_csv, write_xlsx

COLUMNS = {"round": ("rd",), "player": ("name",), "day": ()}
CLEAN = "Round,Player\n1,Zoë\n2,Ash\n"


def read(data):
    rows = read_sheet(data.encode() if isinstance(data, str) else data, COLUMNS, ["round", "player"])
    return [(row.whole_number("round"), row.get("player")) for row in rows]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", " | ").replace("\n", "\r"),
        "sep=;\nLeague, week 3;\n;\n RD # ;NAME (as registered);Notes\nR1;Zoe\u0308;late, again\n;;\n2,0;\u00a0Ash ;\n",
        'Player,Round\n"Zoë",1.0\nPlayer,Round\n="Ash",\'2\n',
        write_xlsx(
            {"Notes": [["Nothing here"]], "Results": [["League"], [], ["Round", "Player"], [1, "Zoë"], [2, "Ash"]]}
        ),
        write_xlsx({"One": [["Round", "Player"], [1, "Zoë"]], "Two": [["Name", "Rd"], ["Ash", 2]]}),
    ],
    ids=range(8),
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == [(1, "Zoë"), (2, "Ash")]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Round,Deck\n1,Fire\n", "no header row with these columns: 'player'"),
        ("Title\n\nRound,Player\n1,Ash\none,Zoë\n", "Row 5, column 'Round': 'one' is not a whole number"),
        ("Round,Player\n1,Ketchum, Ash\n", "Row 2 has more cells than the header"),
        ("Round,Player,Name\n1,Ash,Zoë\n", "Row 2, column 'Player': the sheet has this column twice"),
        ('Round,Player\n1,"Ash\n2,Zoë\n', "Row 2 has a quotation mark that is never closed"),
        (b"\xd0\xcf\x11\xe0 old Excel", "Save it as xlsx or CSV"),
        (write_xlsx({"One": [["Round", "Player"]]}).replace(b"sheet1.xml", b"sheet9.xml"), "no header row"),
    ],
    ids=range(7),
)
def test_what_is_wrong_with_a_sheet_is_named(saved, message):
    with pytest.raises(InputError, match=message):
        read(saved)


@pytest.mark.parametrize("name", ["=1+1", "+Ash", "-Ash", "@Ash", "2-2-2"])
def test_what_a_spreadsheet_would_run_or_change_is_written_as_text(name):
    rows = [["Round", "Player"], [1, name]]
    assert write_csv(rows).decode("utf-8-sig").splitlines()[1] == f"1,'{name}"
    assert openpyxl.load_workbook(io.BytesIO(write_xlsx({"One": rows}))).active["B2"].data_type == "s"
    assert read(write_csv(rows)) == read(write_xlsx({"One": rows})) == [(1, name)]


def dates(*cells):
    return read_dates(read_sheet(write_csv([["Day"], *([cell] for cell in cells)]), COLUMNS, ["day"]), "day")


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-14",
        "2026/3/14 09:30",
        "14/03/2026",
        "3/14/26",
        "14.3.2026",
        "Sat 14 Mar 2026",
        "March 14th, 2026",
        "46095",
    ],
)
def test_a_date_is_read_in_any_usual_spelling(cell):
    assert dates(cell) == [date(2026, 3, 14)]


def test_an_ambiguous_date_follows_its_column_or_is_refused():
    assert dates("03/04/2026", "14/03/2026")[0] == date(2026, 4, 3)
    assert dates("03/04/2026", "03/14/2026")[0] == date(2026, 3, 4)
    with pytest.raises(InputError, match=r"Row 2.*may be 2026-03-04 or 2026-04-03"):
        dates("03/04/2026")


@given(st.binary(max_size=60) | st.text(',;"\n\r1R/ Ash', max_size=60).map(str.encode))
def test_no_bytes_give_anything_but_rows_or_an_input_error(tail):
    data = b"Round,Player\n" + tail
    assert has_header(data, COLUMNS, ["round"]) in (True, False)
    with suppress(InputError):
        assert len(read(data)) <= len(tail)
