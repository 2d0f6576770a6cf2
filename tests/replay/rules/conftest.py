"""`play(ruleset)` writes a legal match a step at a time, with a few cards whose facts are all known."""

import pytest
from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import CardFacts, Face, MoveFacts, TypeEffect
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.rules import Referee, calculate, demands, judge, load_ruleset

LIVE = {"source": "live", "language": "en"}
TYPES = ["grass", "lightning", "fire", "psychic", "water", "darkness", "metal", "fighting", "colorless"]
ATTACKS = (
    MoveFacts("Tap", cost=(), damage=10),
    MoveFacts("Hit", cost=(), damage=50),
    MoveFacts("Smash", cost=(), damage=200),
    MoveFacts("Gamble", cost=()),
    MoveFacts("Snipe", cost=(), topics=("other_targets",)),
    MoveFacts("Tackle", cost=("colorless", "colorless"), damage=20),
    MoveFacts("Head Start", cost=(), topics=("first_turn_attack",)),
    MoveFacts("Pollen", cost=(), topics=("item_lock", "next_turn")),
    MoveFacts("Time Warp", cost=(), damage=10, topics=("extra_turn",)),
    MoveFacts("Mimic", cost=(), topics=("copies",)),
    MoveFacts("Greed", cost=(), damage=200, topics=("one_more_prize",)),
    *(MoveFacts(f"{kind.title()} Blast", cost=(kind,), damage=30) for kind in TYPES),
)


def pokemon(name, kind, hp, *, weak=(), resists=(), **facts):
    facts = {"kind": "basic", "prizes": 1, "retreat": 0} | facts
    weaknesses, resistances = ((TypeEffect(*effect),) if effect else () for effect in (weak, resists))
    facts |= {"weaknesses": weaknesses, "resistances": resistances, "attacks": ATTACKS}
    return CardFacts(name, "", "pokemon", types=(kind,), hp=hp, **facts)


def trainer(name, kind, *topics):
    return CardFacts(name, category="trainer", kind=kind, topics=topics)


CARDS = (
    pokemon("Gligar", "fighting", 60),
    pokemon("Squirtle", "water", 60),
    pokemon("Gastly", "psychic", 60, weak=("psychic", "x2")),
    replace(pokemon("Haunter", "psychic", 70, evolves_from="Gastly"), kind="stage1"),
    replace(pokemon("Gengar", "psychic", 80, resists=("fighting", "-30"), evolves_from="Haunter"), kind="stage2"),
    pokemon("Arcanine", "fire", 200, weak=("water", "x2")),
    pokemon("Buizel", "water", 200, weak=("water", "+20"), resists=("fighting", "-20")),
    pokemon("Plain", "grass", 200, weak=("water", ""), resists=("fighting", "")),
    pokemon("Snorlax", "colorless", 200, retreat=2),
    pokemon("Mew ex", "psychic", 180, prizes=2),
    trainer("Potion", "item"),
    trainer("Hop", "supporter"),
    trainer("Carmine", "supporter", "first_turn_play"),
    trainer("Suggestion", "supporter", "copies"),
    trainer("Venture Bomb", "secret_machine"),
    trainer("Beach", "stadium"),
    trainer("Mine", "stadium"),
    trainer("Area Zero Underdepths", "stadium", "larger_bench"),
    trainer("Muscle Band", "tool", "damage"),
    trainer("Hard Charm", "tool", "damage"),
    trainer("Escape Board", "tool", "retreat", "despite_condition"),
    CardFacts("Colorless Energy", category="energy", kind="special_energy", types=("colorless",)),
)


