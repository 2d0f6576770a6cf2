"""`find`, `notes`, `tag`, `date`, `review`, `odds` and `export --as html`."""

import pytest


@pytest.fixture
def match(cli):
    """The sample in which Red came back from 3 Prizes behind."""
    cli("demo", "--no-dashboard", "--simulated", 0)
    (found,) = cli("find", "--position", "behind by 3 Prizes and won", "--json").rows
    return found


def test_a_position_is_found_at_a_step_that_shows_it(cli, match):
    (board,) = cli("show", match["match"], "--step", match["step"], "--json").rows
    prizes = {player: side["prizes"]["count"] for player, side in board["players"].items()}
    assert (match["player"], match["result"]) == ("Red", "won")
    assert prizes.pop("Red") - prizes.popitem()[1] >= 3
    assert "comeback" in [row["kind"] for row in cli("review", match["match"], "--json").rows]


def test_a_match_is_found_by_the_tags_and_date_given_to_it(cli, match):
    assert cli("tag", match["match"], "cup", " Cup", "[red]top 8").out == "cup, [red]top 8\n"
    assert cli("tag", match["match"], "CUP", "--remove").out == "[red]top 8\n"
    cli("date", match["match"], "2021-03-14")
    for query in (["--tag", "[red]top 8"], ["top"], ["--until", "2021-03-14"]):
        assert [row["match"] for row in cli("find", *query, "--json").rows] == [match["match"]]


def test_notes_are_written_listed_by_step_and_deleted(cli, match):
    late = cli("notes", "add", match["match"], "too slow", "--step", 40).out.strip()
    cli("notes", "add", match["match"], "--step", 12)
    listed = cli("notes", "list", match["match"], "--json").rows
    assert [(row["step"], row["text"]) for row in listed] == [(12, ""), (40, "too slow")]
    cli("notes", "delete", match["match"], late)
    assert cli("notes", "list", match["match"], "--json").rows == listed[:1]


def test_the_chances_of_the_next_card_add_up_to_one(cli, match):
    rows = cli("odds", match["match"], "--step", 60, "--json").rows
    assert sum(row["chance"] for row in rows) == pytest.approx(1)


def test_another_decks_list_gives_no_odds_until_the_right_one_is_named(cli, log, decklist):
    cli("decks", "add", "Played", decklist)
    cli("decks", "add", "Other", decklist.with_name("Dragapult.txt"), "--use")
    (match,) = cli("import", "--json", log).rows[0]["matches"]
    assert cli("list", "--json").rows[0]["deck"] is None
    cli("decks", "assign", match)
    refused = cli("odds", match, "--step", 30)
    assert (refused.status, refused.out) == (2, "")
    assert "the decklist lacks" in refused.err and f"prizelog decks assign {match} DECK" in refused.err
    cli("decks", "assign", match, "Played")
    given = cli("odds", match, "--step", 30, "--json")
    assert given.rows and not given.err


def test_a_list_that_is_a_card_off_gives_odds_with_a_warning(cli, log, decklist):
    cli("decks", "add", "Mine", "-", "--use", stdin=decklist.read_bytes() + b"\n1 Potion\n")
    (match,) = cli("import", "--json", log).rows[0]["matches"]
    result = cli("odds", match, "--json")
    assert result.status == 0 and result.rows and "Warning: The odds may be off" in result.err


def test_what_cannot_be_read_is_wrong_usage_and_is_named(cli, match):
    for arguments, cause in (
        (["find", "--position", "bricked"], "'bricked'"),
        (["date", match["match"], "last Friday"], "'last Friday'"),
        (["notes", "delete", match["match"], "abc"], "'abc'"),
        (["notes", "add", match["match"], "x", "--step", 9999], "no step 9999"),
        (["odds", match["match"], "--player", "Lorelei"], "Lorelei's decklist"),
    ):
        result = cli(*arguments)
        assert result.status == 2 and cause in result.err


def test_a_page_is_exported_with_its_notes_and_with_or_without_names(cli, match, tmp_path):
    cli("notes", "add", match["match"], "Lorelei stalled")
    assert "Lorelei stalled" in cli("export", match["match"], "--as", "html").out
    cli("export", match["match"], "--as", "html", "--no-names", "--out", tmp_path)
    page = (tmp_path / f"{match['match']}.html").read_text(encoding="utf-8")
    assert "Player 1 stalled" in page and "Lorelei" not in page
    assert cli("export", match["match"], "--as", "events", "--no-names").status == 2
