import os
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.records import DeckNamed, NoteDeleted, SeatClaimed, TagsSet
from eventstore.values import DeckEntry
from replay import Library, cards, samples
from replay.boards.board import names
from replay.files import Upload, walk
from replay.home.decks import choose_deck, save_deck
from replay.importing import ImportOptions, import_files, import_text, reimport, settle
from replay.live.write import write_log
from replay.parallel import workers

LOG = (samples.FOLDER / "logs" / "4-brock.txt").read_text(encoding="utf-8")
OTHER = (samples.FOLDER / "logs" / "2-lorelei.txt").read_text(encoding="utf-8")
CUT = "\n".join(LOG.split("\n")[:60])
OPEN_ENDED = """\
Setup
Red chose heads for the opening coin flip.
Red won the coin toss.
Red decided to go first.
Red drew 7 cards for the opening hand.
- 7 drawn cards.
   • Bud, Bud, Pip, Sun Energy, A, B, C
Blue drew 7 cards for the opening hand.
- 7 drawn cards.
Red played Pip to the Active Spot.
Blue played Cub to the Active Spot.
Red's Turn
Red drew D.
Red played Bud to the Bench.
Red played Bud to the Bench.
Red attached Sun Energy to Bud on the Bench.
Red retreated Pip to the Bench.
Red's Bud is now in the Active Spot.
Red ended their turn.
"""


def add(library, text, **options):
    (match,) = import_text(library, text, options=ImportOptions(**options)).matches
    return match


def boards(match):
    return [board.as_dict() | {"line": None} for board in match.boards()]


def test_the_same_match_however_it_was_saved_is_stored_once(library):
    resaved = ("My best game\n\n" + LOG.replace("   •", "*") + "\nGood game!").replace("\n", "\r\n").encode("utf-16")
    rows = list(import_files(library, walk([Upload("a.txt", LOG.encode()), Upload("b.txt", resaved)])))
    assert [(row.file, row.status) for row in rows] == [("a.txt", "imported"), ("b.txt", "duplicate")]
    assert rows[0].matches == rows[1].matches == [entry.id for entry in library.entries()]


def test_a_file_that_is_no_log_is_refused_with_the_reason_and_the_batch_goes_on(library):
    uploads = [
        Upload("list.txt", b"Milk\nEggs"),
        Upload("photo.png", b"\x89PNG\0\0\0"),
        Upload("log.txt", LOG.encode()),
    ]
    rows = list(import_files(library, walk(uploads)))
    assert [row.status for row in rows] == ["refused", "refused", "imported"]
    assert "Setup" in rows[0].reason
    assert rows[1].reason


def test_small_files_share_a_workers_task_and_large_ones_do_not(library, monkeypatch):
    files = [Upload(f"{number}.txt", b"x" * size) for number, size in enumerate([9] * 17 + [2**20] * 2)]
    with ThreadPoolExecutor(1) as executor:
        sent, submit = [], executor.submit
        monkeypatch.setattr(executor, "submit", lambda work, chunk: sent.append(len(chunk[0])) or submit(work, chunk))
        rows = list(import_files(library, walk(files), executor=executor))
    assert sent == [16, 2, 1]
    assert [row.file for row in rows] == [file.name for file in files]


def test_a_file_of_several_logs_gives_several_matches(library):
    row = import_text(library, f"{LOG}\n\n{OTHER}")
    assert [library.entry(match).summary.players[0] for match in row.matches] == [
        library.entry(add(library, text)).summary.players[0] for text in (LOG, OTHER)
    ]
    assert len(library.entries()) == 2


def test_a_match_takes_its_files_time(library, tmp_path):
    path, date = tmp_path / "log.txt", datetime(2025, 3, 1, 12, tzinfo=UTC)
    path.write_text(LOG, encoding="utf-8")
    os.utime(path, (date.timestamp(), date.timestamp()))
    (row,) = import_files(library, walk([path]))
    assert library.entry(row.matches[0]).date == date


