from collections import Counter

import pytest
from msgspec.structs import replace

from eventstore import events as e
from eventstore.errors import InputError
from replay import Match
from replay.cards import Catalogue, format_decklist
from replay.engine.cards import Card as EngineCard
from replay.engine.cards import Move
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.write import write_log
from replay.play import built_in_decks, load_decks, play_again, play_match, recipe_of, standard_decks
from replay.play.engine import Recipe, deal
from replay.play.playable import playable_in_standard
from replay.play.real_lists import real_card
from replay.play.table import Table
from replay.regress import Baseline, fork, measure_impact, record_baseline
from replay.rules import BUILT_IN, judge, load_ruleset, parse_ruleset
from replay.scripts import language as w
from replay.scripts.home_cards import HomeCards
from replay.scripts.pool import all_cards

DECKS = standard_decks()
DRAGAPULT = DECKS["Dragapult Dusknoir"]
LIST = format_decklist(DRAGAPULT.entries)
WEAKER = parse_ruleset(
    'extends = "standard"\n[cards."Dragapult ex"]\nhp = 200\nattacks."Phantom Dive".damage = 90', "weaker"
)


@pytest.fixture
def file(tmp_path):
    def write(text, name="My deck.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def cards_of(deck):
    return Counter({real_card(line): count for line, count in deck.cards.items()})


def test_the_dozen_lists_are_legal_in_standard_and_fit_other_sizes():
    standard = {card for _, card in all_cards("HIJ")}
    assert len(DECKS) == 12 and not DECKS.keys() & built_in_decks().keys()
    for deck in DECKS.values():
        assert replace(deck, fit=False).fitted(60, {}).cards == deck.cards
        assert [card for card in cards_of(deck) if card not in standard and card.kind != "basic_energy"] == []
        assert [sum(deck.fitted(size, {}).cards.values()) for size in (30, 70)] == [30, 70]


@pytest.mark.parametrize(("seed", "deck"), list(enumerate(DECKS)))
def test_a_real_match_is_legal_is_played_again_and_reads_back_from_its_log(seed, deck):
    ruleset = ("standard", *BUILT_IN)[seed % 11]
    events = play_match(seed, ruleset, [deck], ("sensible", ("sensible", "random")[seed % 2]))
    assert events[0].decks[0] == deck and events[0].decks[1] in DECKS
    judgement = judge(Match(events))
    assert judgement.findings == [] and judgement.checked["energy-per-turn"]
    assert play_again(events, bots=["random", "random"], watch=lambda board, event: None).events[1:] == events[1:]
    read = rebuild(parse_logs(write_log(Match(events), 0))[0], Catalogue.empty(), load_ruleset(ruleset))
    assert not of(e.LineUnread | e.LineContradicted, read) and len(of(e.KnockedOut, read)) == len(
        of(e.KnockedOut, events)
    )


def test_a_choice_that_shows_only_a_turn_later_is_recovered(monkeypatch):
    """The attack shields one Pokémon, which no event names until the opponent's attack is prevented."""
    shield = w.May(w.During("their_next_turn", w.Modify("prevent_damage", w.One(w.MINE))))
    script = w.attack("Rain", "", w.Damage(10, w.THEIRS), shield)
    cloud = EngineCard("Cloud", "basic", tags=frozenset({"pokemon", "basic"}), hp=40, attacks=(Move("Rain", script),))
    dealt = deal(Recipe(0, (DRAGAPULT, DRAGAPULT), ("random", "random"), "uniform"), load_ruleset(), ("A", "B"))
    dealt = dealt._replace(decklists=((cloud,) * 60,) * 2)
    monkeypatch.setattr("replay.play.again.deal", lambda *_: dealt)

    class Busy:
        def choose(self, decision):
            wanted = of(e.PokemonPlayed, decision.options) or of(e.AttackUsed, decision.options)
            return decision.chance.choice(wanted or decision.options)

    events = Table(dealt, [Busy(), Busy()]).play()
    assert len({hit.pokemon for hit in of(e.DamageDealt, events) if not hit.amount}) > 2
    assert play_again(events, watch=lambda board, event: None) == (events, None)


def test_a_pick_that_is_recorded_after_other_events_is_recovered(file):
    deck = file("4 Dreepy TWM 128\n4 Switching Cups\n4 Ultra Ball\n24 Fire Energy\n24 Psychic Energy")
    events = play_match(0, decks=[deck, deck], bots=["random", "random"])
    assert [each for each in of(e.CardsMoved, events) if each.cause == "Switching Cups"]
    assert play_again(events) == (events, None)


@pytest.mark.parametrize(
    "rewritten",
    [
        LIST.replace("Basic {P} Energy", "Psychic Energy 5").replace("Basic {R} Energy", "Basic Fire Energy SVE 2"),
        LIST.replace("Dreepy TWM 128", "Grolldra TWM 128").replace("Ultra Ball", "ultra ball"),
        LIST.replace("4 Dreepy TWM 128", "3 sv6_128\n1 Dreepy PRE 71").replace("Basic {D} Energy", "sve_7"),
        " ".join(LIST.replace("Energy", "Energy MEE 1").splitlines()[:-2]),
    ],
)
def test_a_list_in_any_form_gives_the_same_cards_and_is_named_after_its_file(rewritten, file):
    (deck,) = load_decks(file(rewritten))
    counts = Counter()
    for line, count in deck.cards.items():
        counts[real_card(line)] += count
    assert (deck.name, deck.real, counts) == ("My deck", True, cards_of(DRAGAPULT))


def test_every_shared_list_is_read(shared):
    refused = []
    for path in (shared / "cards" / "decks").iterdir():
        try:
            load_decks(path)[0].fitted(60, {})
        except InputError as error:
            refused.append(str(error))
    assert refused == []


def test_every_card_that_cannot_be_played_is_named(file):
    text = LIST.replace("Budew PRE 4", "Charizard BS 4").replace("Dusknoir SFA 20", "Pikachu") + "1 Bill BS 91\n"
    with pytest.raises(
        InputError, match=r"3 cards that the engine cannot play. Pikachu may be.*Charizard BS 4.*Bill BS 91"
    ):
        load_decks(file(text))


def test_a_card_with_a_text_that_has_no_script_is_refused_and_listed(file, monkeypatch):
    monkeypatch.setattr(real_card("Budew PRE 4"), "unscripted", ("Itchy Pollen",))
    with pytest.raises(InputError, match="For Budew PRE 4, the engine lacks Itchy Pollen"):
        load_decks(file(LIST))
    assert ("Budew", "PRE", "4", False) in [card[:4] for card in playable_in_standard(HomeCards())]


def test_an_illegal_real_list_is_refused(file):
    with pytest.raises(InputError, match=r"5 copies of Dreepy.*one ACE SPEC"):
        play_match(
            0, decks=[file(LIST.replace("Budew PRE 4", "Dreepy PRE 71").replace("1 Dawn PFL 87", "1 Prime Catcher"))]
        )


def test_a_practice_card_never_stands_in_for_a_real_one(file):
    names_only = "4 Charmander\n4 Ultra Ball SVI 196\n52 Fire Energy"
    assert not load_decks(file(names_only))[0].real
    real = file(names_only.replace("Charmander", "Charmander OBF 26"))
    assert {each.name for each in of(e.AttackUsed, play_match(0, decks=[real, real]))} == {"Heat Tackle"}
    with pytest.raises(InputError, match="Charmander BS 46 is not among"):
        load_decks(file(names_only.replace("Charmander", "Charmander BS 46")))
    with pytest.raises(InputError, match="Did you mean Charmander"):
        load_decks(file(names_only.replace("Charmander", "Charmandr")))
    with pytest.raises(InputError, match="Archaludon is a real deck and Dojo is a practice deck"):
        play_match(0, decks=["Dojo", "Archaludon"])


def test_errata_apply_to_real_cards_and_part_a_stored_match():
    def dives(events):
        return {hit.stages[0].total for hit in of(e.DamageDealt, events) if hit.cause == "Phantom Dive"}

    events = next(each for seed in range(20) if dives(each := play_match(seed, WEAKER, [DRAGAPULT] * 2)))
    assert dives(events) == {90} and not judge(Match(events)).findings
    assert next(card.hp for card in events[0].cards if card.name == "Dragapult ex") == 320
    parted = fork(Match(events), WEAKER, "standard")
    assert parted.after.events[parted.split.step].hp == 320 and parted.after.board().finished


def test_regress_measures_records_and_checks_real_decks(file, tmp_path):
    impact = measure_impact("standard", WEAKER, 10, decks=[file(LIST), "Mega Lucario"], attribute=False)
    assert impact.changed and set(impact.held_in.values()) == {10}
    record_baseline(tmp_path / "golden", 2, decks=[file(LIST), "mega lucario"])
    baseline = Baseline(tmp_path / "golden")
    assert baseline.check().changed == [] and recipe_of(baseline.play(baseline.manifest.matches[0]).header).version == 2
    file(LIST.replace("Budew PRE 4", "Shaymin DRI 10"))
    assert len(baseline.check().changed) == 2
