"""Logs, scoresheets and decklists against the results. The logs are the samples', in which Red plays everyone."""

import csv
import io
import re
from unittest import mock

import pytest

from eventstore.errors import InputError
from replay.files import Upload
from replay.files.sheets.writing import write_csv
from replay.home.decks import choose_deck, save_deck
from replay.importing import import_text
from replay.live.write import write_log
from replay.samples import FOLDER
from replay.tournament import (
    assign_decklist,
    audit,
    change_settings,
    decks_of,
    give_alias,
    hand_in,
    history,
    load_tournament,
    place_log,
    round_scoresheet,
    seat_logs,
    set_log_aside,
    undo_change,
)
from tests.replay.follow.conftest import LOG

DECKLIST = (FOLDER / "decks" / "Charizard.txt").read_text(encoding="utf-8")
WIN = (FOLDER / "logs" / "3-surge.txt").read_text(encoding="utf-8")  # Red beats Surge
BROCK = [(FOLDER / "logs" / name).read_text(encoding="utf-8") for name in ("4-brock.txt", "7-brock.txt")]


class Event:
    def __init__(self, library, imported):
        self.library, self._imported = library, imported

    def results(self, *rows):
        self._imported("\n".join(["Round,Table,Player 1,Player 2,Winner", *rows]), event="Cup")
        return self

    def add(self, files):
        uploads = [Upload(name, text.encode() if isinstance(text, str) else text) for name, text in files.items()]
        return hand_in(self.library, "cup", uploads)

    @property
    def now(self):
        return load_tournament(self.library, "cup")

    @property
    def seating(self):
        return seat_logs(self.library, self.now)

    @property
    def files(self):
        return {key[0]: [game.logs[0].log.file for game in games] for key, games in self.seating.games.items()}

    @property
    def problems(self):
        return [problem.kind for problem in audit(self.library, self.now)]


@pytest.fixture
def event(library, imported):
    return Event(library, imported)


def test_a_log_finds_its_table_and_takes_the_events_tag_and_decks(library, event):
    event.results("1,1,Surge,RED,2").add({"a.txt": WIN, "Red - Fire.txt": DECKLIST})
    (entry,) = library.entries()
    assert (event.files, event.problems, entry.tags) == ({1: ["a.txt"]}, [], ("tournament:cup",))
    assert {entry.summary.players[seat]: deck.name for seat, deck in entry.decks.items()} == {"Red": "Fire"}


def test_the_audit_reports_a_card_that_did_more_than_it_says(library, event):
    event.results("1,1,Red,Blue,1").add({"a.txt": LOG.replace("Blue drew 3 cards", "Blue drew 4 cards")})
    (problem,) = audit(library, event.now)
    assert (problem.kind, "Flip the Script allows 3" in problem.message) == ("referee", True)


def test_handing_in_the_same_pile_again_changes_nothing(library, event):
    pile = {"a.txt": WIN, "Red.txt": DECKLIST, "names.csv": "Name,Screen name\nSurge,Sparky"}
    assert sorted(file.kind for file in event.results("1,1,Surge,Red,2").add(pile)) == ["aliases", "decklist", "log"]
    position = library.store.position()
    event.add(pile)
    assert library.store.position() == position


def test_someone_elses_log_does_not_take_the_organisers_current_deck(library, event):
    choose_deck(library, save_deck(library, "Mine", ()).name)
    event.results("1,1,Surge,Red,2").add({"a.txt": WIN})
    assert "Mine" not in [deck.name for deck in library.entries()[0].decks.values()]


def test_a_handed_in_log_is_not_the_organisers_own_game_unless_it_was_before(library, event):
    (own,) = import_text(library, BROCK[0]).matches
    event.results("1,1,Surge,Red,2", "2,1,Brock,Red,").add({"a.txt": WIN, "b.txt": BROCK[0]})
    assert [entry.id for entry in library.entries() if entry.me is not None] == [own]


