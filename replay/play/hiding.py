"""Removes from the engine's question whatever its player may not know, before a user's bot gets it."""

from collections.abc import Sequence

from msgspec.structs import replace

from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import Ask, Choice, Chooser
from replay.engine.state import Pokemon, State
from replay.engine.use import Use

_NOBODY = Chooser()


def as_seen(ask: Ask) -> Ask:
    """The same question, about a copy of the table that later play leaves alone."""
    state = state_seen_by(ask.state, ask.seat)
    twins = {pokemon.id: pokemon for pokemon in state.in_play()}

    def twin(pokemon: Pokemon | None) -> Pokemon | None:
        return pokemon and twins.get(pokemon.id, pokemon)

    def moved(choice: Choice | None) -> Choice | None:
        return (
            replace(choice, pokemon=twin(choice.pokemon), to=twin(choice.to)) if choice and choice.pokemon else choice
        )

    def moved_use(use: Use) -> Use:
        in_sight = use.those_in[1] in ("discard", "lost_zone") or use.those_in == (ask.seat, "hand")
        return replace(
            use, state=state, pokemon=twin(use.pokemon), bound=twin(use.bound), it=list(map(twin, use.it)),
            those=tuple(use.those) if in_sight else _face_down(use.those),
            looked=tuple(use.looked) if use.seat == ask.seat else _face_down(use.looked), afterwards=(),
        )  # fmt: skip

    state.attacker = twin(ask.state.attacker)
    options = tuple(map(moved, ask.options))
    return Ask(state, ask.seat, ask.question, options, ask.use and moved_use(ask.use), tuple(ask.picked))


def state_seen_by(true: State, seat: int) -> State:
    """A copy of what a player knows. That includes which cards of their list they have not seen, but not where."""
    state = true.copy()
    own, other = state.sides[seat], state.sides[1 - seat]
    unseen = sorted(own.deck + own.face_down_prizes(), key=lambda card: card.label)
    own.deck, own.prizes = unseen[: len(own.deck)], [*own.face_up, *unseen[len(own.deck) :]]
    other.hand, other.deck = _face_down(other.hand), _face_down(other.deck)
    other.prizes = [*other.face_up, *_face_down(other.face_down_prizes())]
    other.decklist, state.chooser = (), _NOBODY
    for pokemon in other.team() if state.phase == "setup" else ():
        pokemon.card, pokemon.hp = UNKNOWN, 0
    return state


def _face_down(cards: Sequence[Card]) -> list[Card]:
    return [UNKNOWN] * len(cards)
