"""The Bench, evolving and retreating."""

from eventstore import events as e
from replay.cards.names import name_key
from replay.rules import demands
from replay.rules.book.attacks import unhindered
from replay.rules.table import Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Verdict, rule
from replay.words import plural_or_no


@rule("basic-pokemon", e.PokemonPlayed, parameters="cards", guide="I8 I19 I25")
def basic_pokemon(table: Table, event: e.PokemonPlayed) -> Verdict:
    """A player puts only Basic Pokémon into play, from their hand, and after set-up only onto the Bench."""
    facts, player = table.cards.pokemon(event.card.name), table.player(event.seat)
    misplaced = event.source != "hand" or (event.spot == "active" and table.turn.number)
    if facts.kind == "basic" and not misplaced:
        return KEPT
    if "enters_play" in facts.topics or not (facts.kind or misplaced):
        return NOT_CHECKED
    if misplaced:
        return Breach(f"{player} may play {facts.name} only from their hand onto the Bench.")
    message = f"{player} put {facts.name} into play, which is not a Basic Pokémon."
    return Breach(message, parameters=table.errata(facts.name, "kind"))


@rule(
    "bench-size", e.PokemonPlayed, e.TurnStarted, parameters="bench_size", guide="I1 I20 I25", effects=True, firm=True
)
def bench_size(table: Table, event: e.PokemonPlayed | e.TurnStarted) -> Verdict:
    """A Bench holds at most the ruleset's number of Pokémon, unless a card in play makes room for more."""
    sides = table.board.sides
    if isinstance(event, e.PokemonPlayed):
        benched = len(sides[event.seat].bench) + 1
        return _bench_fits(table, event.seat, benched, by_effect=bool(event.cause)) if event.spot == "bench" else None
    if not table.turn.bench_shrank:
        return None
    seat = int(len(sides[1].bench) > len(sides[0].bench))
    return _bench_fits(table, seat, len(sides[seat].bench))


def _bench_fits(table: Table, seat: int, benched: int, *, by_effect: bool = False) -> Verdict:
    size = table.ruleset.bench_size
    if benched <= size:
        return KEPT
    room = table.speaks("larger_bench", seat)
    # Within the Bench that the match was played with, nothing shows that the card was at work.
    if room and benched > table.played_under.bench_size:
        return NOT_CHECKED
    message = f"{table.player(seat)} has {benched} Pokémon on a Bench that holds {size}."
    # The count is right only if the importer has seen every Pokémon leave, and an effect that swaps two of them
    # may print the newcomer first.
    shaky = table.game.board_in_doubt or seat in table.game.bench_in_doubt or by_effect
    return Breach(message, shaky=shaky, caveat="A card in play may make room for more." if room else "")


@rule("first-turn-evolution", e.Evolved, parameters="first_turn_evolution", guide="I28", firm=True)
def first_turn_evolution(table: Table, event: e.Evolved) -> Verdict:
    """Neither player evolves on their own first turn, unless the ruleset or a card allows it."""
    if not 1 <= table.turn.number <= 2:
        return None
    if table.ruleset.first_turn_evolution:
        return KEPT
    if _may_evolve_early(table, event):
        return NOT_CHECKED
    return Breach(f"{table.player(event.seat)} evolved a Pokémon into {event.card.name} on their first turn.")


@rule("evolution-timing", e.Evolved, guide="I27 I28", firm=True)
def evolution_timing(table: Table, event: e.Evolved) -> Verdict:
    """A Pokémon does not evolve in the turn in which it came into play or last evolved."""
    side, fresh = table.board.sides[event.seat], table.turn.fresh
    if event.pokemon not in fresh or not (pokemon := side.find(event.pokemon)):
        return KEPT
    # A log does not tell Pokémon of one name apart.
    twin = table.live and any(other.name == pokemon.name and other.id not in fresh for other in side.in_play)
    if twin or _may_evolve_early(table, event):
        return NOT_CHECKED
    message = f"{table.title(event.seat, pokemon)} evolved into {event.card.name} in the turn that it was played."
    return Breach(message, shaky=table.game.board_in_doubt)


