"""Settling the table after an action: HP, cards that may not stay, Knock Outs, Prize cards and who has won."""

from eventstore import events as e
from eventstore.values import Ending, Zone
from replay.engine import piles, team
from replay.engine.actions import takes_energy, tool_room
from replay.engine.choices import Choice, ask
from replay.engine.modifiers import at_work, is_immune, max_hp, modifiers
from replay.engine.state import Harm, Outcome, Pokemon, State
from replay.engine.triggers import answer_from_pile, fire


def settle(state: State, cause: str = "") -> None:
    """Deal with all that is due, and set `state.outcome` if the game is over. `cause` names the last card played."""
    if not state.unsettled and state.rules.deck_out != "empty":
        return
    seats = (1 - state.seat, state.seat)  # The player who has the next turn goes first.
    while True:
        state.unsettled = False
        owed = [0, 0]
        while fallen := _fallen(state, cause):
            _knock_out(state, sorted(fallen, key=lambda pokemon: pokemon.seat == state.seat), owed)
        if state.rules.after_knockout == "replace":
            _promote(state, seats)
        for seat in seats:
            if owed[seat]:
                take_prizes(state, seat, owed[seat])
        state.outcome = state.outcome or outcome_of(state)
        if state.outcome:
            return
        _promote(state, seats)
        if not state.unsettled:
            return


def take_prizes(state: State, seat: int, count: int, cause: str = "") -> int:
    """Take Prize cards, some of which answer being taken, and say how many that was."""
    side = state.sides[seat]
    face_up, cards = side.face_up, piles.take_prizes(state, side, count, cause)
    for card in cards if seat == state.seat and state.phase == "turn" else ():
        if card not in face_up:
            answer_from_pile(state, seat, card, "taken_as_prize")
    return len(cards)


def answer_knock_out(state: State, pokemon: Pokemon, *, felled: bool) -> int:
    """Let the cards answer a Knock Out, and say how many Prize cards it gives. felled: An attack's damage did it."""
    answers = [*fire(state, "knocked_out", pokemon)]
    state.remember("knocked_out", pokemon)
    if felled:
        answers += fire(state, "felled", pokemon, state.attacker)
        state.remember("felled", pokemon)
    return max(pokemon.card.prizes + sum(answer.more_prizes for answer in answers), 0)


def _fallen(state: State, cause: str) -> list[Pokemon]:
    """Bring what is in play into line with the cards at work, and list the Pokémon that are to be Knocked Out."""
    team.shrink_benches(state, state.stadium_owner, cause)
    fallen = []
    for pokemon in state.in_play():
        for card in pokemon.attached:
            if card.kind != "basic_energy":
                _shed_cards(state, pokemon)
                break
        if pokemon.conditions and (cured := tuple(c for c in pokemon.conditions if is_immune(state, pokemon, c))):
            team.cure(state, pokemon, cured, modifiers(state, "immune", pokemon)[0][1].cause)
        hp = max_hp(state, pokemon) if "hp" in (state.index or at_work(state)) else pokemon.card.hp
        if hp != pokemon.hp:
            pokemon.hp, pokemon.harm = hp, pokemon.harm or Harm("effect", cause, cause)
            if state.record:
                state.record(e.HpChanged(pokemon.seat, pokemon.id, hp, cause=cause))
        if pokemon.doomed or pokemon.damage >= hp:
            fallen.append(pokemon)
        else:
            pokemon.harm, pokemon.felled = None, False
    return fallen


def _shed_cards(state: State, pokemon: Pokemon) -> None:
    """Discard Energy that may not be on this Pokémon, and Tools that it has no room for."""
    tools = 0
    for card in pokemon.attached:
        if card.kind == "tool":
            tools += 1
        elif card.script and not takes_energy(state, pokemon, card, from_hand=False):
            team.detach(state, pokemon, (card,), "discard", card.name)
    while tools > 1 and tool_room(state, pokemon) < 0:
        held = dict.fromkeys(card for card in pokemon.attached if card.kind == "tool")
        tool = ask(state, pokemon.seat, "effect", [Choice("detach", card, pokemon) for card in held]).card
        assert tool
        team.detach(state, pokemon, (tool,), "discard", tool.name)


def _knock_out(state: State, fallen: list[Pokemon], owed: list[int]) -> None:
    """The Pokémon fall together, so each is still in play while the cards answer for any of them."""
    worth: list[tuple[int, Zone]] = []
    for pokemon in fallen:
        prizes = answer_knock_out(state, pokemon, felled=pokemon.felled)
        lost = modifiers(state, "lost_when_knocked_out", pokemon)
        returns = pokemon.felled and modifiers(state, "returns_when_felled", pokemon)
        worth.append((prizes, "lost_zone" if lost else "hand" if returns else "discard"))
    for pokemon, (prizes, target) in zip(fallen, worth, strict=True):
        owed[1 - pokemon.seat] += prizes
        if team.is_in_play(state, pokemon):
            team.leave_play(state, pokemon, target, "discard")
            if state.record:
                how, by, cause = pokemon.harm or Harm("effect", "", "")
                state.record(e.KnockedOut(pokemon.seat, pokemon.id, pokemon.card.name, how, by, target, cause=cause))


def _promote(state: State, seats: tuple[int, int]) -> None:
    for seat in seats:
        side = state.sides[seat]
        if not side.active and side.bench:
            chosen = ask(state, seat, "promotion", [Choice("promote", pokemon=pokemon) for pokemon in side.bench])
            assert chosen.pokemon
            team.switch(state, chosen.pokemon, "")


def outcome_of(state: State, *, must_draw: bool = False) -> Outcome | None:
    """How the game ends, if it is over. Of two players who win at once, the one who wins in more ways does."""
    ways = _ways_won(state, 0, must_draw), _ways_won(state, 1, must_draw)
    if len(ways[0]) != len(ways[1]):
        winner = int(len(ways[1]) > len(ways[0]))
        return Outcome(winner, ways[winner])
    return Outcome(None, tuple(dict.fromkeys(ways[0] + ways[1])), state.rules.tie != "draw") if ways[0] else None


def _ways_won(state: State, seat: int, must_draw: bool) -> tuple[Ending, ...]:
    own, other, rules = state.sides[seat], state.sides[1 - seat], state.rules
    ways: tuple[Ending, ...] = ()
    if len(own.prizes) < (len(other.prizes) if state.games > 1 and rules.tie == "tiebreak" else 1):
        ways += ("prizes",)
    if not other.active and not other.bench:
        ways += ("no_pokemon",)
    if not other.deck and (rules.deck_out == "empty" or (must_draw and state.seat != seat)):
        ways += ("deck_out",)
    return ways
