"""Lists against formats, with the shipped cards, and against the real season with every card loaded too."""

import json
from datetime import date

import pytest

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Catalogue, parse_decklist
from replay.legality import ListChecker, check_list, load_format, refused_cards
from replay.legality.loading import parse_format

DAY = date(2026, 12, 1)


def deck(*lines):
    """The lines, with a Basic Pokémon and enough Energy to make 60 cards."""
    entries = parse_decklist("\n".join(("1 Dreepy TWM 128", *lines))).entries
    return (*entries, DeckEntry(60 - sum(entry.count for entry in entries), "Fire Energy"))


def kinds(line, format_="standard", day=DAY, catalogue=None, **options):
    checker = ListChecker(format_, day, catalogue, **options)
    return [fault.kind for fault in checker.faults(deck(*line.split("\n")))]


def own(text):
    return parse_format(f'extends = "standard"\n{text}', "league.toml")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("4 Boss's Orders MEG 114", []),
        ("4 Boss's Orders RCL 154", []),
        ("4 Befehl vom Boss", []),
        ("4 Ultra Ball DEX 102", []),
        ("4 Rare Candy XYZ 12", []),
        ("4 Nightime Mine ASC 197", []),
        ("4 Dunsparce", []),
        ("4 Iono PAL 185", ["not-in-format"]),
        ("4 Iono", ["not-in-format"]),
        ("4 Charmander OBF 26", ["not-in-format"]),
        ("4 Lysandre's Trump Card PHF 99", ["not-in-format"]),
        ("4 Iono XYZ 12", ["not-known"]),
        ("4 Charmander XYZ 12", ["not-known"]),
        ("4 Charmander BS 46", ["not-known"]),
        ("4 Fakemon TWM 128", ["not-known"]),
        ("4 Wishing Well", ["not-known"]),
        ("4 Dreepy ASC 158", ["deck-rule"]),
    ],
)
def test_standard_goes_by_a_cards_newest_printing_and_never_refuses_what_is_not_known(line, expected):
    assert kinds(line) == expected


@pytest.mark.parametrize(
    ("line", "day", "in_person", "legal"),
    [
        ("1 Iono PAL 185", "2026-03-25", False, True),
        ("1 Iono PAL 185", "2026-03-26", False, False),
        ("1 Iono PAL 185", "2026-04-09", True, True),
        ("1 Iono PAL 185", "2026-04-10", True, False),
        ("1 Poké Pad ASC 198", "2026-01-28", False, False),
        ("1 Poké Pad ASC 198", "2026-01-29", False, True),
        ("1 Poké Pad ASC 198", "2026-02-12", True, False),
        ("1 Poké Pad ASC 198", "2026-02-13", True, True),
    ],
)
def test_rotations_and_new_sets_come_later_in_person(line, day, in_person, legal):
    assert kinds(line, day=date.fromisoformat(day), in_person=in_person) == ([] if legal else ["not-in-format"])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 Shaymin-EX ROS 77", ["banned"]),
        ("1 Shaymin EX ROS 077", ["banned"]),
        ("1 Shaymin-EX NXD 5", ["not-known"]),
        ("1 Lysandre's Trump Card", ["banned"]),
        ("1 Flordelis Trumpfkarte PHF 99", ["banned"]),
        ("1 Flapple SP 22", ["banned"]),
        ("1 Flapple SSP 139", []),
        ("1 Medicham V EVS 83", ["banned"]),
        ("1 Duskull", []),
        ("1 Boss's Orders\n1 Lysandre FLF 90", ["deck-rule", "not-known"]),
    ],
)
def test_expandeds_bans_are_by_print_even_where_the_card_does_not_ship(line, expected):
    assert kinds(line, "expanded") == expected


