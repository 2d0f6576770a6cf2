"""A user's own scripts, and cards that are newer than the shipped ones."""

import json

import pytest

from eventstore import events as e
from replay import Library
from replay.play import play_again
from replay.scripts.home_cards import HomeCards

DECK = "Dragapult Dusknoir"
# Invented cards. The first attack has a wording that many real ones share, and the second one that none has.
NEWER = {
    "id": "me99-001", "localId": "001", "set": "me99", "name": {"en": "Newmon"}, "category": "Pokemon", "hp": 90,
    "types": ["Psychic"], "stage": "Basic", "retreat": 1, "weaknesses": [{"type": "Darkness", "value": "×2"}],
    "attacks": [{"name": {"en": "Rummage"}, "cost": ["Colorless"], "effect": "Draw a card."}],
}  # fmt: skip
STRANGE = {"name": {"en": "Riddle"}, "cost": ["Colorless"], "damage": 10, "effect": "Whistle until two cards turn up."}


@pytest.fixture
def home(home):
    (home / "scripts").mkdir(parents=True)
    return home


def matches_of(cli, home, *decks, matches=6):
    assert cli("simulate", "--matches", matches, *(each for deck in decks for each in ("--deck", deck))).status == 0
    with Library(home) as library:
        return [library.load(entry.id).events for entry in library.entries()]


def counters_of_each_dive(events):
    totals = []
    for event in events:
        if isinstance(event, e.AttackUsed) and event.name == "Phantom Dive":
            totals.append(0)
        elif isinstance(event, e.CountersPlaced) and event.cause == "Phantom Dive":
            totals[-1] += event.count
    return totals


def test_what_show_prints_is_a_file_that_changes_nothing_until_it_is_edited(cli, home):
    names = ("Dragapult ex TWM 130", "Forest Seal Stone", "Antique Root Fossil", "Team Rocket's Energy", "Munkidori")
    (home / "scripts" / "mine.toml").write_text("\n".join(cli("cards", "show", name).out for name in names), "utf-8")
    mine, shipped = HomeCards(home), HomeCards()
    assert len(mine.mended()) >= len(names)
    for name in names:
        ours, theirs = mine.cards_meant_by(name)[0], shipped.cards_meant_by(name)[0]
        assert ours is not theirs
        assert [m.script and m.script.text() for m in (ours, *ours.attacks, *ours.abilities)] == [
            m.script and m.script.text() for m in (theirs, *theirs.attacks, *theirs.abilities)
        ]


def test_a_mended_script_is_played_and_the_match_keeps_it(cli, home):
    file = home / "scripts" / "dragapult.toml"
    file.write_text(cli("cards", "show", "Dragapult", "ex").out.replace("Spread(6,", "Spread(2,"), "utf-16")
    played = matches_of(cli, home, DECK, DECK)
    assert max(total for events in played for total in counters_of_each_dive(events)) == 2
    file.unlink()
    assert all(play_again(events).split is None for events in played)
    assert max(total for events in matches_of(cli, home, DECK, DECK) for total in counters_of_each_dive(events)) == 6


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('[cards.attacks."Phantom Dive"]\nscript = ["Draw(1)", "Sprad(6)"]', "Phantom Dive, part 2 of `script`: there"),
        ('[cards.attacks."Phantom Dve"]\nscript = []', "has no attack Phantom Dve"),
        ('[cards.attacks."Phantom Dive"]\nscrip = []', "Did you mean `script`?"),
        ('[cards.attacks."Phantom Dive"]\nscript = []\nlimit = "twice"', "`limit` cannot be 'twice'"),
        ("[cards.text]\nscript = []", "no `text`"),
        ("script = [", "not a TOML file"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_cause(cli, home, table, cause):
    (home / "scripts" / "bad.toml").write_text(f'[[cards]]\ncard = "Dragapult ex TWM 130"\n{table}\n', "utf-8")
    result = cli("simulate", "--matches", 1, "--deck", DECK)
    assert (result.status, "bad.toml" in result.err, cause in result.err) == (2, True, True), result.err


def test_a_script_that_depends_on_itself_is_named_as_the_cause(cli, home):
    script = """script = 'Modify("retreat", IN_PLAY, RetreatCost(IT))'"""
    (home / "scripts" / "loop.toml").write_text(f'[[cards]]\ncard = "Dreepy TWM 128"\n[cards.attacks.Bite]\n{script}')
    result = cli("simulate", "--matches", 2, "--deck", DECK, "--deck", DECK)
    assert (result.status, "depends on itself" in result.err) == (2, True)


@pytest.fixture
def deck_with(cli, home, tmp_path):
    def make(card):
        (tmp_path / "cards.jsonl").write_text(json.dumps(card))
        (tmp_path / "new.txt").write_text("4 Newmon me99-001\n56 Basic Psychic Energy")
        assert cli("cards", "playable", tmp_path / "new.txt").status == 1
        assert cli("cards", "load", tmp_path / "cards.jsonl").status == 0
        return tmp_path / "new.txt"

    return make


def drawn_by(played, attack):
    return {
        event.count for events in played for event in events if type(event) is e.CardsDrawn and event.cause == attack
    }


def test_a_synced_card_takes_the_script_of_a_known_wording(cli, home, deck_with):
    deck = deck_with(NEWER)
    assert drawn_by(matches_of(cli, home, deck, DECK, matches=3), "Rummage") == {1}


def test_a_synced_card_with_a_new_wording_is_refused_until_it_has_a_script(cli, home, deck_with):
    deck = deck_with(NEWER | {"attacks": [STRANGE]})
    refused = cli("simulate", "--deck", deck, "--deck", DECK)
    assert (refused.status, "Newmon" in refused.err, "Riddle" in refused.err) == (2, True, True)
    shown = cli("cards", "show", "Newmon").out
    assert STRANGE["effect"] in shown
    filled = shown.replace("# [cards", "[cards").replace("# script = []", 'script = ["Draw(2)"]')
    (home / "scripts" / "new.toml").write_text(filled, "utf-8")
    assert cli("cards", "playable", deck).status == 0
    assert drawn_by(matches_of(cli, home, deck, DECK, matches=3), "Riddle") == {2}
