import pytest

from replay.follow.card_effects import judge_with_cards
from replay.rules import load_ruleset

RECON = "Red's Drakloak used Recon Directive.\n- Red drew Night Stretcher.\n"
MORE_DAMAGE = ("Drakloak for 60", "Drakloak for 70")


def messages(match, ruleset=None):
    return [each.message for each in judge_with_cards(match, ruleset).findings if each.rule == "card-effect"]


def test_a_true_log_is_checked_and_has_no_finding(match_with):
    judgement = judge_with_cards(match_with())
    assert (judgement.findings, judgement.checked["card-effect"]) == ([], 18)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (*MORE_DAMAGE, "The log shows 70 damage done to Red's Drakloak, and Mind Bend allows 60."),
        (*MORE_DAMAGE, "In our words: Printed damage: 60. Make your opponent's Active Pokémon Confused."),
        ("Blue drew 3", "Blue drew 4", "4 cards going from Blue's deck to the hand, and Flip the Script allows 3."),
        ("Blue drew 3", "Blue drew 2", "2 cards going from Blue's deck to the hand, and Flip the Script allows 3."),
        (
            "drew Fezandipiti ex",
            "drew Iono",
            "Iono going from Blue's deck to the hand, and Cyrano allows no such card.",
        ),
        (
            "drew Duskull",
            "drew Munkidori",
            "Munkidori going from Red's deck into play, and Buddy-Buddy Poffin allows no",
        ),
        ("landed on heads", "landed on tails", "taken off Blue's Pokémon, and Crushing Hammer allows no such card"),
        ("now Confused", "now Burned", "Red's Pokémon left Burned, and Mind Bend allows Confused."),
        (RECON, RECON * 2, "Red using Recon Directive, and it has been used as often as it may be."),
    ],
)
def test_a_finding_says_what_the_log_shows_and_what_the_card_allows(match_with, old, new, message):
    (found,) = messages(match_with(old, new))
    assert message in found


@pytest.mark.parametrize(
    "line",
    [
        "Blue played Future Friend.",
        "Blue attached Future Belt to Munkidori in the Active Spot.",
        "Blue's Munkidori used Future Sight.",
        "Something odd happened.",
    ],
)
def test_the_rule_is_silent_where_something_else_may_explain_the_line(match_with, line):
    judgement = judge_with_cards(match_with("- Blue drew 3 cards.", f"- Blue drew 3 cards.\n{line}", *MORE_DAMAGE))
    assert [each for each in judgement.findings if each.rule == "card-effect"] == []
    assert judgement.not_checked["card-effect"] > 0


def test_a_line_that_is_left_out_is_no_finding(match_with):
    assert not messages(match_with("- Red's Drakloak is now Confused.\n", ""))


def test_a_card_is_not_blamed_under_other_rules(match_with):
    match = match_with(*MORE_DAMAGE)
    assert messages(match, load_ruleset("standard"))
    assert not messages(match, load_ruleset("wizards"))
