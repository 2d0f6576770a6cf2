import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Catalogue, DeckCard, count_cards, format_decklist, parse_decklist, problems, read_decklist

LIST = """\
Pokémon: 2
4 Mossling TEF 10
2 Fernox ex TWM 130

Trainer: 1
4 Warden's Call PAL 172

Energy: 1
50 Basic {R} Energy SVE 2

Total Cards: 60
"""


def entries(*lines):
    return parse_decklist("\n".join(lines)).entries


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("4 Mossling TEF 10 PH", (4, "Mossling", "TEF", "10")),
        ("* 1 Fernox-EX  XY126", (1, "Fernox-EX", "", "XY126")),
        ("4 N PR-BLW BW100", (4, "N", "PR-BLW", "BW100")),
        ("3 Basic {P} Energy Energy 13", (3, "Basic {P} Energy", "Energy", "13")),
        ("7 Fire Energy 2", (7, "Fire Energy", "", "2")),
        ("3 Pokégear 3.0", (3, "Pokégear 3.0")),
        ("1 Fernox VSTAR 12", (1, "Fernox VSTAR", "", "12")),
        ("1 Fernox {*} LOT 3", (1, "Fernox {*}", "LOT", "3")),
        ("4 Fernox ex ex14-97", (4, "Fernox ex", "ex14", "97")),
        ("2 Futureling ZZZ 14", (2, "Futureling", "ZZZ", "14")),
        ("4x mossling tef 10", (4, "mossling", "TEF", "10")),
        ("Mossling x4", (4, "Mossling")),
        ("4 Mossling (TEF-10)", (4, "Mossling", "TEF", "10")),
        ("4 Mossling TEF 10 maybe cut one", (4, "Mossling", "TEF", "10")),
        ("4 Mossling // the best", (4, "Mossling")),
        ("4 Fernox Ball 30C 128", (4, "Fernox Ball", "30C", "128")),
        ("4 fernox ball 30c 128", (4, "fernox ball", "30C", "128")),
        ("4 Fernox Ball 30c", (4, "Fernox Ball", "30C")),
        ("4 Fernox Ball (30C-128)", (4, "Fernox Ball", "30C", "128")),
        ("4 Fernox Ball 30C 128 or three", (4, "Fernox Ball", "30C", "128")),
        ("4 Fernox Ball 35TH 1", (4, "Fernox Ball", "35TH", "1")),
        ("4 Fernox Ball 30th-c-12", (4, "Fernox Ball", "30th-c", "12")),
        ("1 Showling CRZ:GG 25", (1, "Showling", "CRZ-GG", "25")),
        ("1 Unown UF A", (1, "Unown", "UF", "A")),
        ("1 Unown UF ?", (1, "Unown", "UF", "?")),
        ("1 Unown exu-A", (1, "Unown", "exu", "A")),
        ("1 Unown G", (1, "Unown G")),
        ("1 Alph Lithograph TM FOUR", (1, "Alph Lithograph", "TM", "FOUR")),
        ("4 me5-5c_10", (4, "", "", "", "me5-5c_10")),
        ("4 sv5_10_ph", (4, "", "", "", "sv5_10_ph")),
    ],
)
def test_a_card_line_is_read_from_the_right(line, entry):
    assert entries(line) == (DeckEntry(*entry),)


