import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from replay import Library
from replay.files.sheets.writing import write_xlsx

FIXTURES = Path(__file__).resolve().parents[3] / "fixtures" / "tournaments"


@pytest.fixture
def cup(cli):
    (row,) = cli("tournament", "import", FIXTURES / "cup.tdf", "--json").rows
    assert (row["players"], row["rounds"]) == (6, 3)
    return row["tournament"]


def test_standings_have_the_fields_that_scripts_rely_on(cli, cup):
    result = cli("tournament", "standings", cup, "--round", 1, "--json")
    assert result.rows[0] == {
        **{"division": "Masters", "place": 1, "player_id": "7000001", "name": "Misty Cerulean", "points": 3},
        **{"wins": 1, "losses": 0, "ties": 0, "owp": 0.25, "oowp": 1.0, "dropped": None},
    }
    assert "All 6 places agree" in cli("tournament", "standings", "kanto").err


def test_a_folder_gives_a_row_for_each_event_and_a_bad_file_stops_no_other(cli, tmp_path):
    result = cli("tournament", "import", FIXTURES, tmp_path / "missing.tdf", "--json")
    assert (result.status, sorted(row["players"] for row in result.rows)) == (1, [5, 6, 7])
    assert "missing.tdf: there is no such file" in result.err
    assert len(cli("tournament", "list", "--json").rows) == 3


def test_a_results_sheet_may_be_a_workbook(cli, tmp_path):
    rows = [line.split(",") for line in (FIXTURES / "results.csv").read_text(encoding="utf-8").splitlines()]
    (tmp_path / "cup.xlsx").write_bytes(write_xlsx({"Results": rows}))
    assert cli("tournament", "import", tmp_path / "cup.xlsx", "--json").rows[0]["players"] == 5


def test_a_file_may_come_on_standard_input(cli):
    result = cli("tournament", "import", "-", "--event", "Cup", "--json", stdin=(FIXTURES / "results.csv").read_bytes())
    assert (result.rows[0]["tournament"], result.rows[0]["players"]) == ("cup", 5)


@pytest.mark.parametrize(
    "arguments",
    [("standings", "nothing"), ("standings", "kanto", "--round", 7), ("why", "kanto", "Ash"), ("place", "kanto", "ab")],
)
def test_naming_what_is_not_there_is_wrong_usage(cli, cup, arguments):
    assert cli("tournament", *arguments)[:2] == (2, "")


def test_why_correct_and_history(cli, cup):
    assert "Ahead of Brock Pewter. Level on points" in cli("tournament", "why", cup, "misty").out
    assert cli("tournament", "correct", cup, 3, 1, "Misty", "--reason", "Misread").status == 0
    assert cli("tournament", "why", cup, "misty", "--json").rows[0]["place"] == 1
    assert "Misty Cerulean: 1 here, 2 in the file" in cli("tournament", "standings", cup).err
    assert cli("tournament", "history", cup, "--json").rows[-1]["reason"] == "Misread"


def test_an_import_says_what_it_changed_and_undo_takes_it_back(cli, tmp_path):
    def sheet(*rows):
        (tmp_path / "a.csv").write_text("\n".join(["Round,Player 1,Player 2,Winner", *rows]), encoding="utf-8")
        return "tournament", "import", tmp_path / "a.csv", "--event", "Cup"

    cli(*sheet("1,Ann,Bo,1", "1,Cy,Di,1", "SF,Ann,Di,1", "SF,Cy,Bo,1", "Final,Ann,Cy,1"))
    before = cli("tournament", "standings", "cup").out
    assert "Round 3: “Ann won” becomes “Cy won”" in cli(*sheet("Final,Ann,Cy,2"), "--dry-run").err
    assert "Round 3: “Ann won” became “Cy won”" in cli(*sheet("Final,Ann,Cy,2")).err
    assert cli("tournament", "undo", "cup").out == "Change 2 is undone.\n"
    dry_run = cli("tournament", "correct", "cup", 2, "Ann", "Di", "--reason", "Misread", "--dry-run")
    assert "1 later match depends on it: round 3 (Ann v Cy)" in dry_run.err
    refused = cli(*sheet("1,Eve,Flo,1"))
    assert (refused.status, "--new" in refused.err, cli("tournament", "standings", "cup").out) == (1, True, before)
    history = cli("tournament", "history", "cup", "--json").rows
    assert {row["change"]: row["undone"] for row in history} == {1: False, 2: True, 3: False}


