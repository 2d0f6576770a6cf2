"""Energy and Trainer cards."""

from eventstore import events as e
from replay.cards.names import name_key
from replay.rules.table import Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Verdict, rule
from replay.words import plural_or_no

_PLAYED_AS: dict[type, tuple[tuple[str, ...], str]] = {
    e.TrainerPlayed: (("item", "supporter", "secret_machine"), "an Item or a Supporter"),
    e.StadiumPlayed: (("stadium",), "a Stadium"),
    e.CardAttached: (("basic_energy", "special_energy", "tool"), "an Energy card or a Tool"),
}


@rule("card-kind", *_PLAYED_AS, parameters="cards", guide="I7 I13 I33")
def card_kind(table: Table, event: e.TrainerPlayed | e.StadiumPlayed | e.CardAttached) -> Verdict:
    """A card is played from the hand as its kind is: Energy and Tools are attached, a Stadium stays in play, and other
    Trainer cards go to the discard pile."""
    facts, (kinds, role) = table.cards[event.card.name], _PLAYED_AS[type(event)]
    if not isinstance(event, e.TrainerPlayed) and event.source != "hand":
        return Breach(f"{table.player(event.seat)} played {facts.name} from outside their hand.")
    if facts.kind in kinds:
        return KEPT
    if facts.kind is None or "enters_play" in facts.topics:
        return NOT_CHECKED
    message = f"{table.player(event.seat)} played {facts.name} as {role}, which it is not."
    return Breach(message, parameters=table.errata(facts.name, "kind"))


def _within(table: Table, seat: int, card: str, key: str, so_far: int, noun: str, lift: str) -> Verdict:
    limit = getattr(table.ruleset, key)
    if limit == "any" or so_far < limit:
        return KEPT
    if table.turn.unread or lift in table.cards[card].topics or table.speaks(lift, seat):
        return NOT_CHECKED
    verb = "attached" if key == "energy_per_turn" else "played"
    message = f"{table.player(seat)} {verb} {card}, which makes {plural_or_no(so_far + 1, noun)} this turn."
    return Breach(f"{message} The limit is {limit}.", parameters=(key, *table.errata(card, "kind")))


@rule("energy-per-turn", e.CardAttached, parameters="energy_per_turn", guide="I30", firm=True)
def energy_per_turn(table: Table, event: e.CardAttached) -> Verdict:
    """A player attaches at most the ruleset's number of Energy cards from their hand in a turn. Energy that a card's
    effect attaches does not count."""
    category = table.cards[event.card.name].category
    if category != "energy":
        return None if category else NOT_CHECKED
    so_far = table.turn.energy if event.seat == table.turn.seat else 0
    return _within(table, event.seat, event.card.name, "energy_per_turn", so_far, "Energy card", "extra_energy")


@rule("supporter-per-turn", e.TrainerPlayed, parameters="supporters_per_turn cards", guide="I31 I32", firm=True)
def supporter_per_turn(table: Table, event: e.TrainerPlayed) -> Verdict:
    """A player plays at most the ruleset's number of Supporters in a turn."""
    kind = table.cards[event.card.name].kind
    if kind != "supporter":
        return None if kind else NOT_CHECKED
    so_far = table.turn.supporters if event.seat == table.turn.seat else 0
    return _within(table, event.seat, event.card.name, "supporters_per_turn", so_far, "Supporter", "extra_supporter")


@rule("stadium-per-turn", e.StadiumPlayed, parameters="stadiums_per_turn", guide="I32", firm=True)
def stadium_per_turn(table: Table, event: e.StadiumPlayed) -> Verdict:
    """A player plays at most the ruleset's number of Stadiums in a turn."""
    so_far = table.turn.stadiums if event.seat == table.turn.seat else 0
    return _within(table, event.seat, event.card.name, "stadiums_per_turn", so_far, "Stadium", "extra_stadium")


@rule(
    "supporter-or-stadium", e.TrainerPlayed, e.StadiumPlayed, parameters="supporter_or_stadium", guide="I32", firm=True
)
def supporter_or_stadium(table: Table, event: e.TrainerPlayed | e.StadiumPlayed) -> Verdict:
    """Where the ruleset says so, a turn has a Supporter or a Stadium, and never both."""
    stadium = isinstance(event, e.StadiumPlayed)
    if not table.ruleset.supporter_or_stadium or not (stadium or table.cards[event.card.name].kind == "supporter"):
        return None
    if not (table.turn.supporters if stadium else table.turn.stadiums):
        return KEPT
    if table.turn.unread:
        return NOT_CHECKED
    other = "Supporter" if stadium else "Stadium"
    return Breach(
        f"{table.player(event.seat)} played {event.card.name} after a {other}, and may play only one of them."
    )


@rule("stadium-namesake", e.StadiumPlayed, parameters="stadium_over_namesake")
def stadium_namesake(table: Table, event: e.StadiumPlayed) -> Verdict:
    """A Stadium replaces one of the same name only where the ruleset allows it."""
    old = table.board.stadium
    if table.ruleset.stadium_over_namesake or not old or name_key(old.card.name) != name_key(event.card.name):
        return KEPT
    if table.game.board_in_doubt:
        return NOT_CHECKED
    return Breach(f"{table.player(event.seat)} played {event.card.name} while a Stadium of that name was in play.")


@rule("tool-per-pokemon", e.CardAttached)
def tool_per_pokemon(table: Table, event: e.CardAttached) -> Verdict:
    """A Pokémon holds one Tool."""
    if table.cards[event.card.name].kind != "tool" or not (
        pokemon := table.board.sides[event.seat].find(event.pokemon)
    ):
        return None
    held = next((card.name for card in pokemon.attached if table.cards[card.name].kind == "tool"), None)
    if held is None:
        return KEPT
    if table.unsure(pokemon) or table.speaks("extra_tool", event.seat):
        return NOT_CHECKED
    return Breach(f"{table.title(event.seat, pokemon)} got {event.card.name} while it held the Tool {held}.")


@rule("item-lock", e.TrainerPlayed, e.CardAttached, parameters="tools_are_items")
def item_lock(table: Table, event: e.TrainerPlayed | e.CardAttached) -> Verdict:
    """After an attack that bars Items, a player plays none, nor a Tool where Tools are Items."""
    attack = table.turn.items_locked_by
    if not attack:
        return None
    kind = table.cards[event.card.name].kind
    if kind != "item" and not (kind == "tool" and table.ruleset.tools_are_items is True):
        return KEPT if kind else NOT_CHECKED
    if table.turn.unread or table.speaks("ends_effects", event.seat):
        return NOT_CHECKED
    message = f"{table.player(event.seat)} played {event.card.name}, an Item, though {attack} bars Items this turn."
    return Breach(message, parameters=None if kind == "tool" else ())
