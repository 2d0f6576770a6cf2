import pytest

from eventstore import events as e
from eventstore.errors import InputError
from replay import Match
from replay.engine.actions import legal_actions
from replay.engine.cards import UNKNOWN
from replay.follow.following import Following
from replay.play import play_match, standard_decks
from replay.rules import parse_ruleset

ACTIONS = 18  # Three Pokémon in set-up, and 2, 3, 4, 4 and 2 in the turns.
RECON = "Red's Drakloak used Recon Directive.\n- Red drew Night Stretcher.\n"


def step_of(match, kind, **fields):
    found = (at for at, event in enumerate(match.events) if isinstance(event, kind))
    return next(at for at in found if all(getattr(match.events[at], key) == fields[key] for key in fields))


def test_every_action_of_a_true_log_is_followed(match_with):
    following = Following(match_with())
    assert (following.actions, following.followed, following.misses) == (ACTIONS, ACTIONS, [])


@pytest.mark.parametrize(
    ("old", "new", "action", "why"),
    [
        ("Dreepy for 10", "Dreepy for 20", "using Itchy Pollen", "damage on Red's Dreepy is 20 in the log, and 10 for"),
        ("Budew for 70", "Budew for 80", "using Dragon Headbutt", "damage done to Blue's Budew is 80 in the log"),
        ("Blue drew 3 cards", "Blue drew 4 cards", "using Flip the Script", "cards in Blue's hand is"),
        ("Blue drew Fezandipiti ex", "Blue drew Iono", "playing Cyrano", "Blue's hand"),
        ("landed on heads", "landed on tails", "playing Crushing Hammer", "holds Basic Darkness Energy only for"),
        ("- Red flipped a coin and it landed on heads.\n", "", "playing Crushing Hammer", "flips a coin"),
        ("now Confused", "now Poisoned", "using Mind Bend", "is Poisoned in the log, and Confused for the engine"),
        (RECON, RECON * 2, "using Recon Directive", "used already in this turn"),
        (RECON, f"{RECON}Red played Ultra Ball.\n", "playing Ultra Ball", "an effect forbids playing such a card"),
        (
            "Red attached Basic Psychic Energy to Drakloak in the Active Spot.\n",
            "",
            "using Dragon Headbutt",
            "1 Energy",
        ),
    ],
)
def test_a_line_that_no_card_allows_is_missed_with_the_reason(match_with, old, new, action, why):
    match = match_with(old, new)
    miss = Following(match).misses[0]
    assert (miss.action, miss.unscripted) == (action, ())
    assert why in miss.why
    assert match.events[miss.step].line == miss.line


def test_after_a_miss_the_engine_takes_the_logs_board_and_keeps_what_lasts(match_with):
    following = Following(match := match_with("Dreepy for 10", "Dreepy for 20"))
    assert (following.actions, following.followed) == (ACTIONS, ACTIONS - 1)
    state = following.state_at(step_of(match, e.TurnStarted, turn=3))
    assert state.sides[0].active.damage == 20
    assert [effect.cause for effect in state.effects] == ["Itchy Pollen"]


def test_a_pokemon_that_outlives_its_hp_is_one_miss(match_with):
    following = Following(match_with("Dreepy for 10", "Dreepy for 200"))
    assert [miss.action for miss in following.misses] == [
        "using Itchy Pollen",
        "evolving into Drakloak",
        "using Mind Bend",
    ]


def test_a_card_that_the_engine_lacks_is_named_and_never_followed(match_with):
    following = Following(match_with("Blue played Cyrano", "Blue played Future Friend"))
    assert (following.actions, following.followed, following.unscripted) == (ACTIONS, ACTIONS - 1, 1)
    assert following.misses[0].unscripted == ("Future Friend",)


def test_a_confused_attack_is_followed_though_the_log_shows_only_its_tails(match_with):
    attack = "Red's Drakloak used Dragon Headbutt on Blue’s Munkidori for 70 damage."
    tails = """Red flipped a coin and it landed on tails.
3 damage counters were placed on Red's Drakloak for the Special Condition Confused.
Red's Drakloak was Knocked Out!
- 3 cards were discarded from Red's Drakloak.
   • Dreepy, Basic Fire Energy, Basic Psychic Energy
Red's Duskull is now in the Active Spot.
Blue took a Prize card.
A card was added to Blue's hand."""
    following = Following(match_with(attack, tails))
    assert (following.actions, following.misses) == (ACTIONS, [])


def test_a_set_up_with_a_pokemon_that_the_engine_lacks_is_unscripted(match_with):
    following = Following(match_with("Blue played Budew", "Blue played Futuremon"))
    assert (following.misses[0].action, following.misses[0].unscripted) == ("playing Futuremon", ("Futuremon",))


def test_a_log_may_stop_in_the_middle_of_an_action(match_with):
    match = match_with()
    cut = Match(match.events[: step_of(match, e.TrainerPlayed) + 1])
    assert (Following(cut).followed, Following(cut).misses) == (4, [])


def test_the_state_at_a_step_has_what_was_used_and_only_what_the_player_knew(match_with):
    following = Following(match := match_with())
    after_recon = step_of(match, e.AbilityUsed, name="Recon Directive") + 1
    state = following.state_at(after_recon, known_only=True)
    assert {action.verb for action in legal_actions(state)} == {"play", "attach", "retreat", "pass"}
    assert {action.card.name for action in legal_actions(state) if action.verb == "play"} == {"Boss's Orders"}
    assert [card.name for card in state.sides[1].hand if card is not UNKNOWN] == ["Fezandipiti ex"]
    assert set(state.sides[0].prizes) == {UNKNOWN}
    assert "Iono" in [card.name for card in following.state_at(after_recon).sides[0].prizes]


def test_a_step_within_an_action_goes_back_and_one_between_turns_goes_on(match_with):
    following = Following(match := match_with())
    attack, turn = step_of(match, e.AttackUsed), step_of(match, e.TurnStarted, turn=3)
    assert [following.choice_step(step) for step in (attack - 1, attack, turn)] == [attack - 1, attack - 1, turn + 1]
    assert following.choice_step(0) == step_of(match, e.TurnStarted) + 1


def test_a_finished_match_has_no_position_at_its_end():
    with pytest.raises(InputError, match="no further turn"):
        Following(Match(play_match(1))).state_at(-1)


def test_a_scoresheet_has_nothing_to_follow():
    following = Following(Match([e.MatchStarted(("Red", "Blue"), "scoresheet"), e.TurnStarted(1, 0)]))
    assert following.actions == 0
    with pytest.raises(InputError, match="scoresheet"):
        following.state_at(1)


ERRATUM = parse_ruleset('extends = "standard"\nprizes = 4\n[cards.Dreepy]\nhp = 150', "erratum")


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize("ruleset", ["standard", "italian-guide", "xy", ERRATUM])
def test_the_engine_follows_its_own_matches(real, ruleset):
    decks = list(standard_decks().values()) if real else ()
    for seed in range(2):
        following = Following(Match(play_match(seed, ruleset, decks, ("sensible", "random"))))
        assert following.misses == []
        assert following.followed > 5