def test_the_bracket_decks_and_matchups_come_from_the_results(cli):
    cli("tournament", "import", *FIXTURES.glob("online-*"))
    bracket = cli("tournament", "bracket", "hoenn", "--json").rows
    assert [row["stage"] for row in bracket] == ["Semi-finals", "Semi-finals", "Final"]
    milotic = cli("tournament", "decks", "hoenn", "--json").rows[0]
    assert milotic == {
        "deck": "Milotic",
        "players": 2,
        "share": 2 / 7,
        "converted": 2,
        "best_place": 1,
        "record": "3-3-0",
    }
    against = {"deck": "Milotic", "opponent_deck": "Slaking", "wins": 2, "losses": 3, "ties": 0}
    assert against in cli("tournament", "matchups", "hoenn", "--json").rows


@pytest.fixture
def with_log(cli, cup, log, decklist, tmp_path):
    """The sample log is Misty's win over Brock in round 1."""
    cli("tournament", "set", cup, "--date", "2026-12-01")  # by when the list's cards are all out
    (tmp_path / "misty cerulean.txt").write_bytes(decklist.read_bytes())
    assert "Left for you to settle: 1" in cli("tournament", "add", cup, log, tmp_path / "misty cerulean.txt").err
    match = cli("tournament", "audit", cup, "--json").rows[0]["match"]
    assert cli("tournament", "alias", cup, "Red", "Misty").out == "Red is Misty Cerulean.\n"
    assert cli("tournament", "place", cup, match[:6], 1, 1).status == 0
    return match


def test_the_audit_lists_tables_with_no_log_unless_the_event_is_on_paper(cli, cup, with_log):
    result = cli("tournament", "audit", cup, "--json")
    assert (result.status, [row["problem"] for row in result.rows]) == (1, ["no-log"] * 6)
    cli("tournament", "set", cup, "--paper")
    assert cli("tournament", "audit", cup)[:2] == (0, "")
    assert cli("tournament", "pairings", cup, "--round", 1, "--json").rows[0]["matches"] == [with_log]
    assert cli("tournament", "stats", cup, "summary", "--json").rows[0]["wins"] == 1


def test_a_log_that_is_set_aside_is_listed_and_can_be_brought_back(cli, cup, with_log):
    def status():
        return cli("tournament", "files", cup, "--json").rows[0]["status"]

    assert cli("tournament", "place", cup, with_log, "--aside").status == 0
    assert status() == "set aside"
    assert cli("tournament", "place", cup, with_log, "--by-names").status == 0
    assert status() == "matched"


def test_an_alias_sheet_is_reported_as_one(cli, cup, tmp_path):
    (tmp_path / "names.csv").write_text("Player,Alias\nMisty,Red", encoding="utf-8")
    assert cli("tournament", "add", cup, tmp_path / "names.csv").out.startswith("Taken in: 1 alias.")
    assert cli("tournament", "add", cup, tmp_path / "names.csv").out.startswith("Nothing in these files is new.")


