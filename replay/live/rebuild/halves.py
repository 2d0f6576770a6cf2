"""A Legendary Stadium is two cards, and a log prints the second as if it were attached to a Pokémon."""

from msgspec.structs import replace

from replay.live.statements import Statement


def with_halves_joined(statements: list[Statement]) -> list[Statement]:
    """The statements with both halves on the line that plays the Stadium. The line that attached one is a remark."""
    stadiums = {card.name for line in statements if line.place == "stadium" for card in line.cards}
    if not stadiums:
        return statements
    joined = statements.copy()
    for index, line in enumerate(statements):
        if not (line.pokemon and line.pokemon.name in stadiums):
            continue
        remark = Statement("remark", line.line, line.text, line.sub, line.seat)
        if line.kind == "attached" and (played := _played_beside(statements, index, line.pokemon.name)) is not None:
            cards = (*statements[played].cards, *line.cards)[:2]
            joined[index], joined[played] = remark, replace(statements[played], count=len(cards), cards=cards)
        elif line.kind == "detached" and line.count > 1:
            joined[index] = replace(line, kind="discarded", seat=line.owner, owner=None, pokemon=None)
        elif line.kind == "detached":  # One half cannot leave alone, so another line removes the Stadium.
            joined[index] = remark
    return joined


def _played_beside(statements: list[Statement], index: int, stadium: str) -> int | None:
    """The index of the nearest line that plays this Stadium. The old one's discard may stand in between."""
    nearby = (index + step for step in (1, -1, 2, -2, 3, -3) if 0 <= index + step < len(statements))
    plays = (at for at in nearby if statements[at].place == "stadium" and statements[at].cards)
    return next((at for at in plays if statements[at].cards[0].name == stadium), None)