@pytest.mark.parametrize(
    "saved",
    [
        LIST.replace("\n", "\r\n").encode("utf-16"),
        LIST.replace("'", "’").replace(" ", "\u00a0").encode("cp1252"),
        LIST.replace("é", "e\u0301").replace(" ", "\t").encode("utf-8-sig"),
        LIST.replace("\n", " ").encode(),
        LIST.replace("4 Mossling TEF 10", '4,"Mossling",TEF,10').encode(),
        ("```\n" + LIST.replace("\n4", "\n- 4").replace("Trainer: 1", "**Trainer (4)**") + "```").encode(),
        LIST.replace("Trainer: 1", "##Trainer Cards - 4").replace("Total Cards:", "Total de cartes :").encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "deck.txt").write_bytes(saved)
    assert read_decklist(tmp_path / "deck.txt") == parse_decklist(LIST)


def test_joined_lines_part_after_any_kind_of_code_and_number():
    lines = ["4 Fernox Ball 30C 128", "1 Unown UF A", "2 Mossling N1 7", "4 Fernox Ball SVI 196"]
    assert entries(" ".join(lines)) == entries(*lines)


def test_other_lines_are_reported_with_their_numbers():
    read = parse_decklist("My deck\n25 December 2026\n4 Mossling\n0 Fernox ex\n3 - 1 at the league\nTotal Cards: 60")
    assert ([number for number, _ in read.unread], len(read.entries), read.total) == ([1, 2, 4, 5], 1, 60)


def test_a_text_without_cards_is_refused():
    with pytest.raises(InputError, match="not a decklist"):
        parse_decklist("Pokémon: 12\nsoon")


@given(st.lists(st.sampled_from(["4", "x", "TEF", "Energy", "PH", "(", ")", "sv5_1", "ex1-9", "é", "\n"]) | st.text()))
def test_whatever_is_read_can_be_checked_and_written(catalogue, words):
    read = entries("1 Mossling", "4 " + " ".join(words))
    total = sum(entry.count for entry in read)
    assert count_cards(read, catalogue).total() == total
    assert f"Total Cards: {total}" in format_decklist(read, catalogue)
    assert problems(read, catalogue, size=total + 1)


def test_cards_are_counted_by_identity(catalogue):
    deck = entries(
        "1 Moosling", "1 sv9_12", "1 Moussette TEF 10", "1 Mossling sv8pt5-11", "1 Warden’s Call (Ida)",
        "1 Ruf der Wärterin", "1 Fire Energy 2", "1 Basic {R} Energy", "1 Darkness Energy ex1-93", "1 Gapling TEF 10",
    )  # fmt: skip
    assert count_cards(deck, catalogue) == {
        "Mossling": 4, "Warden's Call": 2, "Basic Fire Energy": 2, "Special Darkness Energy": 1, "Gapling": 1,
    }  # fmt: skip


def test_without_a_catalogue_spellings_still_add_up():
    deck = entries("1 Fernox-GX", "1 fernox GX", "2 sve_10", "3 Energia de Fogo Básica", "9 svalt_1_ph")
    assert count_cards(deck, Catalogue.empty()) == {"Fernox-GX": 2, "Basic Fire Energy": 5, "svalt_1": 9}
    assert problems(deck, Catalogue.empty(), size=16) == []


def test_a_list_is_written_in_lives_form(catalogue):
    deck = entries("50 Fire Energy SVE 2", "4 Ruf der Wärterin PAL 172", "4 sv5_10", "2 Fernox ex sv06-130")
    assert format_decklist(deck, catalogue) == LIST


def test_a_list_written_without_a_catalogue_loses_nothing():
    deck = entries("4 Mossling TEF 10", "2 sv6_130", "1 Fernox ex ex14-97", "3 Basic {R} Energy Energy 10")
    assert parse_decklist(format_decklist(deck)).entries == deck


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        (["3 Mossling TEF 10", "2 Moosling JTG 12"], "The deck has 5 copies of Mossling; it may have 4."),
        (["1 Mossling", "5 Humming {P} Energy"], "The deck has 5 copies of Humming Psychic Energy; it may have 4."),
        (["4 Fernox ex"], "The deck has no Basic Pokémon."),
        (["2 Fernox {*}"], "The deck has 2 copies of Fernox ◇; it may have 1."),
        (["2 Radiant Fernox"], "The deck may have one Radiant Pokémon, and has 2: 2 Radiant Fernox."),
        (
            ["1 Mossling", "1 Lucky Lantern", "1 Computer Search"],
            "The deck may have one ACE SPEC card, and has 2: 1 Lucky Lantern, 1 Computer Search.",
        ),
    ],
)
def test_each_broken_deck_rule_gives_one_sentence(catalogue, lines, problem):
    deck = entries(*lines, "20 Fire Energy")
    assert problems(deck, catalogue, size=sum(entry.count for entry in deck)) == [problem]


def test_the_size_is_sixty_unless_given(catalogue):
    assert problems(entries(LIST), catalogue) == []
    assert problems(entries(LIST), catalogue, size=40) == ["The deck has 60 cards; it must have 40."]


def test_a_card_pool_can_stand_in_for_the_catalogue():
    pool = {"Pebble": DeckCard("Pebble", "trainer", "item", copies_max=60)}
    assert problems(entries("60 Pebble"), lambda entry: pool[entry.name]) == ["The deck has no Basic Pokémon."]
