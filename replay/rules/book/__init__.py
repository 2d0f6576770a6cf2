"""Every rule, by its id, in the order of a game.

Each module is a chapter, and its docstring is the chapter's title. `limits` has the simplest rules to start from.
"""

from replay.rules.book import attacks, conditions, damage, knock_outs, limits, pokemon, set_up, turns, winning
from replay.rules.verdict import Rule

CHAPTERS: dict[str, list[Rule]] = {
    (chapter.__doc__ or "").rstrip("."): [rule for rule in vars(chapter).values() if isinstance(rule, Rule)]
    for chapter in (set_up, turns, limits, pokemon, attacks, damage, conditions, knock_outs, winning)
}
RULES: dict[str, Rule] = {rule.id: rule for rules in CHAPTERS.values() for rule in rules}
# These judge one calculation, and a wrong figure is a breach of only one of them.
DAMAGE_RULES = frozenset(rule.id for rule in CHAPTERS["Damage"])
