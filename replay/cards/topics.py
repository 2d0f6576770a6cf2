"""The parts of the game that a card's English text speaks of. A referee holds back where a card may bend a rule."""

import re
from functools import lru_cache

# A pattern should err towards matching: a missed topic can make a legal play look illegal.
TOPICS = {
    "prizes": r"prize",
    "hp": r"\bHP\b",
    "retreat": r"retreat",
    "attack_cost": r"\bcosts?\b|necessary energy|energy (?:necessary|required|needed)|can use (?:th|any)",
    "damage": r"damage(?! counter)",
    "weakness": r"weakness",
    "resistance": r"resistance",
    "bench_size": r"(?:have|has) (?:up to |more than )?\d+ (?:benched )?pok[eé]mon|bench size|until they have \d",
    "first_turn": r"first turn|go(?:es)? (?:first|second)",
    "evolution": r"evol(?:v|ution)",
    "supporter": r"supporter",
    "energy_attachment": r"\battach\b",
    "conditions": r"special condition|asleep|burned|confused|paralyzed|poisoned",
    "provides_energy": r"provides?\b",
}
_PATTERNS = {topic: re.compile(pattern, re.IGNORECASE) for topic, pattern in TOPICS.items()}


@lru_cache(maxsize=8192)
def topics_of(text: str) -> frozenset[str]:
    return frozenset(topic for topic, pattern in _PATTERNS.items() if pattern.search(text))
