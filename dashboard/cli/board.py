"""A board for the terminal, laid out like the table. Colour is never the only signal."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace
from rich import box
from rich.align import Align
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from dashboard.cli.terminal import harmless
from eventstore.records import SourceKept
from eventstore.values import CardFacts, Doubt
from replay import Board, Match
from replay.boards.board import Pile, Pokemon, Side, names
from replay.cards.names import basic_energy_type
from replay.review.sentences import ENDINGS
from replay.words import plural

_WIDTH_MAX = 130
_CARD_WIDTH_MIN, _CARD_WIDTH_MAX, _ACTIVE_WIDTH = 19, 26, 34
_COLOURS = {
    "grass": "green",
    "fire": "red",
    "water": "dodger_blue1",
    "lightning": "yellow",
    "psychic": "medium_orchid",
    "fighting": "dark_orange3",
    "darkness": "dark_cyan",
    "metal": "grey62",
    "fairy": "hot_pink",
    "dragon": "dark_goldenrod",
}

_Facts = Mapping[str, CardFacts]


def draw_board(match: Match, board: Board, near: int, source: SourceKept | None, width: int) -> RenderableType:
    """The board as the player in the seat `near` sits at it, under the source's line for that step."""
    width = min(width, _WIDTH_MAX)
    parts: list[RenderableType] = [*_heading(match, board, source), Text()]
    if match.has_board:
        facts = {card.name: card for card in match.header.cards}
        parts += [*_side(board, 1 - near, facts, width), _stadium(board), *reversed(_side(board, near, facts, width))]
        parts += _doubts(board)
    else:
        parts += [Text.assemble(_text(side.player, "bold"), "  ", _prizes(side.prizes)) for side in board.sides]
    return Constrain(Group(*parts), width)


def _text(text: str, style: str = "") -> Text:
    return Text(harmless(text), style)


def _heading(match: Match, board: Board, source: SourceKept | None) -> Iterator[Text]:
    turn = f"turn {board.turn}" if board.phase != "setup" else "Setup"
    if board.phase == "checkup":
        turn = f"Pokémon Checkup after {turn}"
    place = f"  {match.id} · step {board.step} of {len(match) - 1} · {turn}"
    yield Text.assemble(_text(" vs ".join(match.header.players), "bold"), (place, "dim"))
    if source and board.line:
        lines, index = re.split(r"\r\n?|\n", source.text), board.line - source.first_line
        if 0 <= index < len(lines):
            yield Text.assemble((f"Line {board.line}: ", "dim"), _text(lines[index].strip(), "italic"))
    if board.finished:
        result = "A tie" if board.winner is None else f"{board.player(board.winner)} wins"
        reasons = " and ".join(filter(None, map(ENDINGS.get, board.reasons)))
        yield _text(f"{result} ({reasons})." if reasons else f"{result}.", "bold green")


def _side(board: Board, seat: int, facts: _Facts, width: int) -> list[RenderableType]:
    """From the player's edge of the table to its middle."""
    side = board.sides[seat]
    to_play = "  ◀ to play" if seat == board.turn_seat and board.phase == "turn" and not board.finished else ""
    title = Text.assemble(_text(side.player, "bold"), "  ", _prizes(side.prizes), (to_play, "bold cyan"))
    active = _card(side.active, facts, min(_ACTIVE_WIDTH, width), active=True) if side.active else None
    return [
        Rule(title, characters="━", style="dim"),
        _piles(side),
        *_bench(side.bench, facts, width),
        Align.center(active or Text("No Active Pokémon", "dim")),
    ]


def _prizes(pile: Pile) -> Text:
    return Text.assemble((f"{'▮' * min(pile.count, 10)} ".lstrip(), "yellow"), f"{plural(pile.count, 'Prize')} left")


