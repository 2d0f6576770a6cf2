import gzip
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from eventstore.errors import InputError, StoreError
from eventstore.values import TypeEffect
from replay.cards import Catalogue, load
from replay.cards.names import prize_value


def ids(printings):
    return [printing.id for printing in printings]


def test_a_new_home_has_added_no_cards_and_an_empty_catalogue_knows_none(tmp_path):
    new, empty = Catalogue.open(tmp_path), Catalogue.empty()
    assert (bool(new), new.knows_cards, new.printings("Mossling")) == (False, True, ())
    assert (bool(empty), empty.knows_cards, empty.by_live_id("sv5_10")) == (False, False, None)


@pytest.mark.parametrize(("name", "language"), [("Mossling", "en"), ("Moosling", "de"), ("Musguito", "es_la")])
def test_a_name_gives_every_printing_newest_first_even_untranslated_ones(catalogue, name, language):
    assert ids(catalogue.printings(name, language)) == ["sv09-012", "sv08.5-011", "sv05-010", "xy1-1"]


@pytest.mark.parametrize(
    ("name", "language", "identity"),
    [
        ("Warden's Call", "en", "Warden's Call"),
        ("Ruf der Wärterin (Prof. Ida)", "de", "Warden's Call"),
        ("ruf der wa\u0308rterin", "de", "Warden's Call"),
        ("Farnox-V", "de", "Fernox V"),
        ("Fernox ex", "en", "Fernox ex"),
        ("Fernox-EX", "en", "Fernox-EX"),
        ("Fernox {*}", "en", "Fernox ◇"),
        ("Energía Psíquica Sonora", "es", "Humming Psychic Energy"),
        ("Humming {P} Energy", "en", "Humming Psychic Energy"),
        ("Basis-Feuer-Energie", "de", "Basic Fire Energy"),
        ("Énergie Feu de base", "fr", "Basic Fire Energy"),
        ("Energia base Oscurità", "it", "Basic Darkness Energy"),
        ("Darkness Energy", "en", "Basic Darkness Energy"),
        ("Nevadito", "es_la", "Snowling"),
    ],
)
def test_every_spelling_finds_its_card_and_no_other(catalogue, name, language, identity):
    assert {printing.identity for printing in catalogue.printings(name, language)} == {identity}


@pytest.mark.parametrize(
    ("live_id", "card_id"),
    [
        ("sv5_10", "sv05-010"),
        ("sv8-5_11_ph2", "sv08.5-011"),
        ("rsv10-5_13", "sv10.5w-013"),
        ("swshbsp_281", "swshp-SWSH281"),
        ("me9-5_14", "me09.5-014"),
    ],
)
def test_live_ids_resolve_even_in_sets_newer_than_the_table(catalogue, live_id, card_id):
    assert catalogue.by_live_id(live_id).id == card_id


def test_a_missing_weakness_is_unknown_except_on_a_recent_dragon(catalogue):
    known = [(found.weaknesses, found.resistances) for found in map(catalogue.by_id, ("swsh11-5", "sv06-130", "xy1-1"))]
    assert known == [(None, None), ((), ()), ((TypeEffect("fire", "x2"),), ())]


def test_slips_in_an_energy_record_are_mended(catalogue):
    energy = catalogue.by_id("me03-088")
    assert (energy.kind, energy.hp, energy.mark) == ("special_energy", None, "J")


