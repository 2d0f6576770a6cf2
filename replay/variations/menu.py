"""The words for what a person may choose in a match, and for the cards."""

from typing import NamedTuple

from eventstore import events as e
from replay.boards.board import names
from replay.cards.names import basic_energy_type
from replay.play import Card, Decision, Option
from replay.play.cards import Attack
from replay.play.decisions import Question, choice_behind
from replay.play.real_cards import RealCard, RealCards, readable, readable_attack
from replay.words import cards_named, counted

_QUESTIONS: dict[Question, str] = {
    "toss": "Call the opening flip",
    "turn_order": "You won the flip",
    "prizes": "Pick a Prize card",
    "mulligan_bonus": "Your opponent took a mulligan",
    "active": "Choose your Active Pokémon",
    "bench": "Fill your Bench",
    "action": "Your move",
    "effect": "Choose",
    "promotion": "Choose your new Active Pokémon",
}
_MOVES = {
    "hand": "Take {}",
    "discard": "Discard {}",
    "lost_zone": "Put {} in the Lost Zone",
    "prizes": "Make {} a Prize card",
    "deck": "Shuffle {} into the deck",
    "top": "Put {} on top of the deck",
    "bottom": "Put {} under the deck",
}


class Line(NamedTuple):
    """An option's words. Options with one `action` share a line of the menu, and `target` tells them apart."""

    action: str
    target: str = ""
    note: str = ""


def heading(decision: Decision) -> str:
    first = decision.options[0]
    title = first.cause if first and first.cause else _QUESTIONS[decision.question]
    return f"{title} (so far: {cards_named(names(decision.picked))})" if decision.picked else title


def line_for(decision: Decision, option: Option) -> Line:
    choice = choice_behind(decision, option)
    # A real match may hold two cards of one name, and an attack or an Ability may be lent by another card.
    exact = readable(choice.card) if choice and choice.card and isinstance(decision.cards, RealCards) else None

    def card_named(name: str) -> Card:
        return exact or decision.cards[name]

    def pokemon(wanted: int | None) -> str:
        return _pokemon(decision, wanted)

    match option:
        case e.TossCalled(call=call):
            return Line(call.title())
        case e.TurnOrderSet(first):
            return Line("Go first" if first == decision.seat else "Go second")
        case e.PrizesDealt(cards=(card,)) | e.PrizesTaken(cards=(card,)) | e.CardsDrawn(cards=(card,)):
            return Line(card.name, note=summary(card_named(card.name)))
        case e.CardsDrawn(count=count):
            return Line(f"Draw {counted(count, 'card')}")
        case e.CardsMoved(cards=(card,), target=target, place=place):
            return Line(
                _MOVES[target if place == "within" else place].format(card.name), note=summary(card_named(card.name))
            )
        case e.CardsRevealed(cards=(card,)):
            return Line(f"Show {card.name}", note=summary(card_named(card.name)))
        case e.PokemonPlayed(card=card, spot=spot):
            return Line(card.name if spot == "active" else f"Bench {card.name}", note=summary(card_named(card.name)))
        case e.Evolved(card=card):
            return Line(f"Evolve into {card.name}", f"from {pokemon(option.pokemon)}", f"{card_named(card.name).hp} HP")
        case e.PokemonSwapped(card=card):
            return Line(f"Swap in {card.name}", f"for {pokemon(option.pokemon)}", summary(card_named(card.name)))
        case e.CardAttached(card=card):
            return Line(f"Attach {card.name}", f"to {pokemon(option.pokemon)}", card_named(card.name).text)
        case e.TrainerPlayed(card=card) | e.StadiumPlayed(card=card):
            return Line(f"Play {card.name}", note=summary(card_named(card.name)))
        case e.StadiumUsed(name=name):
            return Line(f"Use {name}", note=card_named(name).text)
        case e.AbilityUsed(seat, user, name):
            found = decision.board.sides[seat].find(user)
            owner = card_named(found.name if found else "")
            return Line(f"Use {name}", f"of {pokemon(user) if found else owner.name}", owner.ability(name).text)
        case e.Retreated(paid=paid):
            cost = f", paying {cards_named(names(paid))}" if paid else ""
            return Line("Retreat", f"for {pokemon(option.to_pokemon)}{cost}")
        case e.AttackUsed(seat, attacker, name) if found := decision.board.sides[seat].find(attacker):
            owner = decision.card(found)
            attack = (
                readable_attack(choice.move)
                if choice and choice.move and isinstance(owner, RealCard)
                else owner.attack(name)
            )
            by = "" if found is decision.board.sides[seat].active else f"by {pokemon(attacker)}"
            return Line(f"Attack with {name}", by, _does(attack))
        case e.OptionChosen(option=words):
            return Line(
                words,
                note=_does(readable_attack(choice.move)) if choice and choice.move else choice.word if choice else "",
            )
        case e.TurnEnded():
            return Line("End your turn")
        case e.Promoted() | e.Switched():
            return Line(pokemon(option.pokemon))
        case e.DamageDealt(amount=amount):
            return Line(
                f"Do {amount} damage{' in all' * bool(choice and choice.given)}", f"to {pokemon(option.pokemon)}"
            )
        case e.CountersPlaced(count=count):
            given = choice.given if choice else 0  # Counters that are shared out reach the board together, at the end.
            where = f"on {pokemon(option.pokemon)}" + f", which has {given} so far" * bool(given)
            return Line(f"Put {counted(count // (given + 1), 'damage counter')}", where)
        case e.Healed(amount=amount):
            return Line(f"Heal {amount} damage", f"from {pokemon(option.pokemon)}")
        case e.CardsDetached(cards=(card,), target=target):
            return Line(_MOVES[target].format(card.name), f"from {pokemon(option.pokemon)}")
        case e.PokemonRemoved(target=target):
            return Line(_MOVES[target].format(pokemon(option.pokemon)))
        case e.Devolved() | e.KnockedOut():
            return Line("Devolve" if isinstance(option, e.Devolved) else "Knock Out", pokemon(option.pokemon))
        case e.CountersMoved() | e.AttachmentMoved():
            moved = counted(option.count, "damage counter") if isinstance(option, e.CountersMoved) else option.card.name
            return Line(f"Move {moved} from {pokemon(option.pokemon)}", f"to {pokemon(option.to_pokemon)}")
    assert option is None, option
    if isinstance(decision.options[0], e.OptionChosen):
        return Line("Do not")
    if isinstance(decision.options[0], e.PrizesTaken):
        return Line("A face-down Prize card")
    return Line("Draw none" if decision.question == "mulligan_bonus" else "Done")


