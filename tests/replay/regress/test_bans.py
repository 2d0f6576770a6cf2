from datetime import date

import pytest

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.regress.bans import Ban, NothingToPlayError, read_replacements
from replay.regress.field import field_of

DRAGAPULT, LUCARIO = "Dragapult Dusknoir", "Mega Lucario"


def counts(deck):
    found = {}
    for entry in deck.entries:
        found[entry.name] = found.get(entry.name, 0) + entry.count
    return found


def test_a_rotation_refuses_a_card_from_its_day_on():
    iono = DeckEntry(4, "Iono", "PAL", "185")
    before, after = (Ban(format_="standard", day=date(2026, month, 1)) for month in (2, 5))
    assert (before.refused([iono]), after.refused([iono])) == ([], [iono])
    assert "Iono" in after.why_refused(iono) and not before.why_refused(iono)


def test_a_replacement_takes_the_places_that_it_may_and_basic_energy_the_rest():
    field = field_of([DRAGAPULT, LUCARIO])
    measurement = Ban(["Ultra Ball"], replacements={"ultra ball": "Boss's Orders"}).measurement(field)
    old, new = counts(field.decks[0]), counts(measurement.replaced[0])
    room = 4 - old["Boss's Orders"]
    assert 0 < room < old["Ultra Ball"] and "Ultra Ball" not in new
    assert (new["Boss's Orders"], sum(new.values())) == (4, 60)
    assert measurement.field.notes[0].startswith(f"{DRAGAPULT} plays {room} Boss's Orders for {room} Ultra Ball; ")
    assert f"Energy for {old['Ultra Ball'] - room} Ultra Ball." in measurement.field.notes[0]


def test_a_deck_without_its_attacker_wins_less():
    impact = Ban(["Mega Lucario ex", "Hariyama", "Solrock"]).measurement(field_of([DRAGAPULT, LUCARIO])).run(10)
    change = {each.deck: each.change for each in impact.estimates}
    assert change[LUCARIO] < 0 < change[DRAGAPULT] and impact.changed == 10


@pytest.mark.parametrize(
    ("cards", "lines", "problem"),
    [
        ([], [], "Name a card"),
        (["Ionno"], [], "Did you mean Iono"),
        (["Ultra Ball"], ["Ultra Ball"], "Write it as in"),
        (["Ultra Ball"], ["Ultra Ball=Nothing At All"], "cannot be a replacement"),
        (["Ultra Ball", "Judge"], ["Ultra Ball=Judge"], "Judge cannot be a replacement.*banned"),
        (["Ultra Ball"], ["Dreepy=Judge"], "Dreepy, which is no refused card"),
    ],
)
def test_a_wrong_ban_is_refused(cards, lines, problem):
    with pytest.raises(InputError, match=problem):
        Ban(cards, replacements=read_replacements(lines)).measurement(field_of([DRAGAPULT, LUCARIO]))


def test_nothing_is_played_if_no_deck_holds_the_card_or_none_can_do_without():
    field = field_of([DRAGAPULT, LUCARIO])
    with pytest.raises(NothingToPlayError, match="nothing is simulated"):
        Ban(["Archaludon ex"]).measurement(field)
    with pytest.raises(NothingToPlayError, match=f"{LUCARIO} is left out"):
        Ban([entry.name for entry in field.decks[1].entries if "Energy" not in entry.name]).measurement(field)
