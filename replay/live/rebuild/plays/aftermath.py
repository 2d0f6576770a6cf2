"""Knock Outs, Prizes and promotions print in any order and in pieces. This joins the pieces and restores the order."""

from eventstore.values import Face, Zone
from replay.boards.board import names
from replay.boards.piles import remove_named
from replay.live.rebuild.plays.scenes import HARM, Play, Scene, name_in
from replay.live.statements import Statement

_ARRIVING = ("drew_and_played", "played", "moved")
_REFUGES: dict[str | None, Zone] = {"lost_zone": "lost_zone", "hand": "hand", "deck": "deck"}


def tidied(play: Play, lower_stages: dict[str, set[str]]) -> Play:
    if play[0].head.from_pokemon:
        _make_room(play[0])
    if len(play) == 1:
        return play
    _gather_promotions(play)
    _gather_prizes(play)
    _gather_discards(play)
    _put_rescues_last(play)
    _gather_banished(play, lower_stages)
    _supply_knockouts(play, lower_stages)
    _note_saved_cards(play)
    _delay(play, _of(play, "knocked_out", "promoted"), _late_causes(play))
    _delay(play, _of(play, "prizes_taken"), _of(play, "knocked_out"))
    _delay(play, _of(play, "sudden_death"), play)
    return play


def _of(play: Play, *kinds: str) -> list[Scene]:
    return [scene for scene in play if scene.head.kind in kinds]


def _same_pokemon(one: Statement, other: Statement) -> bool:
    return one.owner == other.owner and name_in(one) == name_in(other)


def _make_room(scene: Scene) -> None:
    """A Pokémon that gives its place to another must leave the Active Spot first, whichever line prints first."""
    comes = next((sub for sub in scene.subs if sub.kind == "drew_and_played" and sub.place == "active"), None)
    if comes:
        scene.subs.sort(key=lambda sub: sub is comes or sub.kind not in ("discarded", "moved", "detached"))


def _gather_promotions(play: Play) -> None:
    """After a switch, "is now in the Active Spot" is an echo. After a retreat it is the other half of one move."""
    echoes: list[tuple[int | None, str]] = []
    retreat = None
    for scene in play.copy():
        head = scene.head
        if head.kind == "retreated":
            retreat = scene
        elif head.kind == "promoted" and retreat and retreat.head.seat == head.seat:
            retreat.replacement, retreat = head.pokemon, None
            _dissolve(play, scene)
        elif head.kind == "promoted" and (head.seat, name_in(head)) in echoes:
            echoes.remove((head.seat, name_in(head)))
            _dissolve(play, scene)
        switches = [line for line in scene.lines if line.kind == "switched"]
        echoes += [(line.owner, name_in(line)) for line in switches]
        # A line with no word of the Active Spot does not say which of its two Pokémon came in.
        echoes += [(line.owner, line.from_pokemon.name) for line in switches if line.from_pokemon and not line.place]
        arrivals = (line for line in scene.subs if line.kind in _ARRIVING and line.place == "active")
        echoes += [(line.seat, card.name) for line in arrivals for card in line.cards]


def _gather_prizes(play: Play) -> None:
    """The "was added" lines name the cards of a "took" line, and may come before it."""
    for added in _of(play, "prize_added"):
        for taken in _of(play, "prizes_taken"):
            if taken.head.seat == added.head.seat and len(taken.cards) + taken.hidden < taken.head.count:
                taken.hold(added.head)
                _dissolve(play, added)
                break


def _gather_discards(play: Play) -> None:
    """Give each Knock Out its cards. A single card has a top-level line, which may come before it."""
    knockouts = _of(play, "knocked_out")
    for knockout in knockouts:
        for sub in [sub for sub in knockout.subs if sub.kind == "detached"]:
            knockout.hold(sub)
            knockout.subs.remove(sub)
    for discard in _of(play, "detached"):
        at = play.index(discard)
        fitting = [knockout for knockout in knockouts if _same_pokemon(knockout.head, discard.head)]
        if at and _names_the_wrong_owner(discard, play[at - 1], fitting, play):
            fitting = [play[at - 1]]
        if fitting:
            nearest = min(fitting, key=lambda scene: (bool(scene.cards), abs(play.index(scene) - at + 0.5)))
            nearest.hold(discard.head)
            _dissolve(play, discard)


