"""Everything that can happen in a match.

`seat` is 0 or 1, in the order of `MatchStarted.players`. Next to `pokemon` it is that Pokémon's owner.
Where an event has `count` and `cards`, `cards` holds the faces that are known, which may be fewer.
The docstrings are the source of the event reference.
"""

from typing import Any, Literal

from msgspec.structs import force_setattr

from eventstore.values import (
    CardFacts,
    CoinFace,
    Condition,
    Count,
    DamageStage,
    Doubt,
    Ending,
    Face,
    Seat,
    Source,
    Spot,
    Value,
    Zone,
)

POSITION = "the position"  # The cause of the events with which a match starts from a position.


class Event(Value, frozen=True, kw_only=True, tag_field="type"):
    """The fields that every event of a match may have.

    line: The line of the source text that it comes from, counted from 1.
    cause: The card, Ability or attack whose effect this is. Empty for a player's own action and for a rule.
    inferred: The source leaves it out or leaves it open, and the importer worked it out.
    """

    line: Count | None = None
    cause: str = ""
    inferred: bool = False


# Set-up


class MatchStarted(Event, frozen=True, tag="match_started"):
    """The first event of every match. Each player's cards are all in their deck.

    source: A `scoresheet` match has no board: only turns, Knock Outs, Prizes and an ending.
    ruleset: The name of the rules that it was played under.
    rules: That ruleset's values, so that the match needs no file beside it.
    cards: The facts of the cards in the match.
    decks: Each player's deck, by name, where the source knows it.
    viewpoint: The player whose hand the source shows.
    seed: What the engine needs to play the match again. Replay never reads it.
    occasion: A date, round and game number, which keep two games with the same events apart.
    position: The text of the position that it starts from, if any. The events that lay that out have the cause
        `the position`, and there is no set-up.
    deck_sizes: How many cards each player has in that position, which need not be `deck_size`.
    """

    players: tuple[str, str]
    source: Source = "recorded"
    deck_size: Count = 60
    ruleset: str = "standard"
    rules: dict[str, Any] = {}
    cards: tuple[CardFacts, ...] = ()
    decks: tuple[str, str] = ("", "")
    viewpoint: Seat | None = None
    language: str = ""
    seed: str = ""
    occasion: str = ""
    position: str = ""
    deck_sizes: tuple[Count, Count] | None = None

    def __post_init__(self) -> None:
        # Equal events must encode alike, and a default is left out only if it is the very object.
        for name, default in zip(self.__struct_fields__[::-1], self.__struct_defaults__[::-1], strict=False):
            if isinstance(default, str | tuple) and getattr(self, name) == default:
                force_setattr(self, name, default)


class TossCalled(Event, frozen=True, tag="toss_called"):
    """A player called the opening coin flip."""

    seat: Seat
    call: CoinFace


class TossWon(Event, frozen=True, tag="toss_won"):
    """A player won the opening coin flip, or rock-paper-scissors."""

    seat: Seat


class TurnOrderSet(Event, frozen=True, tag="turn_order_set"):
    """It was settled who goes first."""

    first: Seat


class MulliganTaken(Event, frozen=True, tag="mulligan_taken"):
    """A player showed their whole hand and put it back into their deck."""

    seat: Seat
    cards: tuple[Face, ...] = ()


class PrizesDealt(Event, frozen=True, tag="prizes_dealt"):
    """Cards from a player's deck became their Prize cards.

    picked: The player chose them.
    """

    seat: Seat
    count: Count
    cards: tuple[Face, ...] = ()
    picked: bool = False


# Turns


class TurnStarted(Event, frozen=True, tag="turn_started"):
    """A turn began.

    turn: Counts both players' turns from 1, and runs on through Sudden Death.
    seat: Null only on a scoresheet that does not say who started.
    """

    turn: Count
    seat: Seat | None


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    """A player passed, or ran out of time. A turn that an attack or an effect ends has no such event."""

    seat: Seat
    timed_out: bool = False


class CheckupStarted(Event, frozen=True, tag="checkup_started"):
    """The Pokémon Checkup after a turn began. One in which nothing happens may have no event."""


