"""A reading is one way that a player's Pokémon may stand. This is how each act can change one, and at what price.

Pokémon have no ids here, so copies that look alike make one reading. A fault is something that the log, the cards or
the rules contradict. A dislike only breaks ties, and never makes a Pokémon certain.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from replay.board import names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.hit_points import ANY_HP, HitPoints, above, hp_set

# Faults
IMPOSSIBLE = 40
WRONG_CARD = 12
WRONG_HP = 8
AGAINST_THE_RULES = 4
ODD = 1

UNPRINTED_HP = 200  # a dislike that outweighs all others

NEW = "new"  # the mark of a Pokémon that was played or evolved this turn
LAST = "last"  # the mark of the one that the next act follows


class Copy(Struct, frozen=True, order=True, cache_hash=True, gc=False):
    """One Pokémon in a reading. `hps` is the set of printed HP values that it may still have."""

    active: bool
    name: str
    damage: int
    under: tuple[str, ...]
    attached: tuple[str, ...]
    hps: int
    marks: tuple[str, ...]

    @property
    def look(self) -> tuple[bool, str, int, tuple[str, ...], tuple[str, ...]]:
        """What a board shows of it."""
        return self.active, self.name, self.damage, self.under, self.attached


Reading = tuple[Copy, ...]
Changes = tuple[tuple[Copy | None, Copy | None], ...]  # the Pokémon that an act means, before and after
Option = tuple[Changes, int, int]  # with its faults and its dislike


def changed(reading: Reading, changes: Changes) -> Reading:
    copies = list(reading)
    for old, new in changes:
        if old:
            copies.remove(old)
        if new:
            copies.append(new)
    copies.sort()
    return tuple(copies)


def _with(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(sorted((*items, item))) if item else items


def _without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def _active(reading: Reading) -> Copy | None:
    return reading[-1] if reading and reading[-1].active else None


def _named(reading: Reading, name: str, spot: str | None = None) -> list[tuple[Copy, int]]:
    """The copies that a line may mean, each with its faults. One in the wrong spot is the last resort."""
    copies = [copy for copy in dict.fromkeys(reading) if copy.name == name]
    placed = [(copy, 0) for copy in copies if not spot or copy.active == (spot == "active")]
    return placed or [(copy, WRONG_CARD) for copy in copies]


class Options:
    """The ways in which an act can apply to a reading. `work` counts the Pokémon in all the readings so far."""

    def __init__(self, cast: Cast, hit_points: HitPoints) -> None:
        self._cast, self._hp = cast, hit_points
        self.work = 0
        self._survivors: dict[tuple[Copy, int], tuple[Copy, int]] = {}

    def of(self, act: Act, reading: Reading, followed: bool) -> list[Option]:
        options = list(_RULES[act.kind](self, act, reading))
        self.work += (len(options) + 1) * (len(reading) + 4)
        if followed:
            options = [(_mark_last(changes), fault, dislike) for changes, fault, dislike in options]
        return options or [((), IMPOSSIBLE, 0)]

    # Coming into play, and cards

    def enter(self, act: Act, reading: Reading) -> Iterator[Option]:
        name, free = act.cards[0].name, not _active(reading)
        active = act.spot == "active" and free
        copy = Copy(active, name, 0, (), (), self._hp.possible(name), (NEW,))
        yield ((None, copy),), IMPOSSIBLE * (act.spot == "active" and not free), 0

    def evolve(self, act: Act, reading: Reading) -> Iterator[Option]:
        name = act.cards[0].name
        copies = _named(reading, act.name, act.spot)
        for (copy, fault), dislike in zip(copies, self._favourites(copies), strict=True):
            early = NEW in copy.marks
            # Rare Candy keeps to the rule. Attacks and Abilities that evolve a Pokémon mostly do not.
            barred = early and act.source == "hand" and not self._is_hasty(act)
            marks = copy.marks if early else _with(copy.marks, NEW)
            new = Copy(
                copy.active, name, copy.damage, (*copy.under, copy.name), copy.attached, self._hp.possible(name), marks
            )
            yield ((copy, new),), fault + AGAINST_THE_RULES * barred, 2 * early + dislike

    def _is_hasty(self, act: Act) -> bool:
        if act.cause and self._cast.kind(act.cause) != "item":
            return True
        return any("hasty" in self._cast.effect(name).traits for name in (act.name, act.stadium, act.cause) if name)

    def devolve(self, act: Act, reading: Reading) -> Iterator[Option]:
        for copy, fault in _named(reading, act.name, act.spot):
            if copy.under:
                name = copy.under[-1]
                new = replace(copy, name=name, under=copy.under[:-1], hps=self._hp.possible(name))
                yield ((copy, new),), fault + WRONG_CARD * (name != act.other), 0

    def swap(self, act: Act, reading: Reading) -> Iterator[Option]:
        name = act.cards[0].name
        for copy, fault in _named(reading, act.name, act.spot):
            yield ((copy, replace(copy, name=name, hps=self._hp.possible(name))),), fault, 0

    def attach(self, act: Act, reading: Reading) -> Iterator[Option]:
        card, mark = act.cards[0].name, act.once
        is_tool = self._cast.kind(card) == "tool"
        copies = _named(reading, act.name, act.spot)
        for (copy, fault), dislike in zip(copies, self._favourites(copies, card), strict=True):
            crowded = is_tool and any(self._cast.kind(other) == "tool" for other in copy.attached)
            fault += AGAINST_THE_RULES * (crowded or mark in copy.marks)
            marks = copy.marks if mark in copy.marks else _with(copy.marks, mark)
            change = copy, replace(copy, attached=_with(copy.attached, card), marks=marks)
            if act.source != "attached":
                yield (change,), fault, dislike
                continue
            givers = [giver for giver in dict.fromkeys(changed(reading, ((copy, None),))) if card in giver.attached]
            for giver in givers:
                misplaced = bool(act.from_spot) and giver.active != (act.from_spot == "active")
                given = replace(giver, attached=_without(giver.attached, card))
                yield (change, (giver, given)), fault + AGAINST_THE_RULES * misplaced, dislike
            if not givers:
                yield (change,), fault + WRONG_CARD, 0

    def _favourites(self, copies: list[tuple[Copy, int]], card: str = "") -> list[int]:
        """How little a player would like each copy to get a card: they build up one attacker until it has enough."""
        if len(copies) < 2:
            return [0] * len(copies)
        enough = self._cast.energy_needed(copies[0][0].name) if card and self._cast.is_energy(card) else 99
        energy = [sum(map(self._cast.is_energy, copy.attached)) for copy, _ in copies]
        ranks = [(held >= enough, -held, copy.damage) for held, (copy, _) in zip(energy, copies, strict=True)]
        return [2 * (rank[:2] != min(ranks)[:2]) + (rank != min(ranks)) for rank in ranks]

    def detach(self, act: Act, reading: Reading) -> Iterator[Option]:
        card = act.cards[0].name
        for copy in dict.fromkeys(reading):
            if card in copy.attached:
                new = replace(copy, attached=_without(copy.attached, card))
            elif card in copy.under:
                new = replace(copy, under=_without(copy.under, card))
            else:
                continue
            misnamed = bool(act.name) and copy.name != act.name
            misplaced = bool(act.from_spot) and copy.active != (act.from_spot == "active")
            fault = (
                0 if act.loose and not act.from_spot else WRONG_CARD * (misnamed and not act.loose) + ODD * misplaced
            )
            yield ((copy, new),), fault, misnamed

    # The Active Spot

    def retreat(self, act: Act, reading: Reading) -> Iterator[Option]:
        if not (active := _active(reading)):
            return
        attached, fault = active.attached, IMPOSSIBLE * (active.name != act.name)
        for card in names(act.cards):
            fault += WRONG_CARD * (card not in attached)
            attached = _without(attached, card) if card in attached else attached
        leaves = active, replace(active, active=False, attached=attached)
        if not act.other:
            yield (leaves,), fault, 0
        for (comes,), _, dislike in self._come_up(reading, act.other):
            yield (leaves, comes), fault, dislike

    def switch(self, act: Act, reading: Reading) -> Iterator[Option]:
        active = _active(reading)
        name = act.other if act.loose and active and active.name == act.name else act.name
        for changes, _, dislike in self._come_up(reading, name):
            yield (*changes, (active, replace(active, active=False))) if active else changes, 0, dislike

    def promote(self, act: Act, reading: Reading) -> Iterator[Option]:
        if not (active := _active(reading)):
            yield from self._come_up(reading, act.name)
        elif active.name == act.name:
            yield (), WRONG_CARD, 0
        else:
            yield from ((changes, WRONG_CARD, dislike) for changes, _, dislike in self.switch(act, reading))

    def _come_up(self, reading: Reading, name: str) -> Iterator[Option]:
        copies = [(copy, 0) for copy in dict.fromkeys(reading) if copy.name == name and not copy.active]
        for (copy, _), dislike in zip(copies, self._favourites(copies), strict=True):
            yield ((copy, replace(copy, active=True)),), 0, dislike

    def turn(self, act: Act, reading: Reading) -> Iterator[Option]:
        changes = tuple((copy, replace(copy, marks=())) for copy in reading if copy.marks)
        yield changes, IMPOSSIBLE * (bool(reading) and not _active(reading)), 0

    def restart(self, act: Act, reading: Reading) -> Iterator[Option]:
        yield tuple((copy, None) for copy in reading), 0, 0

    # Damage

    def attack(self, act: Act, reading: Reading) -> Iterator[Option]:
        """Too many cards change an attack's cost for a shortfall to be a fault."""
        if (active := _active(reading)) and active.name == act.name:
            found = self._cast.lineup.move(act.name, act.other)
            cost = len(found[1].cost) if found else 1
            yield (), 0, 20 * max(cost - sum(map(self._cast.is_energy, active.attached)), 0)

    def harm(self, act: Act, reading: Reading) -> Iterator[Option]:
        copies = _named(reading, act.name, None if act.loose else act.spot)
        worst = max((copy.damage for copy, _ in copies), default=0)
        for copy, misplaced in copies:
            fault = ODD * bool(misplaced)
            again = (act.once or act.apart) in copy.marks
            fault += AGAINST_THE_RULES * (act.once in copy.marks or (act.follows and LAST not in copy.marks))
            marks = copy.marks if again else _with(copy.marks, act.once or act.apart)
            marks = _without(marks, LAST) if LAST in marks else marks
            new = replace(copy, damage=copy.damage + act.amount, marks=marks)
            yield ((copy, new),), fault, 2 * again + (4 * (not copy.active) if act.loose else copy.damage < worst)

    def heal(self, act: Act, reading: Reading) -> Iterator[Option]:
        """A heal prints its full size whatever it finds, but counters that move must be there."""
        copies = _named(reading, act.name, act.spot)
        worst = max((copy.damage for copy, _ in copies), default=0)
        for copy, fault in copies:
            short = copy.damage < act.amount
            fault += WRONG_CARD * short if act.kind == "lift" else ODD * (not copy.damage)
            new = replace(copy, damage=max(copy.damage - act.amount, 0), marks=_with(copy.marks, act.once))
            yield ((copy, new),), fault, 4 * short + (copy.damage < worst)

    def survive(self, act: Act, reading: Reading) -> Iterator[Option]:
        changes, faults, dislike = [], 0, 0
        for copy in reading:
            if copy.damage or copy.marks:
                bonus = max(self._bonuses(act, copy, reading)) if copy.damage else 0
                if (outcome := self._survivors.get((copy, bonus))) is None:
                    outcome = self._survivors[copy, bonus] = self._survivor(copy, bonus)
                if outcome[1] and self._hp.is_doubtful(copy.name):
                    dislike += UNPRINTED_HP
                else:
                    faults += outcome[1]
                if outcome[0] != copy:
                    changes.append((copy, outcome[0]))
        yield tuple(changes), faults, dislike

    def _survivor(self, copy: Copy, bonus: int) -> tuple[Copy, int]:
        """A Pokémon as its surviving shows it to be, and the fault if no likely printing could have."""
        copy = replace(copy, marks=tuple(mark for mark in copy.marks if not mark[-1].isdigit()))
        net = copy.damage - bonus
        if hps := above(copy.hps, net):
            return replace(copy, hps=hps), 0
        if self._hp.endures(copy.name):
            highest = copy.hps.bit_length() - 1
            return replace(copy, damage=highest * 10 + bonus - 10, hps=1 << highest), ODD
        rarer = above(hp_set(self._hp.ever_printed(copy.name)), net)
        return replace(copy, hps=rarer or above(ANY_HP, net) or 2 << min(net // 10, 1000)), WRONG_HP

    def _bonuses(self, act: Act, copy: Copy, reading: Reading) -> tuple[int, ...]:
        return self._hp.bonuses(copy.name, copy.attached, reading, act.stadium)

    # Leaving play

    def leave(self, act: Act, reading: Reading) -> Iterator[Option]:
        listed = sorted(names(act.cards))
        for copy, fault in _named(reading, act.name):
            held = sorted(copy.under + copy.attached)
            if held != listed:
                missing, unlisted = Counter(listed) - Counter(held), Counter(held) - Counter(listed)
                fault += WRONG_CARD * (missing.total() + unlisted.total() * act.exact)
            dislike = 0
            if act.kind == "knockout":
                lethal = self.lethal(act, copy, reading)
                excused = bool(copy.damage) and self._hp.is_doubtful(copy.name)
                fault += WRONG_HP * (act.hit and not lethal and not excused)
                dislike = 0 if lethal else UNPRINTED_HP if act.hit else 1
            yield ((copy, None),), fault, dislike

    def lethal(self, act: Act, copy: Copy, reading: Reading) -> int:
        """The printed HP values for which a Pokémon's damage is enough to Knock it Out."""
        return copy.hps ^ above(copy.hps, copy.damage - min(self._bonuses(act, copy, reading)))

    def fell_at(self, act: Act, copy: Copy, reading: Reading) -> int:
        """As `lethal`, but if no likely printing fits, the sturdiest other one that does."""
        rarer = self.lethal(act, replace(copy, hps=hp_set(self._hp.ever_printed(copy.name))), reading)
        return self.lethal(act, copy, reading) or 1 << rarer.bit_length() >> 1

    def settled(self, act: Act, reading: Reading) -> Iterator[Option]:
        cards = sorted(names(act.cards))
        alike = (copy for copy in reading if (copy.name, copy.damage) == (act.name, act.amount))
        found = any(
            sorted(copy.under + copy.attached) == cards and copy.active == (act.spot == "active") for copy in alike
        )
        yield (), IMPOSSIBLE * (not found), 0


def _mark_last(changes: Changes) -> Changes:
    if not changes or not (new := changes[0][1]):
        return changes
    return ((changes[0][0], replace(new, marks=_with(new.marks, LAST))), *changes[1:])


_RULES: dict[str, Callable[[Options, Act, Reading], Iterator[Option]]] = {
    "enter": Options.enter,
    "evolve": Options.evolve,
    "devolve": Options.devolve,
    "swap": Options.swap,
    "attach": Options.attach,
    "detach": Options.detach,
    "retreat": Options.retreat,
    "switch": Options.switch,
    "promote": Options.promote,
    "turn": Options.turn,
    "restart": Options.restart,
    "attack": Options.attack,
    "damage": Options.harm,
    "counters": Options.harm,
    "lift": Options.heal,
    "heal": Options.heal,
    "survive": Options.survive,
    "knockout": Options.leave,
    "leave": Options.leave,
    "settled": Options.settled,
}


def concerns(act: Act, seat: int) -> bool:
    """Whether an act bears on how this player's Pokémon stand."""
    return act.kind in _RULES and (act.seat == seat or act.kind in ("turn", "restart"))