def _piles(side: Side) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column()
    table.add_row("Hand", str(side.hand.count), _contents(side.hand))
    table.add_row("Deck", str(side.deck.count))
    table.add_row("Discard", str(side.discard.count), _contents(side.discard, "dim"))
    if side.lost_zone.count:
        table.add_row("Lost Zone", str(side.lost_zone.count), _contents(side.lost_zone, "dim"))
    if side.prizes.known:
        table.add_row("Prizes", str(side.prizes.count), _contents(side.prizes, "dim"))
    return table


def _contents(pile: Pile, style: str = "") -> Text:
    hidden = pile.count - len(pile.known)
    parts = [*_tally(names(pile.known)), *([f"{hidden} unseen"] if hidden and pile.known else [])]
    return _text(", ".join(parts), style)


def _tally(cards: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in Counter(cards).items()]


def _bench(bench: list[Pokemon], facts: _Facts, width: int) -> Iterator[RenderableType]:
    across = max(min(len(bench), width // _CARD_WIDTH_MIN), 1)
    card_width = min(width // across, _CARD_WIDTH_MAX)
    for first in range(0, len(bench), across):
        cards = [_card(pokemon, facts, card_width) for pokemon in bench[first : first + across]]
        row = Table.grid()
        row.add_row(*cards)
        yield Align.center(row)


def _card(pokemon: Pokemon, facts: _Facts, width: int, *, active: bool = False) -> Panel:
    types = facts[pokemon.name].types if pokemon.name in facts else None
    colour = _COLOURS.get(types[0], "") if types else ""
    is_hp_guessed = pokemon.name in facts and facts[pokemon.name].newer
    health = _health(replace(pokemon, hp=None) if is_hp_guessed else pokemon, width - 4)
    lines = [_text(pokemon.name or "Face down", f"bold {colour}"), *health]
    if pokemon.under:
        lines.append(_text(f"from {', '.join(names(pokemon.under))}", "dim"))
    for name, count in Counter(names(pokemon.attached)).items():
        if energy := basic_energy_type(name):
            lines.append(Text.assemble(("●" * count, _COLOURS.get(energy, "")), f" {energy.title()}"))
        else:
            lines.append(_text(f"+ {_tally([name] * count)[0]}"))
    if pokemon.conditions:
        lines.append(Text(" ".join(pokemon.conditions).upper(), "bold magenta"))
    return Panel(
        Group(*lines),
        box=box.HEAVY if active else box.ROUNDED,
        title=Text("Active") if active else None,
        subtitle=None if pokemon.certain else Text("? uncertain", "bold yellow"),
        border_style=colour or "none",
        width=width,
    )


def _health(pokemon: Pokemon, width: int) -> Iterator[Text]:
    if not pokemon.hp:
        if pokemon.damage:
            yield Text(f"{pokemon.damage} damage", "red")
        return
    left = max(pokemon.hp - pokemon.damage, 0)
    figures = f" {left}/{pokemon.hp}"
    length = max(width - len(figures), 1)
    full = min(max(round(length * left / pokemon.hp), bool(left)), length - bool(pokemon.damage))
    colour = "green" if 2 * left > pokemon.hp else "yellow" if 4 * left > pokemon.hp else "red"
    yield Text.assemble(("█" * full, colour), ("░" * (length - full), "dim"), figures)


def _stadium(board: Board) -> Rule:
    stadium = board.stadium
    title = f"Stadium: {stadium.card.name} ({board.player(stadium.owner)})" if stadium else ""
    return Rule(_text(title), characters="┄", style="dim")


def _doubts(board: Board) -> Iterator[Text]:
    for side in board.sides:
        for pokemon in side.in_play:
            if pokemon.doubt and pokemon.name:
                yield _text(f"? {side.player}'s {pokemon.name} may instead be {_reading(pokemon.doubt)}.", "yellow")


def _reading(doubt: Doubt) -> str:
    cards = ", ".join(_tally([*doubt.under, *doubt.attached])) or "no cards"
    return f"{doubt.name} with {doubt.damage or 'no'} damage, holding {cards}"