# Chance


class CoinFlipped(Event, frozen=True, tag="coin_flipped"):
    """A player flipped a coin.

    face: Null if it landed out of sight, and so does not count.
    condition: The Special Condition that called for it.
    """

    seat: Seat
    face: CoinFace | None
    condition: Condition | None = None


class Shuffled(Event, frozen=True, tag="shuffled"):
    """A player shuffled one of their piles.

    order: Every card's name afterwards, top first, when that is known.
    """

    seat: Seat
    zone: Zone = "deck"
    method: Literal["unknown", "uniform", "ten_piles"] = "unknown"
    order: tuple[str, ...] = ()


# Cards between piles


class CardsDrawn(Event, frozen=True, tag="cards_drawn"):
    """Cards went from a player's deck to their hand.

    reason: A `search` picks its cards; the others take them from the top.
    in_hand: More faces that later lines prove are in the hand from this step on.
    """

    seat: Seat
    count: Count
    cards: tuple[Face, ...] = ()
    reason: Literal["effect", "search", "turn", "opening_hand", "mulligan_bonus"] = "effect"
    in_hand: tuple[Face, ...] = ()


class CardsMoved(Event, frozen=True, tag="cards_moved"):
    """Cards went from one of a player's piles to another.

    place: Where in the deck they went.
    in_hand: More faces that later lines prove are in the hand from this step on.
    """

    seat: Seat
    source: Zone
    target: Zone
    count: Count
    cards: tuple[Face, ...] = ()
    place: Literal["within", "top", "bottom"] = "within"
    in_hand: tuple[Face, ...] = ()


class CardsRevealed(Event, frozen=True, tag="cards_revealed"):
    """A player showed cards, which stay where they are.

    zone: The pile that holds them, if that is known.
    """

    seat: Seat
    cards: tuple[Face, ...]
    zone: Zone | None = None


# Pokémon in play


class PokemonPlayed(Event, frozen=True, tag="pokemon_played"):
    """A card came into play as a new Pokémon.

    pokemon: Its id, which no other Pokémon of the match has, and which it keeps until it leaves play.
    hp: Its maximum HP, if known.
    """

    seat: Seat
    pokemon: Count
    card: Face
    spot: Spot = "bench"
    source: Zone = "hand"
    hp: Count | None = None


class Evolved(Event, frozen=True, tag="evolved"):
    """A card was put on top of a Pokémon.

    cured: The Special Conditions that this ended.
    """

    seat: Seat
    pokemon: Count
    card: Face
    source: Zone = "hand"
    hp: Count | None = None
    cured: tuple[Condition, ...] = ()


class Devolved(Event, frozen=True, tag="devolved"):
    """The top card of an evolved Pokémon went to a pile."""

    seat: Seat
    pokemon: Count
    target: Zone = "hand"
    hp: Count | None = None
    cured: tuple[Condition, ...] = ()


class PokemonSwapped(Event, frozen=True, tag="pokemon_swapped"):
    """A Pokémon's top card changed places with a card in a pile. All that was on it or under it stayed."""

    seat: Seat
    pokemon: Count
    card: Face
    source: Zone
    hp: Count | None = None


class CardAttached(Event, frozen=True, tag="card_attached"):
    """An Energy or a Tool went from a pile to a Pokémon."""

    seat: Seat
    pokemon: Count
    card: Face
    source: Zone = "hand"


class AttachmentMoved(Event, frozen=True, tag="attachment_moved"):
    """An attached card went from one of a player's Pokémon to another."""

    seat: Seat
    pokemon: Count
    to_pokemon: Count
    card: Face


class CardsDetached(Event, frozen=True, tag="cards_detached"):
    """Cards attached to a Pokémon, or under it, went to a pile."""

    seat: Seat
    pokemon: Count
    cards: tuple[Face, ...]
    target: Zone = "discard"


class PokemonRemoved(Event, frozen=True, tag="pokemon_removed"):
    """A Pokémon left play without being Knocked Out.

    target: Where its Pokémon cards went.
    attached_to: Where its attached cards went.
    """

    seat: Seat
    pokemon: Count
    target: Zone
    attached_to: Zone = "discard"