def _may_evolve_early(table: Table, event: e.Evolved) -> bool:
    own_text = table.cards.pokemon(event.card.name).topics
    return table.turn.unread or "early_evolution" in own_text or table.speaks("early_evolution", event.seat)


@rule("evolution-line", e.Evolved, parameters="cards", guide="I8 I27")
def evolution_line(table: Table, event: e.Evolved) -> Verdict:
    """An Evolution is played from the hand onto its previous stage."""
    if not (pokemon := table.board.sides[event.seat].find(event.pokemon)):
        return None
    old, new = table.facts(pokemon), table.cards.pokemon(event.card.name)
    if event.source != "hand":
        return Breach(f"{table.player(event.seat)} played {new.name} from outside their hand.")
    if new.evolves_from and name_key(new.evolves_from) == name_key(old.identity or old.name):
        return KEPT
    if not (new.evolves_from or new.kind == "basic") or "evolution_line" in old.topics + new.topics:
        return NOT_CHECKED
    source = f"evolves from {new.evolves_from}" if new.evolves_from else "is a Basic Pokémon"
    message = f"{table.title(event.seat, pokemon)} evolved into {new.name}, which {source}."
    return Breach(message, parameters=table.errata(new.name, "evolves_from"))


@rule("retreat-per-turn", e.Retreated, e.RetreatFailed, parameters="retreats_per_turn", guide="I35", firm=True)
def retreat_per_turn(table: Table, event: e.Retreated | e.RetreatFailed) -> Verdict:
    """A player retreats at most the ruleset's number of times in a turn, and not again after a failed try."""
    turn, limit = table.turn, table.ruleset.retreats_per_turn
    if turn.retreat_failed:
        return Breach(f"{table.player(event.seat)} tried to retreat again after a failed try.", parameters=())
    if limit == "any" or turn.retreats < limit:
        return KEPT
    if turn.unread or table.speaks("extra_retreat", event.seat):
        return NOT_CHECKED
    times = plural_or_no(turn.retreats + 1, "time")
    return Breach(f"{table.player(event.seat)} retreated {times} this turn. The limit is {limit}.")


@rule("retreat-cost", e.Retreated, e.RetreatFailed, parameters="cards", guide="I35")
def retreat_cost(table: Table, event: e.Retreated | e.RetreatFailed) -> Verdict:
    """Retreating needs a Benched Pokémon, and discards Energy to meet the Retreat Cost, with no card to spare."""
    side = table.board.sides[event.seat]
    if not (pokemon := side.find(event.pokemon)):
        return None
    if not side.bench and not table.game.board_in_doubt:
        return Breach(f"{table.title(event.seat, pokemon)} retreated with no Benched Pokémon to replace it.")
    cost = table.facts(pokemon).retreat
    if cost is None:
        return NOT_CHECKED
    units, unknown = demands.energy_in(table, event.paid)
    # Cards are discarded one at a time until the cost is met, so the last may overshoot it.
    if len(event.paid) <= cost <= len(units):
        return KEPT
    if unknown or table.game.board_in_doubt or table.speaks("retreat") or table.speaks("provides_energy", event.seat):
        return NOT_CHECKED
    message = f"{table.title(event.seat, pokemon)} paid {len(units)} Energy to retreat, and its Retreat Cost is {cost}."
    return Breach(message, len(units), cost, table.errata(pokemon.name, "retreat"))


@rule("retreat-condition", e.Retreated, e.RetreatFailed, parameters="frozen_retreat", guide="I38")
def retreat_condition(table: Table, event: e.Retreated | e.RetreatFailed) -> Verdict:
    """An Asleep or Paralyzed Pokémon does not retreat unless a card allows it, nor does a Frozen one by default."""
    return unhindered(table, event.seat, event.pokemon, "retreated", "frozen_retreat")
