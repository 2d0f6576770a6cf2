"""The words for what a person may choose in a match, and for the cards."""

from typing import NamedTuple

from eventstore import events as e
from replay.boards.board import names
from replay.cards.names import basic_energy_type
from replay.play import Card, Decision, Option
from replay.play.cards import Attack
from replay.play.decisions import Question
from replay.review.words import cards_named, counted

_QUESTIONS: dict[Question, str] = {
    "toss": "Call the opening flip",
    "turn_order": "You won the flip",
    "prizes": "Pick a Prize card",
    "mulligan_bonus": "Your opponent took a mulligan",
    "active": "Choose your Active Pokémon",
    "bench": "Fill your Bench",
    "action": "Your move",
    "promotion": "Choose your new Active Pokémon",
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
    cards = decision.cards

    def pokemon(wanted: int | None) -> str:
        return _pokemon(decision, wanted)

    match option:
        case e.TossCalled(call=call):
            return Line(call.title())
        case e.TurnOrderSet(first):
            return Line("Go first" if first == decision.seat else "Go second")
        case e.PrizesDealt(cards=(card,)) | e.CardsDrawn(cards=(card,)):
            return Line(card.name, note=summary(cards[card.name]))
        case e.CardsDrawn(count=count):
            return Line(f"Draw {counted(count, 'card')}")
        case e.CardsMoved(cards=(card,), target=target):
            return Line(f"{'Take' if target == 'hand' else 'Discard'} {card.name}", note=summary(cards[card.name]))
        case e.PokemonPlayed(card=card, spot=spot):
            return Line(card.name if spot == "active" else f"Bench {card.name}", note=summary(cards[card.name]))
        case e.Evolved(card=card):
            return Line(f"Evolve into {card.name}", f"from {pokemon(option.pokemon)}", f"{cards[card.name].hp} HP")
        case e.CardAttached(card=card):
            return Line(f"Attach {card.name}", f"to {pokemon(option.pokemon)}", cards[card.name].text)
        case e.TrainerPlayed(card=card) | e.StadiumPlayed(card=card):
            return Line(f"Play {card.name}", note=summary(cards[card.name]))
        case e.StadiumUsed(name=name):
            return Line(f"Use {name}", note=cards[name].text)
        case e.AbilityUsed(seat, user, name) if found := decision.board.sides[seat].find(user):
            text = next(ability.text for ability in decision.card(found).abilities if ability.name == name)
            return Line(f"Use {name}", f"of {pokemon(user)}", text)
        case e.Retreated(paid=paid):
            cost = f", paying {cards_named(names(paid))}" if paid else ""
            return Line("Retreat", f"for {pokemon(option.to_pokemon)}{cost}")
        case e.AttackUsed(seat, attacker, name) if found := decision.board.sides[seat].find(attacker):
            attack = next(attack for attack in decision.card(found).attacks if attack.name == name)
            return Line(f"Attack with {name}", note=" ".join(filter(None, (_damage(attack), attack.text))))
        case e.TurnEnded():
            return Line("End your turn")
        case e.Promoted() | e.Switched():
            return Line(pokemon(option.pokemon))
        case e.DamageDealt(amount=amount):
            return Line(f"Do {amount} damage", f"to {pokemon(option.pokemon)}")
        case e.CountersPlaced(count=count):
            return Line(f"Put {counted(count, 'damage counter')}", f"on {pokemon(option.pokemon)}")
        case e.Healed(amount=amount):
            return Line(f"Heal {amount} damage", f"from {pokemon(option.pokemon)}")
        case e.CardsDetached(cards=(card,)):
            return Line(f"Discard {card.name}", f"from {pokemon(option.pokemon)}")
        case e.CountersMoved() | e.AttachmentMoved():
            moved = counted(option.count, "damage counter") if isinstance(option, e.CountersMoved) else option.card.name
            return Line(f"Move {moved} from {pokemon(option.pokemon)}", f"to {pokemon(option.to_pokemon)}")
    assert option is None, option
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


def _damage(attack: Attack) -> str:
    return f"{attack.printed_damage} damage." if attack.printed_damage else ""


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
        does = " ".join(filter(None, (_damage(attack), attack.text)))
        lines.append(f"{attack.name} ({', '.join(attack.cost).title() or 'free'}): {does}")
    return lines