def _names_the_wrong_owner(discard: Scene, above: Scene, fitting: list[Scene], play: Play) -> bool:
    """Whether a discard belongs to the Knock Out just above it, since the owner that it names has none to take it."""
    if above.head.kind != "knocked_out" or above.cards or name_in(above.head) != name_in(discard.head):
        return False
    alike = [scene for scene in _of(play, "detached") if _same_pokemon(scene.head, discard.head)]
    return len(alike) > len([knockout for knockout in fitting if not knockout.cards])


def _put_rescues_last(play: Play) -> None:
    """A card that takes a Knocked Out Pokémon elsewhere may print before the Knock Out."""
    for knockout in _of(play, "knocked_out"):
        answers = _of(play[1 : play.index(knockout)], "activated")
        _delay(play, [scene for scene in answers if any(_rescues(sub, knockout) for sub in scene.subs)], [knockout])


def _rescues(line: Statement, knockout: Scene) -> bool:
    return line.owner == knockout.head.owner and _banishes(line, knockout, {})


def _gather_banished(play: Play, lower_stages: dict[str, set[str]]) -> None:
    """Follow a Knocked Out Pokémon that goes elsewhere than the discard pile, as Lost City sends it.

    The stage under it then prints a Knock Out of its own, though only one Pokémon left play.
    """
    knockout = banished = None
    for scene in play.copy():
        if scene.head.kind == "knocked_out":
            if banished and _is_under(scene, banished, lower_stages):
                knockout, banished = banished, None
                _dissolve(play, scene)
                continue
            knockout = scene
        if knockout:
            for line in scene.lines:
                if _banishes(line, knockout, lower_stages):
                    banished = _banish(line, knockout, lower_stages)
                    _drop(play, scene, line)
                elif line.kind == "detached" and _same_pokemon(line, knockout.head) and _is_banished(knockout, play):
                    knockout.hold(line)
                    _drop(play, scene, line)


def _is_under(scene: Scene, banished: Scene, lower_stages: dict[str, set[str]]) -> bool:
    under = lower_stages.get(name_in(banished.head), set())
    return scene.head.owner == banished.head.owner and name_in(scene.head) in under


def _destination(line: Statement) -> Zone | None:
    """Where a line may take a Knocked Out Pokémon. One that is "added to the hand" here is no Prize card."""
    if line.kind == "prize_added":
        return "hand"
    return _REFUGES.get(line.place) if line.kind in ("moved", "shuffled_in") else None


def _banishes(line: Statement, knockout: Scene, lower_stages: dict[str, set[str]]) -> bool:
    if not (target := _destination(line)) or (line.kind == "prize_added" and line.seat != knockout.head.owner):
        return False
    name, moved = name_in(knockout.head), {card.name for card in line.cards}
    if knockout.target == "discard":
        return name in moved
    return target == knockout.target and not moved.isdisjoint(lower_stages.get(name, ()))


def _is_banished(knockout: Scene, play: Play) -> bool:
    later = (line for scene in play[play.index(knockout) :] for line in scene.lines)
    return knockout.target != "discard" or any(_banishes(line, knockout, {}) for line in later)


def _banish(line: Statement, knockout: Scene, lower_stages: dict[str, set[str]]) -> Scene | None:
    """Record where the cards went, and return the Knock Out if its lower stages are still to come."""
    cards, name, first = list(line.cards), name_in(knockout.head), knockout.target == "discard"
    if first:
        remove_named(cards, name)
    alone = first and not cards
    knockout.target = _destination(line) or "discard"
    if not lower_stages.get(name, set()).issuperset(names(cards)):
        knockout.attached_to = knockout.target
    for listed in knockout.cards:  # The Knock Out's own line may have listed them already.
        remove_named(cards, listed.name)
    knockout.cards += tuple(cards)
    return knockout if alone else None


