"""What an import says of a file that it refuses, or reads with doubts."""

import json

import pytest

from eventstore.errors import InputError
from replay.cards import Catalogue
from replay.files import InputFile
from replay.files.sheets.writing import write_xlsx
from replay.importing.reading import ImportOptions, read_file
from replay.samples import FOLDER
from tests.replay.live.test_parse import LOG

ROWS = [["Date", "Me", "Opponent"], ["2026-01-05", "Ash", "Misty"]]


def read(data, **options):
    return read_file(InputFile("file", data), ImportOptions(**options), None)


@pytest.mark.parametrize("sheet", ["\n".join(map(";".join, ROWS)).encode(), write_xlsx({"Matches": ROWS})])
def test_a_sheet_that_lacks_a_column_is_refused_for_that(sheet):
    with pytest.raises(InputError, match=r"these columns: 'winner'\. Its header has 'date', 'player', 'opponent'"):
        read(sheet)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<p>" + LOG.replace("\n", "</p>\n<p>"), "web page"),
        (LOG.replace("\n", "<br>"), "web page"),
        (LOG.replace("\n", "<br />\n"), "web page"),
        (json.dumps({"log": LOG}), "line breaks are written as"),
    ],
    ids=["paragraphs", "breaks", "breaks and lines", "JSON"],
)
def test_a_log_inside_another_kind_of_document_is_refused_for_that(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.encode())


def test_a_text_with_one_word_of_a_header_is_no_sheet():
    with pytest.raises(InputError, match="not a battle log"):
        read(b"Date\nI forget")


def test_cards_that_the_catalogue_lacks_are_named_unless_it_knows_none(synced_elsewhere):
    log = (FOLDER / "logs" / "4-brock.txt").read_bytes()
    with_a_new_card = log.replace(b"Dreepy", b"Mossling")
    assert read(with_a_new_card)[0].warning.startswith("The card catalogue lacks Mossling, so")
    assert read(log)[0].warning == ""
    assert read(with_a_new_card, catalogue=synced_elsewhere)[0].warning == ""
    assert read(with_a_new_card, catalogue=Catalogue.empty())[0].warning == ""
