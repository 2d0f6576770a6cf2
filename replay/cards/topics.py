"""The parts of the game that a card's English text speaks of. A referee holds back where a card may bend a rule."""

import re
from functools import lru_cache

_CHANGES_TYPE = r"type is|(?:is|are|it's|becomes?) (?:both |now |an? |the same )?(?:\S+(?:,| and|, and) )*\S* ?types?\b"

# A pattern should err towards matching: a missed topic can make a legal play look illegal.
# Each is searched for in the text in lower case, with plain apostrophes and no accents on "Pokémon".
TOPICS = {
    # Limits that a card lifts
    "first_turn_play": (
        r"go first, you (?:may|can) (?:use|play) this card"
        r"|(?:use|play) this card (?:even )?(?:during|on) your first turn(?! or)"
    ),
    "first_turn_attack": (
        r"go first, (?:you|this pokemon)[^.]* attack|(?:can|may) (?:use this )?attack[^.,]* first turn"
    ),
    "early_evolution": (
        r"(?<!can't )evolve[^.]*(?:during|on) (?:the|your|their|his or her) "
        r"(?:first turn|turn (?:you|they|he|it|that)|same turn)|turns in play"
    ),
    "extra_energy": (
        r"attach (?:up to \d|any number)[^.]*(?:instead of 1|next turn)|next turn[^.]*may attach any number"
        r"|attach an? (?:additional|extra|second)|face-down prize[^.]* attach this card"
    ),
    "extra_supporter": (
        r"play (?:up to )?(?:[2-9]|two|another|an additional|a second|any number of|more than \w+) supporter"
        # A log may print the use of Grant from the discard pile like the playing of it.
        r"|if this (?!pokemon)\w+ is in your discard pile"
    ),
    "extra_stadium": r"same turn you play|play (?:[2-9]|two|another|an additional|a second) stadium",
    "extra_retreat": r"retreat (?:twice|again|as often|more than once|any number)",
    "extra_tool": r"(?:may|can) have (?:up to )?\d pokemon tool",
    "extra_attack": r"attack[^.]* twice|attack again",
    "extra_turn": r"another turn|extra turn|skips? (?:their|his or her) next turn",
    "larger_bench": r"can have (?:up to )?\d+ (?:benched )?pokemon",
    "despite_condition": r"even if[^.,)]* (?:asleep|paralyzed|special condition)",
    "from_bench": r"even if[^.,)]* bench|attack[^.]* from (?:your|the) bench",
    "from_prizes": r"as a face-down prize",
    "enters_play": (
        r"as if it were|setting up|put this pokemon (?:onto|into play)|(?:play|put) this card (?:as|onto your bench)"
        r"|as your new active|as a pokemon tool|as a special energy"
    ),
    "evolution_line": (
        r"can evolve into any|onto this pokemon to evolve|play this card from your hand to evolve|as if it evolved"
    ),
    # Prize cards and the end
    "one_more_prize": r"(?:takes?|draw) (?:1|one) more prize|take an? (?:extra|additional) prize",
    "gives_prize": r"(?:that player|opponent|each player) (?:may )?(?:takes?|draws?) (?:an?|\d|one)(?: more)? prize",
    "more_prizes": (
        r"(?:take|takes|draw) (?:a|an?other|[2-9]|1|that many|up to \d)(?: more)?(?<! 1 more) prize"
        r"|(?<!face-down )prize cards?[^.]* into your hand|face-down prize cards[^.]* into your hand"
    ),
    "fewer_prizes": (
        r"(?:fewer|less) prize cards?\b(?! remaining| left)|(?:can't|doesn't|not) take (?:any|a) prize"
        r"|prize cards? they would take|doesn't count as a knocked out"
    ),
    "wins": r"(?:win|lose)s? (?:this|the) game",
    "knock_out": r"(?:is|are|be) (?:now )?knocked out(?:\.|$| instead| at the end| \()|knock out",
    # Numbers that a card changes
    "hp": r"[-+−–]\d+ hp|maximum hp|hp (?:is|becomes)|more hp\b(?! remaining)|less hp|not knocked out",
    "retreat": r"(?<!can't )retreat",
    "attack_cost": (
        r"(?<!retreat )\bcosts?\b(?!\))|(?:can use|be used)[^.]* for\b|ignore all[^.]* energy|(?:for|needs?) no energy"
        r"|without[^.]* energy"
    ),
    "provides_energy": r"provides?\b|(?:are|is|becomes?) \S+ energy instead|counts? as[^.]* energy",
    "damage": (
        r"(?:more|less|no|any|that|base|much) damage(?! counter)|prevent"
        r"|damage(?! counter)[^.]*(?:reduced|increased|doubled|instead|halved)|does nothing"
    ),
    "weakness": f"weakness|{_CHANGES_TYPE}",
    "resistance": f"resistance|{_CHANGES_TYPE}",
    "other_targets": (
        r"bench|itself|each (?:of|pokemon|player|active)|\d of (?:your|the)|of your (?:opponent's )?pokemon"
        r"|that pokemon|attacking pokemon|to this pokemon|new active"
    ),
    "checkup": (
        r"checkup|between turns|instead of [123]|recovers? from|remove[^.]* special condition"
        r"|special conditions? (?:is|are)n't removed|more damage counters"
    ),
    "turn_draw": r"(?:beginning|start) of (?:your|their|his or her|each player's|your opponent's)(?: next)? turn",
    # Effects of other shapes
    "item_lock": (
        r"(?:^|\. )(?:during your opponent's next turn, they|your opponent) can't play any item cards from "
        r"(?:their|his or her) hand(?: during (?:their|his or her) next turn)?\."
    ),
    "ends_effects": r"remove all effects|effects[^.]* on you\b|done to you\b",
    "copies": r"use (?:it|that attack|the chosen attack)\b|as this attack|copies that attack|use the effect of",
    "next_turn": r"next turn",
    "lasting": r"rest of (?:this|the) game|instead of [123] |until[^.]* leaves",
}
# These only repeat a rule.
_REMINDERS = (
    r"\((?:(?:before|after) applying weakness and resistance"
    r"|don't apply weakness and resistance for benched pokemon\."
    r"|you still need the necessary energy[^)]*)\)"
    r"|(?:you|players|this pokemon) can't (?:use this \w+|evolve[^.]*?) during (?:your|their) first turn[^.]*"
)


@lru_cache(maxsize=8192)
def topics_of(text: str) -> frozenset[str]:
    """The topics of a card's text. Few cards lack a script, so the patterns are compiled only when one turns up."""
    plain = re.sub(_REMINDERS, "", " ".join(text.lower().replace("’", "'").replace("é", "e").split()))
    return frozenset(topic for topic, pattern in TOPICS.items() if re.search(pattern, plain))
