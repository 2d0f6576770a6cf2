"""Turns."""

from eventstore import events as e
from replay.rules import demands
from replay.rules.table import Table
from replay.rules.verdict import ACTIONS, KEPT, NOT_CHECKED, Breach, Resumption, Verdict, rule
from replay.words import plural_or_no


@rule("turn-order", e.TurnStarted, guide="I23 I49")
def turn_order(table: Table, event: e.TurnStarted) -> Verdict:
    """The starting player has the first turn, and then the players take turns."""
    last = table.turn
    if event.seat is None or (last.seat is None and table.game.first is None):
        return NOT_CHECKED
    due = demands.next_seat(table)
    if event.seat == due:
        return KEPT
    if last.unread or table.speaks("extra_turn", event.seat):
        return NOT_CHECKED
    player, other = table.player(event.seat), table.player(due)
    return Breach(f"{player} began a turn that is {other}'s.", player, other)


@rule("own-turn", *ACTIONS, guide="I23 I34")
def own_turn(table: Table, event: e.AbilityUsed | e.PokemonPlayed) -> Verdict:
    """Only the player whose turn it is acts. In set-up, the one action is putting down Basic Pokémon."""
    turn = table.turn
    if event.seat == turn.seat or (not turn.number and type(event) is e.PokemonPlayed):
        return KEPT
    if turn.unread or (turn.number and turn.seat is None) or _may_interrupt(table, event):
        return NOT_CHECKED
    when = f"in {table.player(1 - event.seat)}'s turn" if turn.number else "during set-up"
    return Breach(f"{table.player(event.seat)} {_did(event)} {when}.")


@rule("turn-over", *ACTIONS, guide="I9 I24 I39 I49")
def turn_over(table: Table, event: e.AbilityUsed | e.AttackUsed | e.TurnEnded) -> Verdict:
    """An attack or a pass ends the turn, so there is one attack at most, and every other action comes before it."""
    turn = table.turn
    if not (turn.attacked or turn.passed or table.board.phase == "checkup"):
        return KEPT
    if event.seat != turn.seat or isinstance(event, e.TurnEnded):
        return None
    again = isinstance(event, e.AttackUsed) and not turn.passed and table.speaks("extra_attack", event.seat)
    if again or turn.unread or _may_interrupt(table, event):
        return NOT_CHECKED
    ending = "attacking" if turn.attacked else "ending the turn"
    return Breach(f"{table.player(event.seat)} {_did(event)} after {ending}.")


def _may_interrupt(table: Table, event: e.Event) -> bool:
    """Live prints an Ability that goes off by itself like one that is used. Some cards are played as Prizes."""
    if isinstance(event, e.PokemonPlayed | e.TrainerPlayed | e.CardAttached):
        return "from_prizes" in table.cards[event.card.name].topics
    return event.inferred or (table.live and isinstance(event, e.AbilityUsed | e.StadiumUsed | e.TurnEnded))


def _did(event: e.Event) -> str:
    match event:
        case e.PokemonPlayed(card=card) | e.TrainerPlayed(card=card) | e.StadiumPlayed(card=card):
            return f"played {card.name}"
        case e.Evolved(card=card):
            return f"evolved a Pokémon into {card.name}"
        case e.CardAttached(card=card):
            return f"attached {card.name}"
        case e.AbilityUsed(name=name) | e.AttackUsed(name=name) | e.StadiumUsed(name=name):
            return f"used {name}"
    return "passed" if isinstance(event, e.TurnEnded) else "retreated"


@rule("turn-draw", e.CardsDrawn, Resumption, guide="I24")
def turn_draw(table: Table, event: e.Event) -> Verdict:
    """A turn opens with its player drawing one card."""
    turn = table.turn
    if not isinstance(event, e.CardsDrawn):
        return _missed_draw(table) if turn.number > 1 else None
    if event.reason != "turn":
        return None
    if event.seat == turn.seat and event.count == 1 and not turn.drawn:
        return KEPT
    if turn.unread or turn.seat is None or table.speaks("turn_draw"):
        return NOT_CHECKED
    drawn, due = event.count + turn.drawn * (event.seat == turn.seat), int(event.seat == turn.seat)
    message = (
        f"{table.player(event.seat)} drew {plural_or_no(drawn, 'card')} for the turn, and may draw {due or 'none'}."
    )
    return Breach(message, drawn, due)