class Retreated(Event, frozen=True, tag="retreated"):
    """A player retreated their Active Pokémon.

    to_pokemon: The Benched Pokémon that took its place. Null if the source stops before it says.
    paid: The Energy discarded for it.
    """

    seat: Seat
    pokemon: Count
    to_pokemon: Count | None
    paid: tuple[Face, ...] = ()
    cured: tuple[Condition, ...] = ()


class RetreatFailed(Event, frozen=True, tag="retreat_failed"):
    """A player paid to retreat, and a coin flip kept the Pokémon Active."""

    seat: Seat
    pokemon: Count
    paid: tuple[Face, ...] = ()


class Switched(Event, frozen=True, tag="switched"):
    """An effect made this Benched Pokémon Active, and sent the Active Pokémon to the Bench."""

    seat: Seat
    pokemon: Count
    cured: tuple[Condition, ...] = ()


class Promoted(Event, frozen=True, tag="promoted"):
    """A Benched Pokémon filled the empty Active Spot."""

    seat: Seat
    pokemon: Count


class HpChanged(Event, frozen=True, tag="hp_changed"):
    """A Tool, a Stadium or an Ability changed a Pokémon's maximum HP."""

    seat: Seat
    pokemon: Count
    hp: Count | None


# Trainers, Abilities and attacks


class TrainerPlayed(Event, frozen=True, tag="trainer_played"):
    """A player played an Item, a Supporter or the like from their hand, and it went to their discard pile."""

    seat: Seat
    card: Face


class StadiumPlayed(Event, frozen=True, tag="stadium_played"):
    """A Stadium came into play. One that was there went to its own owner's discard pile.

    other_half: The second card of a Stadium that is made of two. They come into play and leave it together.
    """

    seat: Seat
    card: Face
    source: Zone = "hand"
    other_half: Face | None = None


class StadiumUsed(Event, frozen=True, tag="stadium_used"):
    """A player used the Stadium in play."""

    seat: Seat
    name: str


class StadiumRemoved(Event, frozen=True, tag="stadium_removed"):
    """The Stadium in play went to one of its owner's piles."""

    target: Zone = "discard"


class AbilityUsed(Event, frozen=True, tag="ability_used"):
    """A player used an Ability.

    pokemon: Null if the source credits it to a card that is not in play.
    """

    seat: Seat
    pokemon: Count | None
    name: str


class AttackUsed(Event, frozen=True, tag="attack_used"):
    """A Pokémon began an attack. Its damage and effects are the events that follow."""

    seat: Seat
    pokemon: Count
    name: str


class CardActivated(Event, frozen=True, tag="card_activated"):
    """A card in play took effect by itself."""

    name: str


class OptionChosen(Event, frozen=True, tag="option_chosen"):
    """A player made a choice that an effect offered, such as an attack to copy."""

    seat: Seat
    option: str


class EffectPrevented(Event, frozen=True, tag="effect_prevented"):
    """Damage or an effect was prevented.

    target: The name of the Pokémon that was spared, if the source gives it.
    """

    what: Literal["damage", "effect"]
    target: str = ""


class PowerSpent(Event, frozen=True, tag="power_spent"):
    """A player used up a once-a-game power, such as their VSTAR Power."""

    seat: Seat
    power: str


# Damage and Special Conditions


class DamageDealt(Event, frozen=True, tag="damage_dealt"):
    """A Pokémon took damage from the attack named in `cause`.

    amount: The final damage, which may be 0.
    attacker: The id of the Pokémon that attacked.
    stages: The calculation, as far as the source gives it.
    """

    seat: Seat
    pokemon: Count
    amount: Count
    attacker: Count | None = None
    stages: tuple[DamageStage, ...] = ()


class CountersPlaced(Event, frozen=True, tag="counters_placed"):
    """Damage counters, of 10 damage each, were put on a Pokémon.

    condition: The Special Condition that put them there.
    """

    seat: Seat
    pokemon: Count
    count: Count
    condition: Condition | None = None