def _note_saved_cards(play: Play) -> None:
    """Find the cards that move off a Pokémon after its Knock Out line, as Heavy Baton moves them."""
    for knockout in _of(play, "knocked_out"):
        at = play.index(knockout)
        own = [sub for sub in knockout.subs if _saves(sub, knockout.head)]
        later = [line for scene in play[at + 1 :] for line in scene.subs if _saves(line, knockout.head)]
        knockout.saved = tuple(card for line in own + later for card in line.cards)
        knockout.subs = [sub for sub in knockout.subs if sub not in own]
        play[at:at] = map(Scene, own)


def _saves(line: Statement, knockout: Statement) -> bool:
    return line.kind == "attached" and line.seat == knockout.owner and line.place != "active"


def _supply_knockouts(play: Play, lower_stages: dict[str, set[str]]) -> None:
    """A Pokémon that was once evolved can leave with no Knock Out line, its cards listed under its old name."""
    for prizes in _of(play, "prizes_taken"):
        owner = 1 - (prizes.head.seat or 0)
        for discard in [scene for scene in _of(play, "detached") if scene.head.owner == owner]:
            _supply_from_discard(play, discard, lower_stages.get(name_in(discard.head), set()))
        devolved = [line for scene in play for line in scene.lines if line.kind == "devolved" and line.owner == owner]
        if len(devolved) == 1 and all(scene.head.owner != owner for scene in _of(play, "knocked_out")):
            play.insert(play.index(prizes), _knockout(devolved[0], devolved[0].cards[0]))


def _supply_from_discard(play: Play, discard: Scene, lower_stages: set[str]) -> None:
    line, cards = discard.head, list(discard.head.cards)
    harmed = {name_in(other) for scene in play for other in scene.lines if other.kind in HARM}
    itself = next((card for card in cards if card.name in lower_stages), None)
    if line.pokemon and line.pokemon.name in harmed and not (itself and itself.name in harmed):
        itself = line.pokemon
    elif itself:
        cards.remove(itself)
    else:
        return
    knockout = _knockout(line, itself)
    printed = (scene for scene in _of(play, "knocked_out") if _same_pokemon(scene.head, knockout.head))
    if known := next((scene for scene in printed if not scene.cards and not scene.inferred), None):
        known.cards = tuple(cards)
        _dissolve(play, discard)
    else:
        knockout.cards, knockout.subs = tuple(cards), discard.subs
        play[play.index(discard)] = knockout


def _knockout(sign: Statement, pokemon: Face) -> Scene:
    return Scene(Statement("knocked_out", sign.line, sign.text, owner=sign.owner, pokemon=pokemon), inferred=True)


def _late_causes(play: Play) -> list[Scene]:
    """Effects that print after a Knock Out, though they need the Pokémon still in play."""
    fallen: list[Statement] = []
    causes = []
    for scene in play:
        if scene.head.kind == "knocked_out":
            fallen.append(scene.head)
        elif any(_needs(line, knockout) for knockout in fallen for line in scene.subs):
            causes.append(scene)
    return causes


def _needs(line: Statement, knockout: Statement) -> bool:
    if line.kind in HARM:
        return name_in(line) == name_in(knockout)
    if line.kind == "attached":
        return _saves(line, knockout)
    return _same_pokemon(line, knockout) if line.kind == "detached" else line.kind == "moved" and line.place == "hand"


def _delay(play: Play, scenes: list[Scene], until: list[Scene]) -> None:
    """Move those of the scenes that come before the last of `until` to just after it."""
    if scenes and until:
        cut = play.index(until[-1]) + 1
        play[:cut] = sorted(play[:cut], key=lambda scene: scene in scenes)


def _drop(play: Play, scene: Scene, line: Statement) -> None:
    if line is scene.head:
        _dissolve(play, scene)
    else:
        scene.subs.remove(line)


def _dissolve(play: Play, scene: Scene) -> None:
    """Take out a scene whose head has been accounted for. Its sub-lines, if any, stand by themselves."""
    at = play.index(scene)
    play[at : at + 1] = [Scene(sub) for sub in scene.subs]