def _pokemon(decision: Decision, wanted: int | None) -> str:
    """A Pokémon in play, told from any other of its name."""
    seat, side, found = next(
        (seat, side, found) for seat, side in enumerate(decision.board.sides) if (found := side.find(wanted))
    )
    facts = [
        "Active" if found is side.active else f"Bench {side.bench.index(found) + 1}",
        f"{max((found.hp or 0) - found.damage, 0)} HP left",
        *([f"{units} Energy"] if (units := len(decision.energy(found))) else []),
    ]
    return f"{'' if seat == decision.seat else 'their '}{found.name} ({', '.join(facts)})"


def _does(attack: Attack) -> str:
    return " ".join(filter(None, (attack.printed_damage and f"{attack.printed_damage} damage.", attack.text)))


def _kind(card: Card) -> str:
    if card.category != "pokemon":
        return card.kind.replace("secret", "Rocket's secret").replace("_", " ").title().replace("'S", "'s")
    return f"evolves from {card.evolves_from}" if card.evolves_from else "Basic"


def summary(card: Card) -> str:
    """A card in one line."""
    if card.category == "pokemon":
        return f"{card.hp} HP, {'/'.join(card.types).title()}, {_kind(card)}"
    return "" if basic_energy_type(card.name) else f"{_kind(card)}. {card.text}"


def card_lines(card: Card) -> list[str]:
    """All that a card says, after its name."""
    if card.category != "pokemon":
        return [summary(card) or _kind(card)]
    facts = [summary(card), f"Retreat Cost {card.retreat}"]
    for label, amounts in (("weak to", card.weaknesses), ("resists", card.resistances)):
        facts += [f"{label} {energy.title()} {amount}".rstrip() for energy, amount in amounts.items()]
    if card.facts.prizes != 1:
        facts.append(f"worth {card.facts.prizes} Prizes")
    lines = [", ".join(facts), *(f"Ability {ability.name}: {ability.text}" for ability in card.abilities)]
    for attack in card.attacks:
        lines.append(f"{attack.name} ({', '.join(attack.cost).title() or 'free'}): {_does(attack)}")
    return lines