class Script:
    """Ann, in seat 0, starts. Methods act for the turn's player, and return the script."""

    def __init__(self, ruleset="standard", *, header=None, **changes):
        self.ruleset = replace(load_ruleset(ruleset), **changes)
        values = {"deck_size": self.ruleset.deck_size, "rules": self.ruleset.values(), "cards": CARDS}
        self.events = [e.MatchStarted(("Ann", "Bob"), ruleset=ruleset, **values | (header or {}))]
        self.board = start(self.events[0])
        self.referee = Referee(self.events[0], self.board)
        self.table = self.referee.table

    def add(self, *events):
        for event in events:
            self.referee.note(event)
            apply(self.board, event)
            self.events.append(event)
        return self

    @property
    def seat(self):
        return self.board.turn_seat

    def active(self, seat=None):
        return self.board.sides[self.seat if seat is None else seat].active

    def benched(self, seat=None):
        return self.board.sides[self.seat if seat is None else seat].bench[-1]

    def toss(self, winner=0):
        return self.add(e.TossWon(winner), e.TurnOrderSet(0))

    def hand(self, seat):
        return self.add(e.CardsDrawn(seat, self.ruleset.opening_hand, reason="opening_hand"))

    def mulligan(self, seat, *names):
        return self.add(e.MulliganTaken(seat, tuple(map(Face, names or ["Potion"])))).hand(seat)

    def deal(self):
        picked = self.ruleset.prize_placement == "picked"
        return self.add(*(e.PrizesDealt(seat, demands.prizes_to_deal(self.table), picked=picked) for seat in (0, 1)))

    def set_up(self, ann="Gligar", bob="Snorlax", bench=1):
        if self.ruleset.opening_flip == "before":
            self.toss()
        if self.ruleset.prize_placement == "picked":
            self.deal()
        for seat, name in enumerate((ann, bob)):
            self.hand(seat).put(name, seat, "active")
            for _ in range(bench):
                self.put("Gastly", seat)
        if self.ruleset.prize_placement == "top":
            self.deal()
        return self.toss() if self.ruleset.opening_flip == "after" else self

    def turn(self, count=1, *, draw=True):
        for _ in range(count):
            self.add(e.TurnStarted(self.board.turn + 1, demands.next_seat(self.table)))
            if draw and demands.draw_due(self.table):
                self.add(e.CardsDrawn(self.seat, 1, reason="turn"))
        return self

    def put(self, name, seat=None, spot="bench", **fields):
        seat = self.seat if seat is None else seat
        hp = self.table.cards[name].hp
        return self.add(e.PokemonPlayed(seat, self.board.pokemon_ids, Face(name), spot, hp=hp, **fields))

    def evolve(self, name, target=None, **fields):
        target = target or self.benched()
        fields = {"hp": self.table.cards[name].hp, "cured": target.conditions} | fields
        return self.add(e.Evolved(self.seat, target.id, Face(name), **fields))

    def attach(self, name="Fire Energy", target=None, **fields):
        return self.add(e.CardAttached(self.seat, (target or self.active()).id, Face(name), **fields))

    def trainer(self, *names):
        return self.add(*(e.TrainerPlayed(self.seat, Face(name)) for name in names))

    def stadium(self, name):
        return self.add(e.StadiumPlayed(self.seat, Face(name)))

    def retreat(self, *paid, **fields):
        fields = {"cured": self.active().conditions} | fields
        return self.add(e.Retreated(self.seat, self.active().id, self.benched().id, tuple(map(Face, paid)), **fields))

    def use(self, name="Tap"):
        return self.add(e.AttackUsed(self.seat, self.active().id, name))

    def deal_damage(self, amount, stages=(), target=None):
        target = target or self.active(1 - self.seat)
        seat = int(self.board.sides[1].find(target.id) is not None)
        return self.add(e.DamageDealt(seat, target.id, amount, self.active().id, stages, cause="the attack"))

    def attack(self, name="Tap", base=None, *, target=None, **inputs):
        """Attack, and record the calculation in full."""
        base = self.table.cards.attack(self.active().name, name).damage if base is None else base
        calculation = calculate(self.ruleset, base, bench=target is not None, **inputs)
        return self.use(name).deal_damage(calculation.damage, calculation.stages, target)

    def afflict(self, condition, seat=None):
        seat = self.seat if seat is None else seat
        cured = demands.replaced_by(condition, self.active(seat))
        return self.add(e.ConditionApplied(seat, self.active(seat).id, condition, cured, cause="a card"))

    def counters(self, count, seat=None, condition=None):
        seat = self.seat if seat is None else seat
        cause = "" if condition else "a card"
        return self.add(e.CountersPlaced(seat, self.active(seat).id, count, condition, cause=cause))

    def flip(self, face, condition=None, seat=None):
        return self.add(e.CoinFlipped(self.seat if seat is None else seat, face, condition))

    def checkup(self, face="tails"):
        self.add(e.CheckupStarted())
        for step in demands.checkup(self.table):
            if step.counters:
                self.counters(step.counters, step.seat, step.condition)
            if step.flip:
                self.flip(face, step.condition, step.seat)
            counters, ends = step.after(face if step.flip else None)
            if counters:
                self.counters(counters, step.seat, step.condition)
            if ends:
                self.add(e.ConditionsEnded(step.seat, step.pokemon, (step.condition,)))
        return self

    def knock_out(self, seat):
        return self.add(e.KnockedOut(seat, self.active(seat).id, self.active(seat).name))

    def take(self, seat, count=1):
        return self.add(e.PrizesTaken(seat, count))

    def promote(self, seat):
        return self.add(e.Promoted(seat, self.benched(seat).id))

    def double_knock_out(self):
        return self.attack("Smash").counters(20).knock_out(0).knock_out(1)

    def mill(self, seat, leaving=0):
        count = self.board.sides[seat].deck.count - leaving
        return self.add(e.CardsMoved(seat, "deck", "discard", count, cause="a card"))

    def end(self, winner, *reasons):
        return self.add(e.MatchEnded(winner, reasons))

    @property
    def match(self):
        return Match(self.events)

    def findings(self, **changes):
        return judge(self.match, replace(self.ruleset, **changes) if changes else None).findings

    def broken(self, **changes):
        """The rule of each finding, under the match's ruleset or a changed one."""
        return [finding.rule for finding in self.findings(**changes)]


@pytest.fixture
def blank():
    """`blank(ruleset, **changes)` is a match in which nothing has happened."""
    return Script


@pytest.fixture
def play():
    """`play(ruleset, turn=3, ann=..., bob=..., **changes)` is a legal match, just after that turn's draw."""

    def begin(ruleset="standard", *, turn=3, ann="Gligar", bob="Snorlax", bench=1, **changes):
        return Script(ruleset, **changes).set_up(ann, bob, bench).turn(turn)

    return begin