@rule("first-turn-draw", e.CardsDrawn, Resumption, parameters="first_turn_draw", guide="I22")
def first_turn_draw(table: Table, event: e.Event) -> Verdict:
    """The starting player draws on turn 1 only where the ruleset says so, and then must."""
    if table.turn.number != 1:
        return None
    if not isinstance(event, e.CardsDrawn):
        return _missed_draw(table)
    if event.reason != "turn":
        return None
    if table.ruleset.first_turn_draw:
        return KEPT
    return Breach(f"{table.player(event.seat)} drew a card on the first turn of the game, which has no draw.")


def _missed_draw(table: Table) -> Verdict:
    turn = table.turn
    if turn.resumed or turn.seat is None or not demands.draw_due(table) or not table.board.sides[turn.seat].deck.count:
        return None
    if turn.unread or table.speaks("turn_draw"):
        return NOT_CHECKED
    return Breach(f"{table.player(turn.seat)} did not draw a card at the start of the turn.", 0, 1)


@rule("first-turn-attack", e.AttackUsed, parameters="first_turn_attack", firm=True)
def first_turn_attack(table: Table, event: e.AttackUsed) -> Verdict:
    """The starting player attacks on turn 1 only where the ruleset, the attack or an Ability allows it."""
    if table.turn.number != 1:
        return None
    if table.ruleset.first_turn_attack:
        return KEPT
    pokemon = table.board.sides[event.seat].find(event.pokemon)
    if not pokemon or event.inferred or table.turn.unread:
        return NOT_CHECKED
    texts = (table.cards.attack(pokemon.name, event.name).topics, *table.topics_on(pokemon))
    if any("first_turn_attack" in topics for topics in texts):
        return NOT_CHECKED
    return Breach(f"{table.title(event.seat, pokemon)} attacked with {event.name} on the first turn of the game.")


@rule("first-turn-supporter", e.TrainerPlayed, parameters="first_turn_supporter cards", firm=True)
def first_turn_supporter(table: Table, event: e.TrainerPlayed) -> Verdict:
    """The starting player plays a Supporter on turn 1 only where the ruleset or the card allows it."""
    if table.turn.number != 1 or (facts := table.cards[event.card.name]).kind not in ("supporter", None):
        return None
    if table.ruleset.first_turn_supporter or (facts.kind and "first_turn_play" in facts.topics):
        return KEPT
    if not facts.kind or table.turn.unread:
        return NOT_CHECKED
    message = f"{table.player(event.seat)} played the Supporter {facts.name} on the first turn of the game."
    return Breach(message, parameters=("first_turn_supporter", *table.errata(facts.name, "kind")))


@rule(
    "first-turn-trainer",
    *(e.TrainerPlayed, e.StadiumPlayed, e.CardAttached),
    parameters="first_turn_trainers",
    guide="I31",
    firm=True,
)
def first_turn_trainer(table: Table, event: e.TrainerPlayed | e.StadiumPlayed | e.CardAttached) -> Verdict:
    """The starting player plays other Trainer cards on turn 1 only where the ruleset allows it."""
    if table.turn.number != 1:
        return None
    facts = table.cards[event.card.name]
    if facts.kind == "supporter" or facts.category == "energy":
        return None
    if table.ruleset.first_turn_trainers:
        return KEPT
    if "first_turn_play" in facts.topics or table.turn.unread:
        return NOT_CHECKED
    return Breach(f"{table.player(event.seat)} played the Trainer card {facts.name} on the first turn of the game.")


@rule("first-turn-retreat", e.Retreated, e.RetreatFailed, parameters="first_turn_retreat", guide="I36", firm=True)
def first_turn_retreat(table: Table, event: e.Retreated | e.RetreatFailed) -> Verdict:
    """The starting player retreats on turn 1 only where the ruleset allows it."""
    if table.turn.number != 1:
        return None
    if table.ruleset.first_turn_retreat:
        return KEPT
    if table.turn.unread and not table.played_under.first_turn_retreat:
        return NOT_CHECKED
    game = "the game" if table.game.number == 1 else "the game that follows a tie"
    caveat = "A line that was not read may hide the start of another turn." if table.turn.unread else ""
    return Breach(f"{table.player(event.seat)} retreated on the first turn of {game}.", caveat=caveat)


@rule("coin-flip", e.CoinFlipped, Resumption, guide="J18 J19")
def coin_flip(table: Table, event: e.Event) -> Verdict:
    """A coin that lands out of sight does not count, and is flipped again."""
    if table.void_flip is None:
        return None
    if isinstance(event, e.CoinFlipped):
        return KEPT
    return Breach(f"{table.player(table.void_flip)}'s coin landed out of sight and was not flipped again.")
