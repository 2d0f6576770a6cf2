"""What a catalogue's printings do, as their scripts tell it."""

from collections.abc import Iterator
from functools import cache

from replay.cards.meaning import Meaning, meaning_of_text
from replay.cards.printing import Move, Printing
from replay.scripts import language as words
from replay.scripts.sets import scripts
from replay.scripts.topics import topics_of
from replay.scripts.zones import zones_of

# A log shows less than the engine records, and can make these look like a player's own action or an attack's damage.
_IN_A_LOG: dict[type, str] = {
    words.Endure: "hp",
    words.Hit: "damage",
    words.MoveCounters: "other_targets",
    words.PutCounters: "other_targets",
    words.Spread: "other_targets",
    words.Swap: "early_evolution",
    words.Switch: "other_targets",
}
_AT_MOMENTS = {"checkup": "checkup", "retreating": "retreat"}
# A log may print the use of a card from the hand or the discard pile like the playing of it.
_OF_EXEMPTIONS = {"from_hand": "enters_play", "from_discard": "enters_play", "knocks_itself_out": "knock_out"}


def script_of(part: Printing | Move) -> words.Script | None:
    """The script of a Trainer or an Energy card, or of an attack or an Ability, whether shipped or synced.

    None means that it is unscripted if it has a `wording`. If it has none, it has no text and needs no script.
    """
    return scripts().get(part.wording)


def meaning_of(part: Printing | Move) -> Meaning:
    """What a text means to the reader of a log: by its script, else by its words, and with neither, anything."""
    return _meaning(part.wording) or meaning_of_text(part)


@cache
def _meaning(wording: str) -> Meaning | None:
    """It is kept by the wording, since a script is slow to hash."""
    if not (script := scripts().get(wording)):
        return None
    topics = frozenset((*topics_of(script), *filter(None, _topics_in_a_log(script))))
    lends = any(isinstance(word, words.Modify) and word.topic == "lent_attacks" for word in script.walk())
    return Meaning(topics, script.hits, lends, *zones_of(script), _energy_needed(script))


def _energy_needed(script: words.Script) -> str:
    when, once_a_turn = script.when, script.kind == "ability" and script.acts and script.limit == "turn"
    if once_a_turn and isinstance(when, words.Energy) and when.type and when == words.Energy(words.SELF, when.type):
        return when.type
    return ""


def _topics_in_a_log(script: words.Script) -> Iterator[str]:
    yield from (_OF_EXEMPTIONS.get(exemption, "") for exemption in script.exempt)
    for word in script.walk():
        yield _IN_A_LOG.get(type(word), "")
        if isinstance(word, words.When):
            yield _AT_MOMENTS.get(word.topic, "")
        elif isinstance(word, words.Evolve) and script.kind == "ability":
            yield "evolution_line"
        elif isinstance(word, words.Grants) and "from_discard" in word.power.exempt:
            yield "extra_supporter"
