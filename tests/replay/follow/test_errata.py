import pytest

from eventstore import events as e
from eventstore.errors import InputError
from replay import Library, Match
from replay.follow.card_effects import judge_with_cards
from replay.importing import import_text
from replay.play import play_match
from replay.regress import changes_in, judge_again, measure_impact
from replay.rules import load_ruleset, parse_ruleset
from replay.rules.loading import to_toml
from replay.scripts.errata import rescripted
from replay.scripts.home_cards import HomeCards
from replay.scripts.notation.files import as_toml
from replay.scripts.pool import cards_named
from tests.replay.follow.conftest import LOG

FLIP = 'cards."Fezandipiti ex".abilities."Flip the Script"'
RECON = "Red's Drakloak used Recon Directive.\n- Red drew Night Stretcher.\n"


def amended(lines):
    return parse_ruleset(f'extends = "standard"\n{lines}', "mine")


@pytest.mark.parametrize(
    ("erratum", "message"),
    [
        (f'{FLIP}.script = "Draw(2)"', "3 cards going from Blue's deck to the hand, and Flip the Script allows 2."),
        ('cards.Munkidori.attacks."Mind Bend".script = []', "Mind Bend"),
        ('cards.Cyrano.text.when = "HAND == 0"', "Blue playing Cyrano"),
        ('cards.Drakloak.attacks."Dragon Headbutt".script = "Draw(1)"', "Red using Dragon Headbutt"),
    ],
)
def test_judging_a_log_again_finds_what_the_new_script_forbids(match_with, erratum, message):
    match, ruleset = match_with(), amended(erratum)
    change = changes_in(match, "standard", ruleset)[0]
    assert (change.rule, change.before, change.after) == ("card-effect", "legal", "illegal")
    assert message in change.message and len(change.parameters) == 1
    assert judge_with_cards(match, ruleset).findings[0].step == change.step
    back = changes_in(match, ruleset, "standard")[0]
    assert (back.step, back.before, back.after) == (change.step, "illegal", "legal")


def test_a_new_limit_forbids_only_the_use_beyond_it_whatever_else_the_ruleset_changes(match_with):
    match = match_with("Red drew Rare Candy.\n", f"Red drew Rare Candy.\n{RECON}")
    ruleset = amended('first_turn_attack = true\ncards.Drakloak.abilities."Recon Directive".limit = "game"')
    uses = [step for step, event in enumerate(match.events) if getattr(event, "name", "") == "Recon Directive"]
    assert [change.step for change in changes_in(match, "standard", ruleset)] == uses[1:] != []
    assert [finding.step for finding in judge_with_cards(match, ruleset).findings] == uses[1:]


def test_what_cards_show_prints_is_an_erratum_that_changes_nothing_until_it_is_edited(match_with):
    shown = "".join(as_toml(cards_named(name)[0], None) for name in ("Fezandipiti ex", "Crushing Hammer", "Budew"))
    ruleset = amended(shown)
    assert ruleset.cards.keys() == {"Fezandipiti ex", "Crushing Hammer", "Budew"}
    assert parse_ruleset(to_toml(ruleset), "mine") == ruleset
    assert changes_in(match_with(), "standard", ruleset) == []
    assert len(changes_in(match_with(), "standard", amended(shown.replace("Draw(3)", "Draw(4)")))) == 1


def test_a_repeated_script_is_no_erratum_unless_the_users_own_script_differs(tmp_path):
    shown = as_toml(cards_named("Fezandipiti ex")[0], None)
    assert HomeCards(tmp_path).changes_only(amended(shown)).cards == {}
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts" / "mine.toml").write_text(shown.replace("Draw(3)", "Draw(4)"), encoding="utf-8")
    kept = HomeCards(tmp_path).changes_only(amended(shown))
    assert kept == amended(f'{FLIP}.script = ["Draw(3)"]')