def test_the_site_has_no_ids_surnames_screen_names_notes_or_broken_links(cli, home, cup, with_log, tmp_path):
    with Library(home) as library:
        library.add_note(with_log, 5, "Watch this table")
    cli("tournament", "correct", cup, 3, 1, "tie", "--reason", "Suspected of stalling")
    site = tmp_path / "site"

    def text():
        return "\n".join(file.name + file.read_text(encoding="utf-8") for file in site.iterdir())

    assert cli("tournament", "site", cup, "--out", site, "--full-names").status == 0
    assert "Misty Cerulean" in (site / f"replay-{with_log}.html").read_text(encoding="utf-8")
    assert "700000" not in text()
    assert cli("tournament", "site", cup, "--out", site).status == 0
    assert "Misty C." in text()
    assert re.findall(r"700000|Cerulean|Pewter|Céladon|Surge|Watch this|stalling|surge\.txt|02/27", text()) == []
    links = set(re.findall(r'href="([\w-]+\.\w+)"', text()))
    assert links == {file.name for file in site.glob("[!.]*")}


def test_a_site_drops_its_stale_pages_and_never_goes_over_other_files(cli, cup, with_log, tmp_path):
    cli("tournament", "site", cup, "--out", tmp_path / "site")
    (tmp_path / "site" / "CNAME").touch()
    cli("tournament", "place", cup, with_log, "--aside")
    cli("tournament", "site", cup, "--out", tmp_path / "site")
    assert [file.name for file in (tmp_path / "site").glob("[Cr][Ne][Ap][Ml]*")] == ["CNAME"]
    assert "holds other files" in cli("tournament", "site", cup, "--out", tmp_path).err


def test_scoresheets_have_the_rounds_pairings_and_never_replace_a_file(cli, cup, tmp_path):
    assert cli("tournament", "scoresheets", cup, 2, tmp_path / "slips.html").status == 0
    page = (tmp_path / "slips.html").read_text(encoding="utf-8")
    assert page.count("<section>") == 3 and "1. Koga Fuchsia &emsp; 2. Brock Pewter" in page
    assert "exists already" in cli("tournament", "scoresheets", cup, 2, tmp_path / "slips.html").err
    cli("tournament", "scoresheets", cup, 2, tmp_path / "round.csv")
    assert "no match under it" in cli("tournament", "add", cup, tmp_path / "round.csv").err


def test_a_damaged_tournament_is_not_said_to_be_absent(cli, cup, home):
    with closing(sqlite3.connect(home / "events.sqlite")) as db:
        db.executescript(f"UPDATE batches SET data = x'00' WHERE stream = 'tournament/{cup}'")
    listed = cli("tournament", "list")
    assert f"{cup} is left out: it is damaged" in listed.err and "no tournament yet" not in listed.out + listed.err
    assert f"Left out as damaged: {cup}" in cli("tournament", "standings", "kanto").err


def test_every_way_of_replacing_a_list_or_an_alias_is_told(cli, cup, decklist, tmp_path):
    text, files = decklist.read_text(encoding="utf-8"), [tmp_path / each / "Misty Cerulean.txt" for each in "ab"]
    for file, extra in zip([*files, tmp_path / "mine.txt"], ("", "1 Potion", "2 Potion"), strict=True):
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"{text}\n{extra}", encoding="utf-8")
    (tmp_path / "names.csv").write_text("Player,Alias\nMisty,Red\nBrock,RED", encoding="utf-8")
    told = cli("tournament", "add", cup, *files, tmp_path / "mine.txt", tmp_path / "names.csv").err
    assert f"{files[0]}: It does not count, since another list of the same name came after it." in told
    assert "RED is given to Misty Cerulean too, who keeps it." in told
    assert "Misty Cerulean.txt became mine.txt" in cli("tournament", "assign", cup, "mine.txt", "Misty").err
    assert "Red is Brock Pewter, not Misty Cerulean" in cli("tournament", "alias", cup, "Red", "Brock").err


def test_an_earlier_digest_says_that_a_purge_has_written_the_event_anew(cli, cup, with_log):
    digest = cli("verify").out.split()[-1]
    cli("purge", with_log, "--yes")
    told = cli("verify", "--digest", digest).out
    assert f"Purged since: {with_log}\n" in told and f"no longer vouches for it: tournament/{cup}" in told