def test_an_unread_line_is_kept_and_counted(library):
    lines = LOG.split("\n")
    lines.insert(30, "The kettle boiled.")
    row = import_text(library, "\n".join(lines))
    assert row.unread_lines == [31]
    assert any(getattr(event, "text", "") == "The kettle boiled." for event in library.load(row.matches[0]).events)


def test_a_whole_log_supersedes_its_cut_one_and_takes_over_its_notes(library):
    cut = add(library, CUT)
    assert not library.entry(cut).summary.finished
    library.add_note(cut, 20, "Too greedy")
    library.annotate(cut, TagsSet(("league",)))
    whole = add(library, "A title\n\n" + LOG)
    (entry,) = library.entries()
    (note,) = entry.notes.values()
    assert (entry.id, entry.tags, note.text) == (whole, ("league",), "Too greedy")
    assert type(library.load(whole).events[library.load(whole).step_of(note)]) is type(library.load(cut).events[20])
    assert note.line == library.load(cut).events[20].line + 2


@pytest.mark.parametrize("lines", [14, 25, 60])
def test_a_cut_log_of_a_stored_match_is_a_duplicate(library, lines):
    whole = add(library, LOG)
    row = import_text(library, "\n".join(LOG.split("\n")[:lines]))
    assert (row.status, row.matches) == ("duplicate", [whole])


def test_a_cut_logs_notes_go_to_the_whole_log_that_is_stored_already(library, tmp_path):
    whole = add(library, "A title\n\n" + LOG)
    with Library(tmp_path / "other") as other:
        cut = add(other, CUT)
        other.add_note(cut, 20, "Too greedy")
        archive, line = other.export(cut).decode(), other.load(cut).events[20].line
    for _ in range(2):
        assert add(library, archive) == whole
        assert [(note.text, note.line) for note in library.entry(whole).notes.values()] == [("Too greedy", line + 2)]


def test_an_archive_revives_no_deleted_note_and_loses_no_rewritten_one(library):
    match = add(library, LOG)
    gone, changed = library.add_note(match, 1, "gone"), library.add_note(match, 2, "first")
    archive = library.export(match).decode()
    library.annotate(match, NoteDeleted(gone), replace(library.entry(match).notes[changed], text="here"))
    add(library, archive.replace('"text":"first"', '"text":"there"'))
    assert sorted(note.text for note in library.entry(match).notes.values()) == ["here", "there"]


def test_an_organisers_copy_does_not_take_a_match_from_its_player(library, tmp_path):
    match = add(library, LOG)
    with Library(tmp_path / "organiser") as organiser:
        organiser.annotate(add(organiser, LOG), SeatClaimed(None))
        add(library, organiser.export(match).decode())
    assert library.entry(match).me == library.entry(match).summary.viewpoint is not None


def test_each_longer_cut_of_a_log_supersedes_the_one_before(library):
    for lines in (14, 16, 25, 60, None):
        longest = add(library, "\n".join(LOG.split("\n")[:lines]))
        assert [entry.id for entry in library.entries()] == [longest]


def test_a_log_is_not_compared_with_every_other_game_of_its_two_players(library, monkeypatch):
    hand = next(line for line in LOG.split("\n") if "•" in line)
    first_card = hand.strip(" •").split(",")[0]
    games = [CUT.replace(hand, hand.replace(first_card, f"Card {number}", 1)) for number in range(4)]
    compared = []
    monkeypatch.setattr(library, "source", compared.append)
    assert len({add(library, game) for game in games}) == 4
    assert compared == []


def test_two_players_logs_of_one_game_are_linked_and_count_once(library):
    mine = add(library, LOG)
    theirs = add(library, write_log(library.load(mine), 1 - library.entry(mine).me))
    add(library, OTHER)
    assert (library.entry(mine).twin.match, library.entry(theirs).twin.match) == (theirs, mine)
    assert sum(map(library.counts, library.entries())) == 2
    library.remove([mine])
    assert library.counts(library.entry(theirs))


