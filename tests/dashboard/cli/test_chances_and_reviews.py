"""`chances`, `reviews` and `puzzles`."""

from eventstore import events as e
from replay import Library
from tests.replay.advice.missed import file_missed_win
from tests.replay.review.scenes import race, table


def test_each_turn_has_the_chance_of_its_player(cli, home):
    with Library(home) as library:
        match = library.record(race((0, 5), (1, 0), (0, 1), winner=0).events)
    rows = cli("chances", match, "--json").rows
    assert [(row["turn"], row["player"]) for row in rows] == [(1, "Ann"), (2, "Bo"), (3, "Ann")]
    assert rows[1]["chance"] < 0.5 < rows[2]["chance"] < 1
    assert cli("show", match, "--step", rows[1]["step"], "--json").rows[0]["turn_player"] == "Bo"
    assert "Turn 1: Ann's chance rose" in cli("chances", match).out


def test_workers_review_only_what_has_no_review(cli, home):
    with Library(home) as library:
        first, second = (library.record(table(e.TurnStarted(1, seat)).events) for seat in (0, 1))
    assert "Reviewed 1 match, and 0 had" in cli("reviews", first).err
    result = cli("reviews", "--jobs", 2, "--json")
    assert "Reviewed 1 match, and 1 had" in result.err
    assert [(row["match"], row["player"]) for row in result.rows] == [
        (match, player) for match in (first, second) for player in ("Ann", "Bo")
    ]


def test_a_puzzle_is_listed_shown_marked_and_unmarked(cli, home, tmp_path):
    with Library(home) as library:
        match, turn = file_missed_win(library, reviewed=False)
    assert "1 match has no review yet" in cli("puzzles", "list").err
    assert [row["missed_wins"] for row in cli("reviews", "--json").rows] == [1, 0]
    (row,) = cli("puzzles", "list", "--json").rows
    assert (row["match"], row["turn"], row["wins"], row["solved"], row["opponent"]) == (match, turn, True, False, "Bo")
    (position := tmp_path / "puzzle.toml").write_text(cli("puzzles", "show", match, turn).out)
    assert cli("solve", "--json", position).rows[0]["wins"]
    assert "attached Basic Psychic" in cli("puzzles", "show", match, turn, "--line").out
    assert f"These do: {turn}." in cli("puzzles", "mark", match, turn + 1).err
    cli("puzzles", "mark", match, turn)
    assert cli("puzzles", "list", "--json").rows[0]["solved"]
    archive = cli("export", match, "--as", "events").out.encode()
    cli("puzzles", "mark", match, turn, "--unsolved")
    for place, solved in ((home, set()), (tmp_path / "other", {turn})):  # An older copy does not mark it again.
        cli("import", "-", stdin=archive, home=place)
        with Library(place) as library:
            assert library.entry(match).solved_turns == solved
    cli("me", match, "Bo")
    assert cli("puzzles", "list", "--json").rows == []