def test_an_alias_or_a_later_round_settles_a_log_that_had_no_table(library, event):
    event.results("1,1,Surge,Ash Pallet,2").add({"a.txt": WIN, "b.txt": BROCK[0]})
    assert (event.problems, library.entries()[0].tags) == (["no-table", "no-table", "no-log"], ())
    give_alias(library, "cup", "red", "Ash")
    assert event.files == {1: ["a.txt"]}
    event.results("2,1,Brock,Ash Pallet,")
    assert (event.files, event.problems) == ({1: ["a.txt"], 2: ["b.txt"]}, [])


def test_placing_a_log_teaches_the_unknown_name(library, event):
    event.results("1,1,Surge,Ash,2", "2,1,Brock,Ash,").add({"a.txt": WIN, "b.txt": BROCK[0]})
    stray = event.seating.strays[0]
    assert (stray.reason, [table.round for table in stray.candidates]) == ("No player goes by Red.", [1])
    place_log(library, "cup", stray.log.entry.id, 1, "1")
    assert event.files == {1: ["a.txt"], 2: ["b.txt"]}


def test_a_rematch_is_settled_by_the_files_name_or_by_the_organiser(library, event):
    event.results("1,1,Red,Brock,", "2,1,Brock,Red,").add({"R2/a.txt": BROCK[0], "b.txt": BROCK[1]})
    (stray,) = event.seating.strays
    assert (event.files, [table.round for table in stray.candidates]) == ({2: ["R2/a.txt"]}, [1, 2])
    set_log_aside(library, "cup", stray.log.entry.id)
    assert event.problems == []
    place_log(library, "cup", stray.log.entry.id, 1, "Brock")
    assert event.files == {2: ["R2/a.txt"], 1: ["b.txt"]}


def test_a_matchs_games_are_in_the_order_of_their_names_numbers(event):
    event.results("1,1,Red,Brock,").add({"game 10.txt": BROCK[0], "game 9.txt": BROCK[1]})
    assert event.files == {1: ["game 9.txt", "game 10.txt"]}


def test_both_players_logs_count_once_and_only_a_copy_is_handed_in_twice(library, event):
    event.results("1,1,Surge,Red,2").add({"red.txt": WIN})
    match = library.load(library.entries()[0].id)
    event.add({"surge.txt": write_log(match, 1 - match.header.viewpoint)})
    assert (len(library.entries()), event.files, event.problems) == (2, {1: ["red.txt"]}, [])
    event.add({"again.txt": WIN.replace("\n", "\r\n")})
    assert (event.files, event.problems) == ({1: ["red.txt"]}, ["handed-in-twice"])


@pytest.mark.parametrize(
    ("result", "best_of", "problems"),
    [
        ("Red", 0, []),
        ("", 0, []),
        ("Surge", 0, ["wrong-result"]),
        ("tie", 1, ["wrong-result"]),
        ("double loss", 0, ["wrong-result"]),
        ("Surge", 3, ["no-log"]),
        ("2-1", 0, ["no-log"]),
        ("2-0", 0, ["wrong-result"]),
    ],
)
def test_a_result_is_contradicted_only_if_no_missing_game_could_explain_it(library, event, result, best_of, problems):
    event.results(f"1,1,Surge,Red,{result}").add({"a.txt": WIN})
    change_settings(library, "cup", best_of=best_of)
    assert event.problems == problems