def test_a_ban_counts_from_its_day():
    assert kinds("1 Medicham V EVS 83", "expanded", date(2026, 4, 9)) == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("1 Dragapult ex TWM 130", "has a Rule Box"),
        ("1 Radiant Greninja ASR 46", "has a Rule Box"),
        ("1 Prime Catcher TEF 157", "is an ACE SPEC card"),
        ("1 Drakloak TWM 129\n1 Budew PRE 4", "Budew PRE 4 is Grass in a Dragon deck"),
        ("2 Ultra Ball", "2 copies of Ultra Ball; it may have 1"),
        ("1 Double Colorless Energy SUM 136", "is banned in Gym Leader Challenge from 2025-04-24"),
    ],
)
def test_gym_leader_challenge_has_its_own_limits(line, said):
    (fault,) = check_list(deck(*line.split("\n")), "glc", DAY)
    assert said in fault.message


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ('banned = ["Dipplin TWM 18"]', "1 Dipplin PRE 10", ["banned"]),
        ('banned = ["Dipplin TWM 18"]', "1 Dipplin TWM 127", []),
        ('banned = ["Alakazam MEG"]', "1 Alakazam MEG 56\n1 Alakazam TWM 82", ["banned"]),
        ('banned = ["Ultra Ball"]', "1 Hyperball", ["banned"]),
        ('banned_sets = ["Delta Reign", "Perfect Order"]', "1 Meowth ex POR 62\n1 Poké Pad POR 81", ["banned"]),
        ('[[ban]]\ncard = "Budew"\nuntil = 2026-12-01', "1 Budew PRE 4", []),
        ('lowest_mark = "g"', "1 Iono PAL 185", []),
        ("[[rotation]]\nfrom = 2026-11-30\nlowest_mark = 'I'\nsets = ['TWM']", "1 Latias ex SSP 76", ["not-in-format"]),
        ('first_set = "TWM"\nlast_set = "SCR"', "1 Latias ex SSP 76\n1 Ultra Ball SVI 196", ["not-in-format"] * 2),
        ('first_set = "RS"\nlast_set = "PK"\nsets = ["TWM"]', "1 Pikachu", ["not-known"]),
        ("most_prizes = 2", "1 Mega Lucario ex MEG 77\n1 Latias ex SSP 76", ["restricted"]),
        ('[copies_of]\n"Ultra Ball" = 2', "3 Ultra Ball", ["deck-rule"]),
        ("deck_size = 40", "1 Ultra Ball", ["deck-rule"]),
    ],
)
def test_a_users_file_extends_a_format(text, line, expected):
    assert kinds(line, own(text)) == expected


def test_a_users_file_may_lift_a_ban():
    lifted = parse_format('extends = "expanded"\nunbanned = ["Medicham V"]', "expanded.toml")
    assert (lifted.id, kinds("1 Medicham V EVS 83", lifted)) == ("expanded.toml", [])


def test_the_refused_cards_are_those_allowed_in_no_number():
    entries = deck("4 Iono PAL 185", "5 Ultra Ball", "1 Fakemon", "2 Budew PRE 4")
    assert [each.name for each in refused_cards(entries, own('banned = ["Budew"]'), DAY)] == ["Iono", "Budew"]


def test_what_cannot_be_applied_is_told():
    doubts = ListChecker(own('banned = ["Ionno"]\nbanned_sets = ["Nowhere"]'), date(2020, 1, 1)).doubts()
    assert [word in doubt for word, doubt in zip(("2020-01-01", "Nowhere", "Ionno"), doubts, strict=True)] == [True] * 3
    assert ListChecker("expanded").doubts() == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "says nothing"),
        ('extends = "standrad"', "Did you mean `standard`"),
        ('baned = ["Iono"]', "Did you mean `banned`"),
        ('banned = "Iono"', "a list in .brackets."),
        ('[[ban]]\ncard = "Iono"\ncopies = 2', "goes at the top"),
        ('[ban]\ncard = "Iono"', "begins with the line"),
        ("[[ban]]\nfrom = 2026-01-01", "needs a `card`"),
        ('lowest_mark = "HI"', "one letter"),
        ('first_set = "Nowhere"', "no set is known"),
        ('unbanned = ["Iono"]', "does not ban"),
        ("copies = 0", "copies"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(text, said):
    with pytest.raises(InputError, match=said):
        parse_format(text, "league.toml")


def test_old_cards_are_judged_once_they_are_loaded(every_card):
    assert kinds("1 Charmander BS 46\n1 Master Ball DX 88", catalogue=every_card) == ["not-in-format"] * 2
    assert kinds("1 Shaymin-EX NXD 5\n1 Shaymin-EX\n1 Reshiram CEL CC020", "expanded", catalogue=every_card) == []
    assert kinds("1 Bayleef DF 26\n1 Darkness Energy PK 87", "expanded", catalogue=every_card) == ["not-in-format"] * 2
    assert kinds("1 Charizard CEL CC002", "expanded", catalogue=every_card) == ["banned"]


@pytest.mark.parametrize("format_", ["expanded", "glc"])
def test_each_shipped_ban_names_real_printings(every_card, format_):
    for ban in load_format(format_).bans:
        listed = {each for place in ban.prints for each in every_card.by_number(*place.split())}
        assert {each.identity for each in listed} == ({ban.card} if ban.prints else set())
        assert not ban.any_print or listed == set(every_card.printings(ban.card))


@pytest.mark.parametrize("loaded", [False, True])
def test_every_standard_list_of_the_season_was_legal_on_its_day(shared, every_card, loaded):
    lines = set()
    for folder in (shared / "tournaments" / "season").iterdir():
        if json.loads((folder / "details.json").read_bytes())["format"] == "STANDARD":
            lists = (line.get("decklist") or {} for line in json.loads((folder / "standings.json").read_bytes()))
            cards = (card for decklist in lists for section in decklist.values() for card in section)
            lines |= {DeckEntry(1, card["name"], card["set"], card["number"]) for card in cards}
    checker = ListChecker("standard", date(2026, 2, 12), every_card if loaded else Catalogue.shipped())
    assert len(lines) > 500
    assert [each for each in checker.faults(list(lines)) if each.kind != "deck-rule"] == []
