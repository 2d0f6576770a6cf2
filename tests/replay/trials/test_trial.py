import pytest

from eventstore import events as e
from eventstore.errors import InputError
from replay.cards import parse_decklist
from replay.play import standard_decks
from replay.play.dice import Dice
from replay.play.real_lists import real_card
from replay.trials import Trial, playing, tables
from replay.trials.trial import WINS, Attack

READY = "4 Riolu MEG 76\n4 Mega Lucario ex MEG 77\n4 Ultra Ball\n48 Fighting Energy"
RIVAL = [("Rival", standard_decks()["Mega Lucario"].entries)]


def version(text):
    return "Mine", parse_decklist(text).entries


def test_paired_shuffles_differ_only_in_the_swapped_card():
    zoroark = standard_decks()["N's Zoroark"]
    before = [real_card(line) for line, count in zoroark.cards.items() for _ in range(count)]
    cut, added = before[0], before[-1]
    for seed in range(20):
        orders = []
        for cards in playing.lined_up([before, [*before[1:], added]]):
            dice, left = Dice(seed, [cards, cards], in_given_order=True), list(cards)
            dice.shuffle(None, 0, left)
            for drawn in (cut, added):  # Both versions have drawn a copy of each.
                left.remove(drawn)
            orders.append(dice.shuffle(None, 0, left))
        assert [pair for pair in zip(*orders, strict=True) if pair[0] is not pair[1]] == [(cut, added)]


@pytest.mark.parametrize("seed", range(6))
def test_what_is_noted_of_a_match_is_what_its_events_show(seed, monkeypatch):
    events, play = [], playing._TrialTable.play

    def recorded(table, **options):
        table.state.record = events.append
        return play(table, **options)

    monkeypatch.setattr(playing._TrialTable, "play", recorded)
    (played,) = playing.play_seed([standard_decks()["Dragapult Dusknoir"]], [standard_decks()["Mega Lucario"]], seed)
    turns, attacked = [], []
    for event in events:
        turns += [event.seat] if isinstance(event, e.TurnStarted) else []
        attacked += [turns.count(0)] if isinstance(event, e.AttackUsed) and event.seat == 0 else []
    assert (turns[0] == 0, turns.count(0)) == (playing.goes_first(seed), 3)
    assert min(played.attacks.values(), default=None) == min(attacked, default=None)


def test_a_swap_to_the_wrong_energy_shows_clearly():
    findings = Trial([version(READY), version(READY.replace("Fighting", "Water"))], RIVAL).run(40)
    change = findings.changes[Attack("Mega Lucario ex", 3, "first")]
    assert (findings.rates[Attack("", 2, "first")].share > 0.8, change.after, change.pairs) == (True, 0, 20)
    assert "Any Pokémon attacks by turn 2, going first: -" in tables.conclusion(findings)[0]


def test_another_printing_in_another_order_changes_nothing():
    other = "\n".join(reversed(READY.replace("Ultra Ball", "Ultra Ball SVI 196").split("\n")))
    findings = Trial([version(READY), version(other)], RIVAL).run(20)
    assert {each.change for each in findings.changes.values()} == {0}
    assert tables.conclusion(findings)[0].startswith("No difference shows in 20 paired matches.")
    assert (findings.changes[WINS].pairs, list(tables.played_rows(findings))[-1]["chance"]) == (20, None)


def test_a_stopped_trial_goes_on_to_the_same_findings(tmp_path):
    def stop(done, total):
        if done >= 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Trial([version(READY)], RIVAL, home=tmp_path).run(30, progress=stop)
    trial, told = Trial([version(READY)], RIVAL, home=tmp_path), []
    assert trial.run(30, progress=lambda done, total: told.append(done)) == Trial([version(READY)], RIVAL).run(30)
    assert (told, Trial([version(READY)], RIVAL, seed=1, home=tmp_path).done()) == ([10, 20, 30], 0)


def test_a_card_that_the_engine_lacks_is_named():
    with pytest.raises(InputError, match="Pikachu BS 58"):
        Trial([version(READY.replace("Ultra Ball", "Pikachu BS 58"))])
