import random

import pytest

from eventstore.values import DeckEntry
from replay.cards import Catalogue, count_cards, problems
from replay.cards.archetypes import Namer
from replay.cards.archetypes.learning import with_learned
from replay.cards.archetypes.making import make, read_events, read_lists
from replay.cards.archetypes.profiles import CATCH_ALLS, count_lists, shipped_profiles
from replay.play.pool import standard_decks
from replay.play.real_lists import look_up


@pytest.fixture(scope="module")
def namer():
    return Namer.shipped()


def cards(*names):
    return [DeckEntry(1, name) for name in names]


@pytest.mark.parametrize(
    ("seen", "name"),
    [
        (("Dreepy", "Drakloak", "Dusclops"), "Dragapult Dusknoir"),
        (("Grolldra", "Phandra", "Zwirrklop"), "Dragapult Dusknoir"),
        (("Fantyrm", "Dispareptil", "Téraclope"), "Dragapult Dusknoir"),
        (("Dreepy", "Dragapult ex", "Charmander", "Charizard ex"), "Dragapult Charizard"),
        (("Comfey", "Cramorant", "Colress's Experiment"), "Lost Box"),
        (("Lugia V", "Lugia VSTAR", "Cinccino", "Lumineon V"), "Lugia Archeops"),
        (("Ralts", "Kirlia", "Zacian V", "Radiant Greninja", "Gardevoir ex"), "Gardevoir"),
        (("Bidoof", "Bibarel", "Manaphy", "Capsakid", "Scovillain ex"), "Scovillain"),
        (("Iron Thorns ex", "Iron Thorns ex", "Colress's Experiment"), "Iron Thorns"),
        (("Fezandipiti ex", "Ultra Ball"), "unsure"),
        (("Ultra Ball", "Iono"), "unsure"),
    ],
)
def test_the_cards_seen_give_the_name_that_players_use(namer, seen, name):
    assert str(namer.name(cards(*seen))) == name


def test_a_list_without_the_partner_does_not_take_its_name(namer):
    entries = standard_decks()["Dragapult Dusknoir"].entries
    plain = [DeckEntry(each.count, "Basic Fire Energy") if "Dus" in each.name else each for each in entries]
    assert (namer.name(entries).name, namer.name(plain).name) == ("Dragapult Dusknoir", "Dragapult")


def test_the_likely_list_is_legal_playable_and_holds_what_was_seen(namer):
    chance, catalogue = random.Random(1), Catalogue.shipped()
    for deck in standard_decks().values():
        whole = [
            DeckEntry(1, each.name, each.set_code, each.number) for each in deck.entries for _ in range(each.count)
        ]
        for size in (0, 3, 20, 60):
            seen = chance.sample(whole, size)
            likely = namer.likely_list(seen, lambda entry: not look_up(entry).problem)
            assert (problems(likely, catalogue), [each for each in likely if look_up(each).problem]) == ([], [])
            assert count_cards(seen, catalogue) <= count_cards(likely, catalogue)


def test_the_likely_list_of_an_unknown_deck_can_evolve_and_attack(namer):
    likely = {entry.name for entry in namer.likely_list(cards("Scovillain ex", "Bibarel"))}
    assert {"Capsakid", "Bidoof"} <= likely
    assert likely & {"Basic Grass Energy", "Basic Fire Energy"}


def test_the_likely_list_has_no_card_that_had_left_standard(namer):
    def holds_iono(*seen, beside=()):
        return "Iono" in {entry.name for entry in namer.likely_list(cards("Dwebble", "Crustle", *seen), beside=beside)}

    assert (holds_iono("Arven"), holds_iono(beside=["Arven"])) == (True, True)
    assert (holds_iono(), holds_iono("Meowth ex"), holds_iono(beside=["Meowth ex"])) == (False, False, False)


def test_an_events_name_for_a_deck_replaces_ours(namer):
    excadrill, zoroark = (standard_decks()[name].entries for name in ("Mega Excadrill", "N's Zoroark"))
    taught = with_learned(namer, count_lists([("Drill Box", excadrill), ("Trade", zoroark)], namer.cards))
    assert [taught.name(each).name for each in (excadrill, zoroark)] == ["Drill Box", "Trade"]


def test_an_events_name_for_a_variant_leaves_the_others_alone(namer):
    zoroark = standard_decks()["N's Zoroark"].entries
    variant = [*zoroark[:-3], DeckEntry(3, "Snorunt"), DeckEntry(3, "Froslass")]
    taught = with_learned(namer, count_lists([("Zoroark Froslass", variant)] * 2, namer.cards))
    assert [taught.name(each).name for each in (variant, zoroark)] == ["Zoroark Froslass", "N's Zoroark"]


@pytest.fixture(scope="module")
def sources(shared):
    return read_events(shared / "tournaments" / "season"), read_lists(shared / "cards" / "decks")


def test_it_agrees_with_limitless_on_events_that_it_has_not_seen(sources):
    events, today = sources
    namer = Namer(make(events[:-7], today))
    lists = [each for event in events[-7:] for each in event if each[0] not in CATCH_ALLS]
    assert sum(namer.name(entries).name == label for label, entries in lists) >= 0.92 * len(lists) > 300


def test_the_shipped_counts_are_those_that_the_script_makes(sources):
    def summary(profiles):
        return [(each.name, each.season, each.lists, each.copies) for each in profiles]

    assert summary(make(*sources)) == summary(shipped_profiles())