def test_judging_by_a_script_goes_on_where_it_was_stopped_and_a_purge_deletes_what_it_kept(tmp_path):
    ruleset, told = amended(f'{FLIP}.script = "Draw(2)"'), []

    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with Library(tmp_path) as library:
        for name in ("Ash", "Bea", "Cal", "Dot", "Eve"):
            import_text(library, LOG.replace("Blue", name))
        with pytest.raises(KeyboardInterrupt):
            judge_again(library, "standard", ruleset, progress=stop)
        judged = judge_again(library, "standard", ruleset, progress=lambda done, total: told.append(done))
        first = judged.matches[0]
        assert told == [4, 5] and len(judged.changed) == 5
        assert judged.changed[first] == changes_in(library.load(first), "standard", ruleset)
        misspelt = judge_again(library, "standard", amended(FLIP.replace("Script", "Scrpit") + '.limit = "game"'))
        assert misspelt.by_parameter()[0].why.endswith("Did you mean Flip the Script?")
        library.purge([first])
    assert not list((tmp_path / "runs").iterdir())


def test_the_engine_plays_the_new_script_and_its_matches_are_judged_by_either():
    ruleset = amended('prizes = 2\ncards."Ultra Ball".text.script = "Draw(5)"')
    matches = (Match(play_match(seed, ruleset, ["Mega Lucario", "Dragapult Dusknoir"])) for seed in range(20))
    match = next(
        each
        for each in matches
        if any(type(event) is e.TrainerPlayed and event.card.name == "Ultra Ball" for event in each.events)
    )
    plays = [
        at for at, each in enumerate(match.events) if type(each) is e.TrainerPlayed and each.card.name == "Ultra Ball"
    ]
    assert plays and {match.events[at + 1].count for at in plays} == {5}
    assert judge_with_cards(match).findings == []
    assert [change.step for change in changes_in(match, ruleset, amended("prizes = 2"))] == plays


def test_a_limit_on_an_ability_that_goes_off_by_itself_is_on_its_trigger():
    card = next(card for card in cards_named("Noctowl") if card.abilities[0].name == "Jewel Seeker")
    changed = rescripted(card, amended('cards.Noctowl.abilities."Jewel Seeker".limit = "game"'))
    assert [passive.limit for passive, _, _ in changed.passives] == ["game"]
    assert rescripted(card, load_ruleset()) is card


@pytest.mark.parametrize(
    ("erratum", "problem"),
    [
        (f'{FLIP}.script = "Drow(2)"', "Fezandipiti ex, Flip the Script, part 1 of `script`: there is no `Drow`"),
        (f'{FLIP}.limit = "gane"', "Did you mean `game`"),
        (f'{FLIP}.limt = "game"', "Did you mean `limit`"),
        ('cards.Nobody.text.script = "Draw("', "cannot be read"),
        ('cards.Iono.text = "Draw(1)"', "must be a table"),
        ('cards.Budew.text.script = "Draw(1)"', "A Pokémon has only"),
        ('cards.Iono.text.limit = "game"', "this has neither"),
        ("[[cards]]\nhp = 10", "needs the key `card`"),
        ('[[cards]]\ncard = "Zubat MEW 41"\nhp = 10\n[[cards]]\ncard = "Zubat SIT 103"\nhp = 20', "keep only the one"),
    ],
)
def test_a_mistake_is_refused_before_any_match_is_judged(match_with, erratum, problem):
    with pytest.raises(InputError, match=problem):
        changes_in(match_with(), "standard", amended(erratum))


def test_a_script_that_no_deck_can_come_to_is_not_measured():
    with pytest.raises(InputError, match="Charizard is a practice card"):
        measure_impact(
            "standard",
            amended('cards.Charizard.attacks."Furnace Dive".script = []'),
            10,
            decks=["Wildfire"],
        )
    with pytest.raises(InputError, match=r"Drakloak has no Ability named Recon .* It has Recon Directive"):
        measure_impact(
            "standard", amended('cards.Drakloak.abilities.Recon.limit = "game"'), 10, decks=["Dragapult Dusknoir"]
        )
