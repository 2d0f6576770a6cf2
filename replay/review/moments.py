"""Turning points, and facts worth a second look. Neither judges a play: each states what happened."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import CardFacts
from replay.boards.board import Board
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.cards.names import is_energy_name
from replay.review.prizes import Standing, prize_map, prize_race
from replay.rules import ruleset_of
from replay.words import cards_named, listed, plural

# One Knock Out of an ex gives 2 Prizes, so 2 make a big turn only if they took several Knock Outs.
BIG_TURN_PRIZES = 3
COMEBACK_PRIZES = 2
CLOSE_CALL_HP = 20


class Moment(NamedTuple):
    """A step worth going to, about the player in `seat`. It can be known only from the step `known_from` on."""

    step: int
    turn: int
    seat: int
    kind: str
    text: str
    known_from: int


def turning_points(match: Match) -> list[Moment]:
    """Where the lead changes, a turn takes several Prizes, or a comeback begins."""
    race = prize_race(match)
    moments = [*_leads(match, race), *_big_turns(match), *_comebacks(match, race)]
    return sorted(moments, key=lambda moment: moment.step)


def _by_turn(race: Sequence[Standing]) -> list[Standing]:
    """The standing that each turn leaves, so that a trade within a turn is no change of lead.

    On a scoresheet without turns, each Knock Out stands for one.
    """
    turns = groupby(race, key=lambda each: (each.turn or -each.step, each.taker is None))
    return [list(standings)[-1] for _, standings in turns]


def _leads(match: Match, race: Sequence[Standing]) -> Iterator[Moment]:
    leader = None
    for standing in _by_turn(race):
        ahead = next((seat for seat in (0, 1) if standing.lead(seat) > 0), None)
        if ahead is not None and ahead != leader:
            verb = "took the first lead" if leader is None else "took over the lead"
            left, against = standing.left[ahead], standing.left[1 - ahead]
            ending = f"with {plural(left, 'Prize')} left against {against}" if left else "with their last Prize"
            text = f"{match.header.players[ahead]} {verb}, {ending}."
            yield Moment(standing.step, standing.turn, ahead, "lead", text, standing.step)
            leader = ahead


def _big_turns(match: Match) -> Iterator[Moment]:
    paid = [each for each in prize_map(match) if each.prizes and each.turn]  # A scoresheet may give no turns.
    paid.sort(key=lambda each: (each.turn, each.taker))
    last_taken = {(each.turn, each.taker): each.step for each in prize_race(match)}
    for (turn, seat), group in groupby(paid, key=lambda each: (each.turn, each.taker)):
        knockouts = list(group)
        prizes = sum(each.prizes for each in knockouts)
        if prizes >= BIG_TURN_PRIZES or sum(bool(each.pokemon) for each in knockouts) > 1:
            sources = [each.pokemon or each.cause for each in knockouts]
            reason = f", for {cards_named(sources)}" if all(sources) else ""
            text = f"{match.header.players[seat]} took {prizes} Prizes in one turn{reason}."
            yield Moment(last_taken[turn, seat], turn, seat, "big_turn", text, last_taken[turn, seat])


def _comebacks(match: Match, race: Sequence[Standing]) -> Iterator[Moment]:
    """A comeback begins with a player's first Prize after their lowest point, if they go on to lead or to win."""
    winner, standings = match.board().winner, _by_turn(race)
    for seat, player in enumerate(match.header.players):
        deficit, first = 0, None
        for standing in standings:
            if -standing.lead(seat) >= max(deficit, COMEBACK_PRIZES):
                deficit, first = -standing.lead(seat), None
            elif deficit and not first:
                first = standing
            won = standing is standings[-1] and winner == seat
            if first and (won or standing.lead(seat) > 0):
                outcome = "win" if won else "lead"
                text = f"{player} began a comeback from {deficit} Prizes behind, and went on to {outcome}."
                yield Moment(first.step, first.turn, seat, "comeback", text, len(match) - 1 if won else standing.step)
                deficit, first = 0, None


def second_looks(match: Match) -> list[Moment]:
    """Whole turns with no Energy, no Supporter or no attack, and Pokémon that lived through a turn on 10 or 20 HP."""
    if not match.has_board:
        return []
    cards = {card.name: card for card in match.header.cards}
    moments = []
    for turn in _whole_turns(match):
        moments += [*_left_out(match, turn, cards), *_close_calls(turn)]
    return sorted(moments, key=lambda moment: moment.step)


class _Turn(NamedTuple):
    """A turn's events by step, with its checkup, and the board that they leave."""

    seat: int
    events: dict[int, MatchEvent]
    end: Board
    first: bool


def _whole_turns(match: Match) -> Iterator[_Turn]:
    """The last turn is left out, since the match ended or was cut short in it."""
    board, events, first = start(match.header, match.id), dict[int, MatchEvent](), True
    for step, event in enumerate(match.events[1:], 1):
        if isinstance(event, e.TurnStarted):
            if board.phase != "setup" and board.turn_seat is not None:
                yield _Turn(board.turn_seat, events, board.copy(), first)
            events, first = {}, board.phase == "setup"
        events[step] = event
        apply(board, event, match.id)


def _left_out(match: Match, turn: _Turn, cards: dict[str, CardFacts]) -> Iterator[Moment]:
    own = [event for event in turn.events.values() if getattr(event, "seat", None) == turn.seat]
    may_attack, may_support = _first_turn_rights(match) if turn.first else (True, True)
    attached = [event.card.name for event in own if isinstance(event, e.CardAttached)]
    trainers = [cards.get(event.card.name) for event in own if isinstance(event, e.TrainerPlayed)]
    facts = {
        "attached no Energy": not any(_is_energy(name, cards) for name in attached),
        # A Trainer of unknown kind may have been a Supporter.
        "played no Supporter": may_support and all(card and card.kind not in (None, "supporter") for card in trainers),
        "did not attack": may_attack and not any(isinstance(event, e.AttackUsed) for event in own),
    }
    if stated := [fact for fact, holds in facts.items() if holds]:
        text = f"{turn.end.player(turn.seat)} {listed(stated)}."
        yield Moment(min(turn.events), turn.end.turn, turn.seat, "left_out", text, max(turn.events))


def _first_turn_rights(match: Match) -> tuple[bool, bool]:
    """Whether the first turn allows an attack, and a Supporter. Under unknown rules, neither is missed."""
    try:
        rules = ruleset_of(match.header)
    except InputError:
        return False, False
    return rules.first_turn_attack, rules.first_turn_supporter and rules.first_turn_trainers


def _is_energy(name: str, cards: dict[str, CardFacts]) -> bool:
    return is_energy_name(name) or (name in cards and cards[name].category == "energy")


def _close_calls(turn: _Turn) -> Iterator[Moment]:
    hit = {
        (event.seat, event.pokemon): step
        for step, event in turn.events.items()
        if (isinstance(event, e.DamageDealt) and event.amount) or isinstance(event, e.CountersPlaced)
    }
    moves = ((step, event) for step, event in turn.events.items() if isinstance(event, e.CountersMoved))
    hit |= {(moved.to_seat, moved.to_pokemon): step for step, moved in moves}
    for (seat, pokemon_id), step in hit.items():
        pokemon = turn.end.sides[seat].find(pokemon_id)
        if pokemon and pokemon.hp and 0 < pokemon.hp - pokemon.damage <= CLOSE_CALL_HP:
            text = f"{turn.end.player(seat)}'s {pokemon.name} survived on {pokemon.hp - pokemon.damage} HP."
            yield Moment(step, turn.end.turn, seat, "close_call", text, max(turn.events))
