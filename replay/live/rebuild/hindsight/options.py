"""How each kind of act can change a reading, and at what price."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from replay.boards.board import names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.hindsight.energy import Energy
from replay.live.rebuild.hindsight.prices import (
    AGAINST_THE_RULES,
    IMPOSSIBLE,
    ODD,
    RARE,
    SECOND_BEST,
    UNPAID_ENERGY,
    UNPRINTED_HP,
    UNUSUAL,
    WRONG_CARD,
    WRONG_HP,
)
from replay.live.rebuild.hindsight.readings import LAST, NEW, Changes, Copy, Reading, active_in, changed, minus, plus
from replay.live.rebuild.hindsight.settlings import is_as_settled
from replay.live.rebuild.hindsight.vitals import Vitals
from replay.live.rebuild.hit_points import HitPoints

Option = tuple[Changes, int, int]  # with its faults and its dislike
NO_CHANGE: Option = ((), 0, 0)
_NO_WAY: Option = ((), IMPOSSIBLE, 0)

# These acts look only at the Pokémon of the name that they give.
_ABOUT_ONE_NAME = frozenset(
    ("evolve", "devolve", "swap", "attach", "attack", "ability", "damage", "counters", "lift", "heal")
)


class Options:
    """The ways in which acts can apply to readings. `work` counts the Pokémon in all the readings so far."""

    def __init__(self, cast: Cast, hit_points: HitPoints) -> None:
        self._cast, self._hp = cast, hit_points
        self._energy = Energy(cast)
        self.vitals = Vitals(hit_points)
        self.work = 0

    def of(self, act: Act, readings: Sequence[Reading], followed: bool) -> list[list[Option]]:
        """The options for each reading. If the act is `followed`, the next one means the same Pokémon."""
        rule = _RULES[act.kind]
        if len(readings) > 1 and act.kind in _ABOUT_ONE_NAME and act.source != "attached":
            # Most readings differ only in Pokémon of other names, and so have the same options.
            parts = [tuple([copy for copy in reading if copy.name == act.name]) for reading in readings]
            by_part = {part: list(rule(self, act, part)) or [_NO_WAY] for part in set(parts)}
            found = [by_part[part] for part in parts]
        else:
            found = [list(rule(self, act, reading)) or [_NO_WAY] for reading in readings]
        self.work += (sum(map(len, found)) + len(found)) * (len(readings[0]) + 4)
        if act.follows:
            found = [list(map(_following, options)) for options in found]
        return [[_marked_last(act, option) for option in options] for options in found] if followed else found

    # Coming into play, and cards

    def enter(self, act: Act, reading: Reading) -> Iterator[Option]:
        name, free = act.cards[0].name, not active_in(reading)
        copy = Copy(act.spot == "active" and free, name, 0, (), (), self._hp.possible(name), (NEW,))
        yield ((None, copy),), IMPOSSIBLE * (act.spot == "active" and not free), 0

    def evolve(self, act: Act, reading: Reading) -> Iterator[Option]:
        name = act.cards[0].name
        copies, misplaced = _named(reading, act.name, act.spot)
        for copy, dislike in self._energy.favoured(copies):
            early = NEW in copy.marks
            # Rare Candy keeps to the rule. Attacks and Abilities that evolve a Pokémon mostly do not.
            barred = early and act.source == "hand" and not self._is_hasty(act)
            marks = copy.marks if early else plus(copy.marks, NEW)
            new = replace(copy, name=name, under=(*copy.under, copy.name), hps=self._hp.possible(name), marks=marks)
            yield ((copy, new),), misplaced + AGAINST_THE_RULES * barred, UNUSUAL * early + dislike

    def _is_hasty(self, act: Act) -> bool:
        if act.cause and self._cast.kind(act.cause) != "item":
            return True
        return any(self._cast.does(name, "hasty") for name in (act.name, act.stadium, act.cause) if name)

    def devolve(self, act: Act, reading: Reading) -> Iterator[Option]:
        copies, misplaced = _named(reading, act.name, act.spot)
        for copy in copies:
            if copy.under:
                name = copy.under[-1]
                new = replace(copy, name=name, under=copy.under[:-1], hps=self._hp.possible(name))
                yield ((copy, new),), misplaced + WRONG_CARD * (name != act.other), 0

    def swap(self, act: Act, reading: Reading) -> Iterator[Option]:
        """A line may speak of the Active Spot wherever the Pokémon is."""
        name = act.cards[0].name
        copies, misplaced = _named(reading, act.name, act.spot)
        for copy in copies:
            yield ((copy, replace(copy, name=name, hps=self._hp.possible(name))),), ODD * bool(misplaced), 0

    def attach(self, act: Act, reading: Reading) -> Iterator[Option]:
        card, kind_of = act.cards[0].name, self._cast.kind
        copies, misplaced = _named(reading, act.name, act.spot)
        for copy, dislike in self._energy.favoured(copies, card):
            second_tool = kind_of(card) == "tool" and "tool" in map(kind_of, copy.attached)
            again = act.once in copy.marks
            fault = misplaced + AGAINST_THE_RULES * (second_tool or again)
            marks = copy.marks if again else plus(copy.marks, act.once)
            takes = copy, replace(copy, attached=plus(copy.attached, card), marks=marks)
            if act.source != "attached":
                yield (takes,), fault, dislike
            elif givers := _givers(act, changed(reading, ((copy, None),))):
                yield from (((takes, *gives), fault + wrong_spot, dislike) for gives, wrong_spot in givers)
            else:
                yield (takes,), fault + WRONG_CARD, 0

    def detach(self, act: Act, reading: Reading) -> Iterator[Option]:
        card = act.cards[0].name
        for copy in dict.fromkeys(reading):
            if card in copy.attached:
                new = replace(copy, attached=minus(copy.attached, card))
            elif card in copy.under:
                new = replace(copy, under=minus(copy.under, card))
            else:
                continue
            misnamed = bool(act.name) and copy.name != act.name
            fault = WRONG_CARD * (misnamed and not act.loose) + ODD * _is_elsewhere(copy, act.from_spot)
            yield ((copy, new),), fault, SECOND_BEST * misnamed

    # The Active Spot

    def retreat(self, act: Act, reading: Reading) -> Iterator[Option]:
        if not (active := active_in(reading)):
            return
        attached, fault = active.attached, IMPOSSIBLE * (active.name != act.name)
        for card in names(act.cards):
            fault += WRONG_CARD * (card not in attached)
            attached = minus(attached, card)
        leaves = active, replace(active, active=False, attached=attached)
        unpaid = UNPAID_ENERGY * self._energy.short_for_retreat(active, tuple(names(act.cards)))
        if not act.other:
            yield (leaves,), fault, unpaid
        for comes, _, dislike in self._come_up(reading, act.other):
            yield (leaves, *comes), fault, unpaid + dislike

    def switch(self, act: Act, reading: Reading) -> Iterator[Option]:
        active = active_in(reading)
        name = act.other if act.loose and active and active.name == act.name else act.name
        for comes, _, dislike in self._come_up(reading, name):
            yield (*comes, (active, replace(active, active=False))) if active else comes, 0, dislike

    def promote(self, act: Act, reading: Reading) -> Iterator[Option]:
        if not (active := active_in(reading)):
            yield from self._come_up(reading, act.name)
        elif active.name == act.name:
            yield (), WRONG_CARD, 0
        else:
            yield from ((changes, WRONG_CARD, dislike) for changes, _, dislike in self.switch(act, reading))

    def _come_up(self, reading: Reading, name: str) -> Iterator[Option]:
        benched = [copy for copy in dict.fromkeys(reading) if copy.name == name and not copy.active]
        for copy, dislike in self._energy.favoured(benched):
            yield ((copy, replace(copy, active=True)),), 0, dislike

    def turn(self, act: Act, reading: Reading) -> list[Option]:
        changes = tuple([(copy, replace(copy, marks=())) for copy in reading if copy.marks])
        return [(changes, IMPOSSIBLE if reading and not active_in(reading) else 0, 0)]

    def restart(self, act: Act, reading: Reading) -> Iterator[Option]:
        yield tuple((copy, None) for copy in reading), 0, 0

    # Damage

    def attack(self, act: Act, reading: Reading) -> Iterator[Option]:
        """A lack of Energy is a fault only where no card of the match can explain it."""
        if (active := active_in(reading)) and active.name == act.name:
            short = self._energy.short_for_attack(active, act.other)
            unpaid = bool(short) and self._energy.cannot_pay(active, act.other)
            yield (), _unheld(act, active) + AGAINST_THE_RULES * unpaid, UNPAID_ENERGY * short

    def ability(self, act: Act, reading: Reading) -> Iterator[Option]:
        """A log does not say which copy used an Ability, but one of them has the Energy that it needs."""
        copies = _named(reading, act.name)[0]
        able = [copy for copy in copies if act.once not in copy.marks and not self._energy.lacks(copy, act.needs)]
        for copy in able:
            yield ((copy, replace(copy, marks=plus(copy.marks, act.once))),), 0, 0
        if not able:
            yield (), AGAINST_THE_RULES, 0

    def harm(self, act: Act, reading: Reading) -> Iterator[Option]:
        copies, misplaced = _named(reading, act.name, None if act.loose else act.spot)
        worst, mark = max([copy.damage for copy in copies], default=0), act.once or act.apart
        for copy in copies:
            again = mark in copy.marks
            barred = act.once in copy.marks
            marks = copy.marks if again else plus(copy.marks, mark)
            dislike = RARE * (not copy.active) if act.loose else SECOND_BEST * (copy.damage < worst)
            amount = 0 if act.spared and not copy.active else act.amount
            dislike += RARE * (amount < act.amount)  # A player would rather aim at a namesake in the Active Spot.
            new = replace(copy, damage=copy.damage + amount, marks=marks)
            fault = ODD * bool(misplaced) + AGAINST_THE_RULES * barred + _unheld(act, copy)
            yield ((copy, new),), fault, UNUSUAL * again + dislike

    def heal(self, act: Act, reading: Reading) -> Iterator[Option]:
        """A heal prints its full size whatever it finds, but counters that move must be there."""
        copies, misplaced = _named(reading, act.name, act.spot)
        worst = max([copy.damage for copy in copies], default=0)
        for copy in copies:
            short, again = copy.damage < act.amount, act.once in copy.marks
            if act.kind == "lift":
                fault = misplaced + WRONG_CARD * short
            else:
                fault = ODD * (bool(misplaced) + (not copy.damage)) + AGAINST_THE_RULES * again
            marks = copy.marks if again else plus(copy.marks, act.once)
            new = replace(copy, damage=max(copy.damage - act.amount, 0), marks=marks)
            yield ((copy, new),), fault, RARE * short + SECOND_BEST * (copy.damage < worst)

    def survive(self, act: Act, reading: Reading) -> list[Option]:
        return [self.vitals.survive(reading, act.stadium)]

    # Leaving play

    def leave(self, act: Act, reading: Reading) -> Iterator[Option]:
        listed = sorted(names(act.cards))
        for copy in _named(reading, act.name)[0] if act.name else dict.fromkeys(reading):
            fault = dislike = 0
            held = sorted(copy.under + copy.attached)
            if not act.name:
                fault = WRONG_CARD * (1 + len(held) != act.count)
            elif held != listed:
                missing = Counter(listed) - Counter(held + names(act.saved))
                fault = WRONG_CARD * (missing.total() + (Counter(held) - Counter(listed)).total() * act.exact)
            if act.kind == "knockout" and not self.vitals.lethal(copy, reading, act.stadium):
                excused = bool(copy.damage) and self._hp.is_doubtful(copy.name)
                fault += WRONG_HP * (act.hit and not excused)
                dislike = UNPRINTED_HP if act.hit else SECOND_BEST
            yield ((copy, None),), fault, dislike

    def settled(self, act: Act, reading: Reading) -> Iterator[Option]:
        yield NO_CHANGE if sum(is_as_settled(copy, act) for copy in reading) >= act.count else _NO_WAY


def _named(reading: Reading, name: str, spot: str | None = None) -> tuple[list[Copy], int]:
    """The copies that a line may mean, and their fault. Those in the wrong spot are the last resort."""
    copies = [copy for copy in dict.fromkeys(reading) if copy.name == name]
    placed = [copy for copy in copies if copy.active == (spot == "active")] if spot else copies
    return (placed, 0) if placed else (copies, WRONG_CARD)


def _is_elsewhere(copy: Copy, spot: str | None) -> bool:
    return spot is not None and copy.active != (spot == "active")


def _unheld(act: Act, copy: Copy) -> int:
    """The fault of a Pokémon that lacks a card which the log shows at work on it."""
    return AGAINST_THE_RULES * len([card for card in act.holds if card not in copy.attached]) if act.holds else 0


def _givers(act: Act, others: Reading) -> list[tuple[Changes, int]]:
    """Each way in which another Pokémon can give up the card that an act moves, with its fault."""
    card = act.cards[0].name
    return [
        (
            ((giver, replace(giver, attached=minus(giver.attached, card))),),
            AGAINST_THE_RULES * _is_elsewhere(giver, act.from_spot),
        )
        for giver in dict.fromkeys(others)
        if card in giver.attached
    ]


def _marked_last(act: Act, option: Option) -> Option:
    """Mark the Pokémon that an act means. For a switch, that is the one that leaves the Active Spot."""
    changes, faults, dislike = option
    at = len(changes) - 1 if act.kind == "switch" else 0
    if not changes or not (new := changes[at][1]):
        return option
    marked = changes[at][0], replace(new, marks=plus(new.marks, LAST))
    return (*changes[:at], marked, *changes[at + 1 :]), faults, dislike


def _following(option: Option) -> Option:
    """An option of an act that should mean the marked Pokémon."""
    changes, faults, dislike = option
    old, new = changes[0] if changes else (None, None)
    if not old or not new:
        return option
    if LAST not in old.marks:
        return changes, faults + AGAINST_THE_RULES, dislike
    return ((old, replace(new, marks=minus(new.marks, LAST))), *changes[1:]), faults, dislike


_RULES: dict[str, Callable[[Options, Act, Reading], Iterable[Option]]] = {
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
    "ability": Options.ability,
    "damage": Options.harm,
    "counters": Options.harm,
    "lift": Options.heal,
    "heal": Options.heal,
    "survive": Options.survive,
    "knockout": Options.leave,
    "leave": Options.leave,
    "settled": Options.settled,
}
KINDS = frozenset(_RULES)  # of the acts that bear on how Pokémon stand