@pytest.mark.parametrize(
    ("prizes", "names"),
    [
        (3, ["Mega Absol ex", "Mew VMAX", "Zacian V-UNION", "Pikachu & Zekrom-GX"]),
        (2, ["Mew ex", "M Absol-EX", "Meganium ex", "Lugia VSTAR", "Rotom V", "Entei & Raikou LEGEND"]),
        (1, ["Toxapex", "Radiant Greninja", "Lugia LEGEND", "Ditto ◇"]),
    ],
)
def test_the_name_gives_the_prize_value(prizes, names):
    assert {prize_value(name) for name in names} == {prizes}


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: gzip.compress("\n".join(lines).encode()),
        lambda lines: "\r\n\r\n".join(lines).encode("utf-8-sig"),
        lambda lines: "\r".join(lines).encode("utf-16"),
        lambda lines: "\n".join(lines + lines).encode(),
    ],
)
def test_a_card_file_loads_however_it_was_saved(card_lines, tmp_path, save):
    (tmp_path / "cards").write_bytes(save(card_lines))
    loaded = load(tmp_path / "a home #1 ü%20", tmp_path / "cards")
    assert (len(loaded), ids(loaded.printings("Ruf der Wärterin", "de"))) == (len(card_lines), ["sv02-172"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n\n{oops", "line 3"),
        (b'{"id": "a-1"}', "line 1.*localId"),
        (b" \n", "no cards"),
        (gzip.compress(b"{}" * 50, mtime=0)[:-9], "incomplete gzip"),
        (b"%PDF-1.4", "PDF"),
        (None, "cannot be read"),
    ],
)
def test_a_bad_file_is_named_and_leaves_the_old_catalogue(card_file, tmp_path, content, cause):
    size = len(load(tmp_path, card_file))
    if content:
        (tmp_path / "bad").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load(tmp_path, tmp_path / "bad")
    assert len(Catalogue.open(tmp_path)) == size


def test_a_home_that_cannot_be_written_is_a_store_error(card_file):
    with pytest.raises(StoreError, match="cannot be written"):
        load(card_file, card_file)


def test_loading_replaces_a_catalogue_that_is_in_use(card_file, card_lines, tmp_path):
    assert load(tmp_path / "home", card_file).printings("Mossling")
    (tmp_path / "one").write_text(card_lines[0], encoding="utf-8")
    load(tmp_path / "home", tmp_path / "one")
    reopened = Catalogue.open(tmp_path / "home")
    assert (len(reopened), reopened.printings("Mossling")) == (1, ())
    assert [file.name for file in (tmp_path / "home").iterdir()] == ["cards.sqlite"]


def test_a_file_can_be_added_to_the_catalogue_and_its_own_cards_win(card_file, card_lines, tmp_path):
    load(tmp_path, card_file)
    newer = card_lines[2].replace('"hp": 40', '"hp": 50'), card_lines[2].replace("xy1", "30th")
    (tmp_path / "newer").write_text("\n".join(newer), encoding="utf-8")
    added = load(tmp_path, tmp_path / "newer", add=True)
    assert (len(added), added.by_id("xy1-1").hp) == (len(card_lines) + 1, 50)
    assert ids(added.by_number("30C", "1"))[:1] == ids(added.printings("Moosling", "de"))[:1] == ["30th-1"]
    assert added.by_live_id("sv6_130").identity == "Fernox ex"


def test_a_code_that_was_added_since_the_file_was_written_finds_its_cards(card_file, tmp_path):
    load(tmp_path, card_file)
    with closing(sqlite3.connect(tmp_path / "cards.sqlite")) as database, database:
        database.execute("DELETE FROM keys WHERE key LIKE '%code %'")
    assert ids(Catalogue.open(tmp_path).by_number("TWM", "130")) == ["sv06-130"]


def test_a_damaged_or_foreign_file_gives_an_empty_catalogue_that_says_why(tmp_path):
    with closing(sqlite3.connect(tmp_path / "cards.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "another version" in Catalogue.open(tmp_path).problem
    (tmp_path / "cards.sqlite").write_bytes(b"not a database" * 20)
    assert not Catalogue.open(tmp_path) and "cannot be read" in Catalogue.open(tmp_path).problem


def test_threads_and_pickled_copies_find_the_same_printings(card_file, tmp_path):
    fresh = load(tmp_path, card_file)
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(fresh.printings, ["Mossling"] * 16))
    assert [ids(each) for each in found] == [ids(pickle.loads(pickle.dumps(fresh)).printings("Mossling"))]


def test_a_run_of_look_ups_opens_the_file_once_and_closes_it(card_file, tmp_path, monkeypatch):
    fresh, opened, connect = load(tmp_path, card_file), [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *given, **more: opened.append(connect(*given, **more)) or opened[-1])
    with fresh.kept_open():
        assert fresh.printings("Mossling") and not fresh.printings("Nobody")
    (database,) = opened
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        database.execute("SELECT 1")