class CountersMoved(Event, frozen=True, tag="counters_moved"):
    """Damage counters went from one Pokémon to another."""

    seat: Seat
    pokemon: Count
    to_seat: Seat
    to_pokemon: Count
    count: Count


class Healed(Event, frozen=True, tag="healed"):
    """Damage was taken off a Pokémon.

    amount: What was really taken off, which may be less than the card offers.
    """

    seat: Seat
    pokemon: Count
    amount: Count


class ConditionApplied(Event, frozen=True, tag="condition_applied"):
    """A Pokémon got a Special Condition.

    cured: The Special Conditions that it replaced.
    """

    seat: Seat
    pokemon: Count
    condition: Condition
    cured: tuple[Condition, ...] = ()


class ConditionsEnded(Event, frozen=True, tag="conditions_ended"):
    """A Pokémon recovered from Special Conditions."""

    seat: Seat
    pokemon: Count
    cured: tuple[Condition, ...]


# Knock Outs, Prizes and the end


class KnockedOut(Event, frozen=True, tag="knocked_out"):
    """A Pokémon was Knocked Out, and left play with all its cards. `cause` names the attack or effect, if any.

    pokemon: Null in a match with no board.
    how: What finished it. Null if the source does not say.
    by: The name of the Pokémon or card that did it.
    target: Where its Pokémon cards went.
    attached_to: Where its attached cards went.
    """

    seat: Seat
    pokemon: Count | None
    name: str
    how: Literal["attack", "counters", "condition", "effect"] | None = None
    by: str = ""
    target: Zone = "discard"
    attached_to: Zone = "discard"


class PrizesTaken(Event, frozen=True, tag="prizes_taken"):
    """A player moved some of their Prize cards into their hand.

    in_hand: More faces that later lines prove are in the hand from this step on.
    lacking: How many more the source says that they took, beyond all that they had left.
    """

    seat: Seat
    count: Count
    cards: tuple[Face, ...] = ()
    in_hand: tuple[Face, ...] = ()
    lacking: Count = 0


class SuddenDeathStarted(Event, frozen=True, tag="sudden_death_started"):
    """Both players won at once. Every card went back into its deck, and set-up begins again."""


class MatchEnded(Event, frozen=True, tag="match_ended"):
    """The match ended. One that is cut short has no such event.

    winner: Null for a tie.
    reasons: Each way in which it was won, or why it was stopped.
    """

    winner: Seat | None
    reasons: tuple[Ending, ...] = ()


# What the importer has to say about its source


class DoubtsChanged(Event, frozen=True, tag="doubts_changed"):
    """From this step on, these are a player's Pokémon of which the source allows another reading."""

    seat: Seat
    doubts: tuple[Doubt, ...] = ()


class Remarked(Event, frozen=True, tag="remarked"):
    """A line of the source that is understood and changes nothing, such as a lost connection."""

    text: str


class LineUnread(Event, frozen=True, tag="line_unread"):
    """A line of the source that the importer cannot read."""

    text: str


class LineContradicted(Event, frozen=True, tag="line_contradicted"):
    """A line of the source does not fit the board, and was applied only as far as it could be."""

    problem: str


MatchEvent = (
    MatchStarted | TossCalled | TossWon | TurnOrderSet | MulliganTaken | PrizesDealt
    | TurnStarted | TurnEnded | CheckupStarted | CoinFlipped | Shuffled
    | CardsDrawn | CardsMoved | CardsRevealed
    | PokemonPlayed | Evolved | Devolved | PokemonSwapped
    | CardAttached | AttachmentMoved | CardsDetached | PokemonRemoved
    | Retreated | RetreatFailed | Switched | Promoted | HpChanged
    | TrainerPlayed | StadiumPlayed | StadiumUsed | StadiumRemoved
    | AbilityUsed | AttackUsed | CardActivated | OptionChosen | EffectPrevented | PowerSpent
    | DamageDealt | CountersPlaced | CountersMoved | Healed | ConditionApplied | ConditionsEnded
    | KnockedOut | PrizesTaken | SuddenDeathStarted | MatchEnded
    | DoubtsChanged | Remarked | LineUnread | LineContradicted
)  # fmt: skip
