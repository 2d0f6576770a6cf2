"""Builds the engine's question for a `Decision` that a program made by hand, as a bot's test may."""

from typing import Any

from eventstore import events as e
from replay.engine.actions import PASS
from replay.engine.cards import UNKNOWN
from replay.engine.choices import Ask, Choice, Verb
from replay.engine.use import Use
from replay.play.decisions import Decision

_VERBS: dict[type, Verb] = {
    e.TurnOrderSet: "first", e.PokemonPlayed: "bench", e.Evolved: "evolve", e.CardAttached: "attach",
    e.TrainerPlayed: "play", e.StadiumPlayed: "play", e.StadiumUsed: "use_stadium", e.AbilityUsed: "ability",
    e.Retreated: "retreat", e.AttackUsed: "attack", e.Promoted: "promote", e.Switched: "switch",
    e.PrizesDealt: "move", e.CardsDrawn: "move", e.CardsMoved: "move", e.CardsDetached: "detach",
    e.AttachmentMoved: "shift", e.DamageDealt: "damage", e.CountersPlaced: "counters",
    e.CountersMoved: "move_counters", e.Healed: "heal",
}  # fmt: skip


def question_for(decision: Decision) -> Ask:
    """The table is laid out from the decision's board, and each event is read as the choice that it stands for."""
    state, seat, played = decision._table().copy(), decision.seat, decision._played
    for side, seen in zip(state.sides, decision.board.sides, strict=True):
        for zone in ("hand", "deck", "prizes", "discard"):
            pile = seen.pile(zone)
            side.pile(zone)[:] = [
                *(played(face.name) for face in pile.known),
                *[UNKNOWN] * (pile.count - len(pile.known)),
            ]
        side.decklist = (
            *side.hand,
            *side.discard,
            *(card for each in side.team() for card in (each.card, *each.attached)),
        )

    def choice_for(event: Any) -> Choice:
        pokemon, to = (state.find(getattr(event, field, None)) for field in ("pokemon", "to_pokemon"))
        faces = (event.card,) if hasattr(event, "card") else getattr(event, "cards", ())
        verb = _VERBS.get(type(event), "number") if faces or not isinstance(event, e.CardsDrawn) else "number"
        card = played(faces[0].name) if faces else pokemon.card if pokemon else state.stadium
        moves = (*card.attacks, *card.abilities) if card else ()
        return Choice(
            "start" if getattr(event, "spot", "") == "active" else verb, card, pokemon, to,
            next((move for move in moves if move.name == getattr(event, "name", "")), None),
            getattr(event, "amount", 0) or getattr(event, "count", 0),
            paid=tuple(played(face.name) for face in getattr(event, "paid", ())),
            source=getattr(event, "source", "deck"), target=getattr(event, "target", "hand"),
            seat=getattr(event, "first", seat),
        )  # fmt: skip

    options = [
        PASS if isinstance(each, e.TurnEnded) else choice_for(each) if each else None for each in decision.options
    ]
    use = Use(state, seat, seat, UNKNOWN, state.sides[seat].active, "", "item")
    return Ask(state, seat, decision.question, options, use, [played(face.name) for face in decision.picked])
