"""Writes the reference of rules and parameters: `python -m replay.rules.reference docs`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from replay.rules.book import CHAPTERS, RULES
from replay.rules.loading import BUILT_IN, load_ruleset
from replay.rules.ruleset import Ruleset, parameters

# The statements of the Italian and the Japanese guide, in brief.
STATEMENTS = {
    "I1": "Two players, each with an Active Pokémon and a Bench",
    "I2": "60 cards a deck",
    "I3": "A coin and damage counters",
    "I4": "Win by taking all 6 Prize cards",
    "I5": "Win when the opponent's deck is empty",
    "I6": "Win when the opponent has no Pokémon left",
    "I7": "Pokémon, Energy and Trainer cards",
    "I8": "An Evolution goes onto its previous stage",
    "I9": "Abilities come before the attack",
    "I10": "Attacks need Energy, of nine types",
    "I11": "Colorless Energy suits every Pokémon; other types pay for their own symbol",
    "I12": "Any Energy pays a Colorless cost",
    "I13": "Trainer cards have kinds, Rocket's Secret Machine among them",
    "I14": "A flip decides who starts",
    "I15": "Players pick their Prize cards",
    "I16": "Seven cards from the other 54",
    "I17": "A hand with no Basic Pokémon is a mulligan",
    "I18": "The opponent may then draw 2",
    "I19": "The Active Pokémon is placed face down",
    "I20": "Up to 5 on the Bench",
    "I21": "Where the deck lies",
    "I22": "No draw on turn 1",
    "I23": "Turns alternate, and only their player acts",
    "I24": "Draw, act, attack",
    "I25": "Bench a Pokémon, even one just drawn",
    "I26": "Replace a Knocked Out Pokémon",
    "I27": "Evolve any number of Pokémon",
    "I28": "No evolving of a Pokémon just played or evolved",
    "I29": "Evolving keeps damage and ends Special Conditions",
    "I30": "One Energy a turn",
    "I31": "Any number of Trainer cards",
    "I32": "One Supporter or one Stadium a turn",
    "I33": "A played Trainer card is discarded",
    "I34": "Active and Benched Pokémon use Abilities",
    "I35": "Retreat, at its cost",
    "I36": "No retreat on turn 1",
    "I37": "Retreating keeps damage and ends Special Conditions",
    "I38": "No retreat while Asleep or Paralyzed",
    "I39": "One attack a turn, Active against Active",
    "I40": "An attack needs its Energy",
    "I41": "Damage stays marked on the Pokémon",
    "I42": "Weakness doubles",
    "I43": "Resistance takes off 30",
    "I44": "Poison does 10 each turn",
    "I45": "Confused, Burned, Frozen, Paralyzed and Asleep",
    "I46": "A Knocked Out Pokémon is discarded and replaced at once",
    "I47": "A Prize card for a Knock Out",
    "I48": "In a double Knock Out, the turn's player goes last",
    "I49": "An attack or a pass ends the turn",
    "J1": "Five steps, in a fixed order",
    "J2": "Step 1 is the attack's number and text",
    "J3": "Nothing else counts in step 1",
    "J4": "Zero after step 1 is final",
    "J5": "Even with Muscle Band",
    "J6": "Step 2 is the effects on the attacker",
    "J7": "Muscle Band adds 20, against the Active Pokémon only",
    "J8": "Step 3: Weakness doubles",
    "J9": "No Weakness on the Bench",
    "J10": "Step 4: Resistance takes off 20",
    "J11": "No Resistance on the Bench",
    "J12": "Step 5 is the effects on the defender",
    "J13": "Hard Charm takes off 20, on the Bench too",
    "J14": "What remains is the damage",
    "J15": "Whose effect it is decides between steps 2 and 5",
    "J16": "Zero after step 2, 4 or 5 is final too",
    "J17": "Rulings may go beyond the five steps",
    "J18": "A coin decides where a text or a condition asks",
    "J19": "A coin that lands out of sight is flipped again",
    "J20": "How to hold the coin",
    "J21": "A shuffle hides the deck's order from both players",
    "J22": "The ten-pile shuffle",
}
NOTHING_TO_TEST = ("I21", "J17", "J20")
FOR_THE_ENGINE = ("J21", "J22")

_INTRODUCTION = """\
# Rules and parameters

<!-- Written by `python -m replay.rules.reference docs`. Change the source, not this page. -->

Every rule that `prizelog check` applies, and every key of a ruleset. [The referee](referee.md) explains their use.
"""


def _table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    heads = list(heads)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (heads, ["---"] * len(heads), *rows))


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def shown(ruleset: Ruleset, key: str) -> str:
    """A parameter's value for people, with a question mark on what no source confirms."""
    value = getattr(ruleset, key)
    if isinstance(value, tuple):
        text = ", ".join(item + "?" * (f"{key}.{item}" in ruleset.unconfirmed) for item in value) or "none"
    else:
        text = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return text + " ?" * (key in ruleset.unconfirmed)


def _values(key: str) -> str:
    """The value under `standard`, then each other value with the rulesets that have it."""
    having: dict[str, list[str]] = {shown(load_ruleset("standard"), key): []}
    for name in BUILT_IN:
        having.setdefault(shown(load_ruleset(name), key), []).append(name)
    usual, *others = having
    return "<br>".join([f"**{usual}**", *(f"{value}: {_code(having[value])}" for value in others)])


def _sections() -> Iterator[str]:
    yield _INTRODUCTION
    yield "## Rules\n\nA firm rule rests on a log's printed lines alone. `cards` stands for a ruleset's errata.\n"
    for title, rules in CHAPTERS.items():
        rows = ((f"`{rule.id}`", rule.text, _code(rule.parameters), "yes" * rule.firm) for rule in rules)
        yield f"### {title}\n\n{_table(('Rule', 'Says', 'Reads', 'Firm'), rows)}"
    yield "## Rulesets\n\n" + _table(
        ("Id", "Covers"), ((f"`{name}`", load_ruleset(name).description) for name in BUILT_IN)
    )
    yield (
        "## Parameters\n\nThe value in bold is that of `standard` and of every ruleset not named."
        " A question mark means that no source confirms a value for its era.\n"
    )
    rows = ((label, f"`{key}`", meaning, _values(key)) for key, label, meaning, _ in parameters().values())
    yield _table(("#", "Key", "Meaning", "Values"), rows)
    yield (
        "## The two guides\n\n`italian-guide` holds the statements I1 to I49, and `sun-moon-jp` J1 to J22."
        " Each has a test named after it, such as `test_i30_…`.\n"
    )
    yield _table(("#", "Statement", "Rule"), ((label, text, _kept_by(label)) for label, text in STATEMENTS.items()))


def _kept_by(statement: str) -> str:
    if statement in NOTHING_TO_TEST:
        return "nothing to enforce"
    if statement in FOR_THE_ENGINE:
        return "the engine's shuffles"
    return _code(rule.id for rule in RULES.values() if statement in rule.guide)


def page() -> str:
    return "\n".join(_sections())


if __name__ == "__main__":
    Path(sys.argv[1], "rules.md").write_text(page(), encoding="utf-8", newline="\n")