def test_a_log_that_is_cut_short_contradicts_nothing_and_gives_way_to_the_whole_one(event):
    event.results("1,1,Surge,Red,1").add({"part.txt": WIN[: WIN.rindex("\n\n", 0, len(WIN) // 2)]})
    assert event.problems == []
    event.add({"whole.txt": WIN})
    assert (event.files, event.problems) == ({1: ["whole.txt"]}, ["wrong-result"])


def typed_in(event, *winners):
    """Hand in round 1's scoresheet, with these winners written in from the top."""
    event.results("1,1,Ann,Bo,Ann", "1,2,Cy,Di,Cy", "1,3,Ed,Flo,Ed", "2,1,Bo,Ann,Bo")
    header, *rows = csv.reader(io.StringIO(round_scoresheet(event.now, 1, ".csv").decode("utf-8-sig")))
    for row, winner in zip(rows, winners, strict=True):
        row[header.index("Winner")] = winner
    (received,) = event.add({"typed.csv": write_csv([header, *rows])})
    return received


def test_a_paper_event_expects_no_logs_and_its_scoresheets_are_checked(library, event):
    assert typed_in(event, "Ann", "", "Flo").kind == "log"
    (problem,) = audit(library, event.now)
    assert (problem.kind, problem.pairing.where) == ("wrong-result", "Round 1, table 3")
    assert "the scoresheet shows Flo winning" in problem.message


def test_the_organiser_is_no_player_of_a_rounds_scoresheet(library, event):
    typed_in(event, "Ann", "", "Flo")
    assert {entry.me for entry in library.entries()} == {None}


def test_a_mistake_in_a_rounds_scoresheet_keeps_its_row_number_past_untouched_tables(event):
    assert typed_in(event, "Ann", "", "Nobody").remark.startswith("Row 4")


def test_a_card_beyond_the_list_is_found_at_the_step_that_shows_it(library, event):
    event.results("1,1,Surge,Red,2").add({"a.txt": WIN, "red.txt": DECKLIST.replace("Charmander ASC 20", "Cyndaquil")})
    (problem,) = audit(library, event.now)
    assert (problem.kind, problem.player) == ("not-in-list", "red")
    assert "Charmander" in repr(library.load(problem.match).events[problem.step])
    event.add({"red v2.txt": re.sub(r"\d Charmander", "1 Charmander", DECKLIST)})
    assert event.problems == ["too-many-copies", "illegal-list"]


@pytest.mark.parametrize(
    ("file", "owner"),
    [
        ("ASH_KETCHUM.txt", "ash-ketchum"),
        ("Ketchum, Ash (final).txt", "ash-ketchum"),
        ("decklist-ashketchum-v2.txt", "ash-ketchum"),
        ("Ash Ketchum/deck.txt", "ash-ketchum"),
        ("Ash.txt", "ash"),
        ("Flash.txt", None),
        ("Ash Ketchum for Erika.txt", None),
    ],
)
def test_a_decklist_goes_to_the_one_player_whom_its_file_names(event, file, owner):
    event.results("1,1,Ash Ketchum,Ash,", "1,2,Érika,Bye,").add({file: DECKLIST})
    decks, strays = decks_of(event.now)
    assert (list(decks), len(strays)) == (([owner], 0) if owner else ([], 1))


def test_the_organiser_says_whose_a_decklist_is(library, event):
    event.results("1,1,Ann,Bo,").add({"lists/deck.txt": DECKLIST})
    assert event.problems == ["no-player"]
    with pytest.raises(InputError, match="has not been handed in"):
        assign_decklist(library, "cup", "other.txt", "Bo")
    assign_decklist(library, "cup", "deck.txt", "Bo")
    assert (event.problems, decks_of(event.now)[0]["bo"].name) == ([], "Mega Charizard X")


def test_what_is_none_of_these_is_refused_and_stops_nothing(event):
    received = event.results("1,1,Surge,Red,2").add({"notes.txt": "2 judges came late", "a.txt": WIN})
    assert [(file.file, file.kind) for file in received] == [("notes.txt", "refused"), ("a.txt", "log")]


def test_every_real_decklist_is_taken_for_one_and_no_real_log_is(shared, event):
    event.results("1,1,Ann,Bo,")
    assert {file.kind for file in hand_in(event.library, "cup", [shared / "tournaments" / "decklists"])} == {"decklist"}
    logs = sorted((shared / "live" / "logs").iterdir())[::12]
    assert {file.kind for file in hand_in(event.library, "cup", logs)} == {"log"}


OTHER_LIST = DECKLIST.replace("Charmander", "Cyndaquil")


def lists(event):
    return {player: deck.file for player, deck in decks_of(event.now)[0].items()}


def test_a_second_decklist_txt_is_kept_beside_the_one_that_was_given_to_a_player(library, event):
    event.results("1,1,Ann,Bo,").add({"decklist.txt": DECKLIST})
    assign_decklist(library, "cup", "decklist.txt", "Ann")
    assert "kept as decklist (2nd).txt" in event.add({"decklist.txt": OTHER_LIST})[0].remark
    assign_decklist(library, "cup", "decklist (2nd).txt", "Bo")
    position = library.store.position()
    assert "here already, as Ann's" in event.add({"decklist.txt": DECKLIST})[0].remark
    event.add({"decklist.txt": OTHER_LIST})
    assert (lists(event), library.store.position()) == ({"ann": "decklist.txt", "bo": "decklist (2nd).txt"}, position)


def test_an_earlier_list_counts_again_once_it_is_handed_in_or_assigned_again(library, event):
    event.results("1,1,Ann,Bo,")
    first, _ = event.add(pile := {"Ann.txt": DECKLIST, "Ann v2.txt": OTHER_LIST})
    assert "does not count, since Ann's list Ann v2.txt came after it" in first.remark
    position = library.store.position()
    event.add(pile)
    assert library.store.position() == position
    event.add({"Ann.txt": DECKLIST})
    assert lists(event) == {"ann": "Ann.txt"}
    assign_decklist(library, "cup", "Ann v2.txt", "Ann")
    assert lists(event) == {"ann": "Ann v2.txt"}


def test_a_list_that_was_set_aside_says_so_and_a_new_one_of_its_name_counts(library, event):
    event.results("1,1,Ann,Bo,").add({"Ann.txt": DECKLIST})
    assign_decklist(library, "cup", "Ann.txt", "")
    assert ("set aside" in event.add({"Ann.txt": DECKLIST})[0].remark, lists(event)) == (True, {})
    event.add({"Ann.txt": OTHER_LIST})
    assert lists(event) == {"ann": "Ann.txt"}


@pytest.mark.parametrize(("at", "stored"), [("record", 0), ("save", 2)])
def test_an_interrupted_hand_in_leaves_no_log_as_the_organisers_own_and_can_be_finished(library, event, at, stored):
    choose_deck(library, save_deck(library, "Mine", ()).name)
    event.results("1,1,Surge,Red,2", "2,1,Brock,Red,")
    pile = {"a.txt": WIN, "b.txt": BROCK[0]}
    with (
        pytest.raises(KeyboardInterrupt),
        mock.patch(f"replay.tournament.handing_in.{at}", side_effect=KeyboardInterrupt),
    ):
        event.add(pile)
    assert [entry.me for entry in library.entries()] == [None] * stored
    event.add(pile)
    assert (event.files, event.problems) == ({1: ["a.txt"], 2: ["b.txt"]}, [])
    assert [(entry.me, entry.tags) for entry in library.entries()] == [(None, ("tournament:cup",))] * 2
    assert "Mine" not in [deck.name for entry in library.entries() for deck in entry.decks.values()]


def test_moving_a_log_puts_right_the_alias_that_placing_it_taught(library, event):
    event.results("1,1,Red,Ann,", "2,1,Red,Bo,").add({"a.txt": WIN})
    (match,) = library.ids()
    place_log(library, "cup", match, 1, "1")
    place_log(library, "cup", match, 2, "1")
    assert (event.files, event.now.aliases) == ({2: ["a.txt"]}, {"Surge": "bo"})


def test_undoing_a_hand_in_takes_its_logs_off_their_tables_and_history_tells_of_both(library, event):
    event.results("1,1,Surge,Red,2").add({"a.txt": WIN, "Red.txt": DECKLIST, "n.csv": "Name,Alias\nSurge,Sparky"})
    undo_change(library, "cup")
    assert (event.files, lists(event), event.now.aliases, library.entries()[0].tags) == ({}, {}, {}, ())
    told = [change.what for change in history(library, event.now)]
    assert told[1:4] == [
        "Handed in 1 log or scoresheet game, 1 decklist and 1 alias",
        "Aliases given: Sparky is Surge",
        "Undid change 2",
    ]


def test_a_respelt_player_keeps_their_logs_and_list(event):
    event.results("1,1,Surge,Red,2").add({"a.txt": WIN, "Red.txt": DECKLIST})
    event.results("1,1,Surge,Red Pallet,2")
    assert (event.files, lists(event)) == ({1: ["a.txt"]}, {"red-pallet": "Red.txt"})