def test_an_exported_match_has_the_same_id_boards_and_notes_in_a_new_home(library, tmp_path):
    match = add(library, LOG)
    library.add_note(match, 12, "Here")
    with Library(tmp_path / "other") as other:
        assert add(other, library.export(match).decode()) == match
        assert boards(other.load(match)) == boards(library.load(match))
        assert other.export(match) == library.export(match)


@pytest.mark.parametrize("on_workers", [False, True])
def test_a_match_stored_with_no_card_facts_gains_them_and_keeps_its_id_and_notes(library, on_workers):
    match = add(library, LOG, catalogue=cards.Catalogue.empty())
    assert not library.load(match).board(30).sides[0].active.hp
    library.add_note(match, 40, "Here")
    line = library.load(match).events[40].line
    with workers(2 if on_workers else 1) as executor:
        assert [(row.status, row.matches) for row in reimport(library, executor)] == [("imported", [match])]
    assert [row.status for row in reimport(library)] == ["duplicate"]
    loaded, (note,) = library.load(match), library.entry(match).notes.values()
    assert loaded.board(30).sides[0].active.hp
    assert loaded.events[loaded.step_of(note)].line == line


def test_a_reimport_never_strips_card_facts_that_the_home_lacks(library, synced_elsewhere):
    match = add(library, LOG.replace("Dreepy", "Mossling"), catalogue=synced_elsewhere)
    before = boards(library.load(match))
    assert {row.status for row in reimport(library)} == {"duplicate"}
    assert boards(library.load(match)) == before


def test_me_names_the_users_seat_even_on_a_second_import(library):
    match = add(library, LOG)
    assert library.entry(match).summary.players[library.entry(match).me] == "Red"
    add(library, LOG, me="brock")
    assert library.entry(match).summary.players[library.entry(match).me] == "Brock"
    assert "Nobody" in import_text(library, LOG, options=ImportOptions(me="Nobody")).reason


def test_new_imports_take_the_current_deck_unless_another_is_given(library):
    save_deck(library, "Ghosts", [DeckEntry(4, "Dreepy")])
    choose_deck(library, "Ghosts")
    usual, given = add(library, LOG), add(library, OTHER, deck=DeckNamed(0, "Fire"))
    decks = [library.entry(match).decks[library.entry(match).me] for match in (usual, given)]
    assert [(deck.name, deck.version) for deck in decks] == [("Ghosts", 1), ("Fire", 0)]


def test_an_auto_savers_footer_gives_the_date_the_deck_and_the_format(library):
    seal = '{"v":2,"endedUtc":"2026-01-02T03:04:05Z","deck":"Sealed","format":"BuildAndBattle"}'
    match = add(
        library, f"{OPEN_ENDED}\n-----BEGIN PTCGL-ABL SEAL v2-----\n{seal}\nc2ln\n-----END PTCGL-ABL SEAL v2-----"
    )
    entry, red = library.entry(match), library.load(match).board().side("Red")
    assert (entry.date, entry.decks[0].name) == (datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC), "Sealed")
    assert (red.prizes.count, red.deck.count) == (4, 28)
    assert "SEAL" not in library.source(match).text


@pytest.mark.parametrize(("other", "attached"), [(False, ["Sun Energy"]), (True, [])])
def test_a_reviewer_settles_an_uncertain_pokemon_and_a_reimport_keeps_to_it(library, other, attached):
    match = add(library, OPEN_ENDED)
    active = library.load(match).board().side("Red").active
    assert not active.certain
    settle(library, match, -1, active.id, other=other)
    assert [row.status for row in reimport(library)] == ["duplicate"]
    active = library.load(match).board().side("Red").active
    assert (active.certain, names(active.attached)) == (True, attached)
    with pytest.raises(InputError, match="uncertain"):
        settle(library, match, -1, active.id)


def test_a_log_too_short_to_import_is_reported_beside_the_others(library):
    row = import_text(library, "Round 1\n" + "\n".join(OPEN_ENDED.split("\n")[:5]) + "\n" + LOG)
    assert (row.status, len(row.matches)) == ("imported", 1)
    assert "line 2 stops before its second opening hand" in row.reason
