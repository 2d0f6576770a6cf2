"""The parts of the game that a script speaks of. The referee holds back where a card may bend a rule."""

from collections.abc import Iterator
from functools import cache

from replay.engine.cards import Script as AnyScript
from replay.scripts import language as words

_OF_MODIFIERS = {
    "hp": "hp",
    "types": "weakness resistance",
    "retreat": "retreat",
    "free_retreat": "retreat",
    "bench_size": "larger_bench",
    "tool_slots": "extra_tool",
    "cost": "attack_cost",
    "any_cost": "attack_cost",
    "cost_is": "attack_cost",
    "lent_attacks": "attack_cost damage other_targets",
    "attack_twice": "extra_attack",
    "attack_first_turn": "first_turn_attack",
    "deals": "damage",
    "deals_to_any": "damage",
    "dealt": "damage",
    "takes": "damage",
    "prevent_damage": "damage",
    "prevent_big_damage": "damage",
    "confusion": "checkup",
    "base_damage": "damage",
    "weakness_times": "weakness",
    "no_weakness": "weakness",
    "weakness_is": "weakness",
    "keeps_conditions": "checkup",
    "immune": "checkup",
    "poison": "checkup",
    "burn": "checkup",
    "plain_energy": "provides_energy",
    "more_energy": "provides_energy",
    "evolves_at_once": "early_evolution",
    "evolves_first_turn": "early_evolution",
    "evolves_as": "evolution_line",
}
_OF_EXEMPTIONS = {
    "from_bench": "from_bench",
    "starts_active": "enters_play",
    "starts_only": "enters_play",
    "extra_stadium": "extra_stadium",
}
_OF_WORDS: dict[type, str] = {
    words.AsPokemon: "enters_play",
    words.Barrage: "other_targets",
    words.CopyAttack: "copies",
    words.CopySupporter: "copies",
    words.Damage: "other_targets",
    words.ExtraTurn: "extra_turn",
    words.KnockOut: "knock_out",
    words.Prevent: "damage",
    words.TakePrizes: "more_prizes gives_prize",
    words.Win: "wins",
}
_ITEM_LOCK = words.During("their_next_turn", words.Modify("no_play", words.THEIRS, against=words.ITEM))


def topics_of(*scripts: AnyScript | None) -> tuple[str, ...]:
    found = (_topics(script) for script in scripts if isinstance(script, words.Script))
    return tuple(sorted(frozenset[str]().union(*found)))


@cache
def _topics(script: words.Script) -> frozenset[str]:
    found = [_OF_EXEMPTIONS.get(exemption, "") for exemption in script.exempt]
    if "first_turn" in script.exempt:
        found.append("first_turn_attack" if script.kind == "attack" else "first_turn_play")
    if script.kind == "attack" and script.do and _ITEM_LOCK in script.do.steps():
        found.append("item_lock")
    found += (topics for word in script.walk() for topics in _of_word(word))
    return frozenset(" ".join(found).split())


def _of_word(word: words.Word) -> Iterator[str]:
    yield _OF_WORDS.get(type(word), "")
    if isinstance(word, words.Modify):
        yield _OF_MODIFIERS.get(word.topic, "")
    elif isinstance(word, words.Hit | words.Damage | words.Barrage):
        yield " ".join(ignored for ignored in word.ignoring if ignored != "effects")
    elif isinstance(word, words.When) and word.topic == "taken_as_prize":
        yield "from_prizes"
    elif isinstance(word, words.During) and word.span != "this_turn":
        yield "next_turn" if word.span.endswith("turn") else "lasting"
    elif isinstance(word, words.MorePrizes):
        yield "fewer_prizes" if word.change < 0 else "one_more_prize gives_prize" + " more_prizes" * (word.change > 1)
    elif isinstance(word, words.Afflict) and word.poison:
        yield "checkup lasting"
