"""Reading a script for its `Power`. A word that is not known here can do anything."""

from functools import cache
from math import inf
from typing import NamedTuple

from replay.engine.cards import Card, Move, Passive
from replay.scripts import language as w
from replay.solver.powers import NO_HARM, NO_POWER, Harm, Power, Source, can
from replay.solver.ranges import ANYONE, NOBODY, Measure, Reach, reach, span, times, unmeasured

# These moments come to a Pokémon only in its owner's turn, and these only once to each.
_IN_OWN_TURN = {
    "played", "benched", "benched_from_hand", "evolved", "energy_attached", "this_attached", "this_discarded",
    "became_active", "left_active", "attacking", "end_of_turn", "retreating", "playing", "taken_as_prize",
}  # fmt: skip
_ONCE = {"played", "evolved", "this_attached", "end_of_turn", "checkup", "knocked_out", "felled", "taken_as_prize"}
_OTHERS = (w.Cure, w.Heal, w.Afflict, w.Prevent, w.Endure, w.BarAttack, w.ExtraTurn, w.TurnUpPrize)
_ANYTHING, _OTHER = can("anything"), can("other")


class CardPowers(NamedTuple):
    """standing: What its passives do while it is in play. played: Playing it, or using it as the Stadium."""

    standing: Power
    played: Power
    abilities: dict[Move, Power]


@cache
def powers_of(card: Card, heads: bool, opposing: bool = False) -> CardPowers:
    """heads: Coins may land heads. opposing: It is a card of the opponent of the player to move."""
    standing, reader = NO_POWER, _Reader(heads)
    for passive, _, _ in card.passives:
        standing = standing.plus(passive_power(passive, heads, opposing))
    abilities = {move: reader.script(move.script) for move in (*card.powers, *card.pile_powers)}
    return CardPowers(standing, reader.script(card.script), abilities)


def passive_power(passive: Passive, heads: bool, opposing: bool) -> Power:
    return _Reader(heads, opposing).passive(passive) if isinstance(passive, w.Modify | w.When) else _ANYTHING


def measured_attack_power(attack: Move, heads: bool, measure: Measure) -> Power:
    power = _Reader(heads, printed=attack.damage, measure=measure).script(attack.script)
    places_damage = attack.script is not None and attack.script.hits and not attack.fixed
    return power if places_damage or not attack.damage else power.plus(Power(Harm(attack.damage, 1)))


@cache
def attack_power(attack: Move, heads: bool) -> Power:
    """Whatever it counts has no limit."""
    return measured_attack_power(attack, heads, unmeasured)


class _Reader(NamedTuple):
    """opposing: The text speaks to the opponent. printed: The attack's printed damage. it, done: `IT` and `DONE`."""

    heads: bool
    opposing: bool = False
    printed: int = 0
    measure: Measure = unmeasured
    it: Reach = NOBODY
    done: float = inf

    def most(self, amount: w.Amount) -> float:
        measure = unmeasured if self.opposing else lambda value: self.done if value == w.DONE else self.measure(value)
        return max(span(amount, self.heads, measure)[1], 0)

    def reach(self, whom: w.Pokemons) -> Reach:
        return reach(whom, opposing=self.opposing, it=self.it)

    def script(self, script: object) -> Power:
        if not isinstance(script, w.Script):
            return NO_POWER if script is None else _ANYTHING
        moves = [word for word in script.walk() if isinstance(word, w.Move | w.Mill)]
        takes = any(isinstance(move, w.Move) and move.cards.zone == "prizes" for move in moves)
        # A player who has no Prize cards left has won, however they went.
        return _ANYTHING if takes and all(move.to != "prizes" for move in moves) else self.power(script.do)

    def power(self, action: w.Action | None) -> Power:
        match action:
            case None:
                return NO_POWER
            case w.Do():
                return self._in_turn(action.actions)
            case w.Cost():
                return self.power(action.do)
            case w.If():
                return self._either(action.then, action.otherwise)
            case w.May():
                return self._either(action.do, action.otherwise)
            case w.OneOf():
                return self._either(*action.actions)
            case w.GuessHp():
                return self._either(action.right, action.wrong)
            case w.Flip():
                return self._either(action.heads if self.heads else None, action.tails)
            case w.Repeat():
                return self._replace(done=inf).power(action.do).repeated(self.most(action.times))
            case w.With():
                return self._for_each(self.reach(action.pokemon), action.do)
            case w.Opponent():
                return self._replace(opposing=not self.opposing).power(action.do)
            case w.EachPlayer():
                return self.power(action.do).plus(self.power(w.Opponent(action.do)))
            case w.During():
                return _OTHER if action.span.endswith("next_turn") else self.passive(action.passive)
        return self._of_piles(action) or self._of_harm(action) or self._of_table(action)

    def passive(self, passive: w.Modify | w.When) -> Power:
        if isinstance(passive, w.Modify):
            return Power(passives=((passive, self.opposing),))
        whom = self.reach(passive.on)
        if passive.topic in _IN_OWN_TURN:
            whom = whom._replace(opposing=False)
        power = self._for_each(whom, passive.do) if whom.own or whom.opposing else NO_POWER
        return power if passive.topic in _ONCE or passive.limit != "none" else power.repeated(inf)

    def _for_each(self, whom: Reach, action: w.Action) -> Power:
        once = self._replace(it=whom._replace(most=1), done=inf).power(action)
        power = once.repeated(whom.most)._replace(more_prizes=once.more_prizes)  # That counts for each Knock Out.
        if whom.most == inf and all(word.who == "it" for word in action.walk() if isinstance(word, w.Pokemons)):
            harm = once.harm
            each = inf if harm.outright else harm.bench + harm.free + harm.each
            return power._replace(harm=Harm(harm.hit, harm.hits, harm.front, each=each))
        return power

    def _in_turn(self, actions: tuple[w.Action, ...]) -> Power:
        power, reader = NO_POWER, self
        for action in actions:
            power = power.plus(reader.power(action))
            reader = reader._replace(it=reader._it_after(action), done=reader._done_by(action))
        return power

    def _it_after(self, action: w.Action) -> Reach:
        """`IT` comes to mean Pokémon of a side that the action names."""
        words = list(action.walk())
        if any(isinstance(word, w.Opponent | w.EachPlayer | w.Bench) for word in words):
            return ANYONE
        named = [self.it, *(self.reach(word) for word in words if isinstance(word, w.Pokemons))]
        most = max((each.most for each in named if each.opposing), default=inf)
        return Reach(any(each.own for each in named), any(each.opposing for each in named), most=most)

    def _done_by(self, action: w.Action) -> float:
        match action:
            case w.Cost() | w.May(otherwise=None):
                return self._done_by(action.do)
            case w.Detach():
                return min(self.most(action.amount), self.most(w.Attached(action.on, action.only)))
            case w.Move():
                return min(self.most(action.amount), self.most(action.cards))
        return inf

    def _either(self, *actions: w.Action | None) -> Power:
        power = NO_POWER
        for action in actions:
            power = power.plus(self.power(action), either=True)
        return power

    def _taking(self, action: w.Move | w.Attach | w.Bench | w.Evolve) -> Power:
        pile, to, in_play = (
            action.cards,
            action.to if isinstance(action, w.Attach) else None,
            not isinstance(action, w.Move),
        )
        if pile.zone not in ("looked", "those") and pile.theirs != self.opposing:
            return _OTHER if in_play else NO_POWER
        return Power(sources=(Source(pile.zone, pile.only, self.most(getattr(action, "amount", 1)), to, in_play),))

    def _of_piles(self, action: w.Action) -> Power | None:
        match action:
            case w.Draw() | w.DrawUntil() | w.Mill() | w.Look():
                count = self.most(action.size if isinstance(action, w.DrawUntil) else action.count)
                own = getattr(action, "theirs", False) == self.opposing
                return (Power(draws=count) if own else NO_POWER).plus(self.power(getattr(action, "do", None)))
            case w.TradeWithTop():
                return Power(draws=1)
            case w.Move():
                return self._taking(action)
            case w.Reveal() | w.Shuffle() | w.Glimpse() | w.FlipCoins() | w.EndTurn():
                return NO_POWER
        return None

    def _harm(self, amount: float, whom: w.Pokemons, *, shared: bool = False, hit: bool = False) -> Power:
        """So much on each of some Pokémon, or `shared` among them. A `hit` is an attack's damage."""
        them, harm = self.reach(whom), NO_HARM
        count = 1 if shared else them.most
        if them.opposing and not them.bench:
            harm = Harm(amount, 1) if hit else Harm(front=amount)
        elif them.opposing and amount == inf and not shared:
            harm = Harm(outright=count)
        elif them.opposing:
            total = times(amount, count)
            harm = Harm(each=amount) if count == inf else Harm(free=total) if them.active else Harm(bench=total)
            harm = harm.plus(Harm(amount, 1)) if hit and them.active else harm
        power = can("hurts_itself" if whom.who == "self" else "hurts_own") if them.own else NO_POWER
        return power._replace(harm=harm)

    def _of_harm(self, action: w.Action) -> Power | None:
        match action:
            case w.Hit():
                base = self.printed if action.base is None else self.most(action.base)
                return Power(Harm(base + self.most(action.plus), 1))
            case w.Damage():
                return self._harm(self.most(action.amount), action.to, hit=True)
            case w.Barrage():
                return self._harm(times(self.most(action.times), action.amount), action.among, shared=True, hit=True)
            case w.PutCounters():
                return self._harm(10 * self.most(action.count), action.on)
            case w.Spread():
                return self._harm(10 * self.most(action.count), action.among, shared=True)
            case w.MoveCounters():
                return self._harm(10 * self.most(action.count), action.to, shared=True)
            case w.GatherCounters():
                return self._harm(10 * action.count * self.most(action.source), action.to)
            case w.KnockOut():
                return self._harm(inf, action.pokemon)
            case w.MorePrizes():
                return Power(more_prizes=max(action.change, 0) * self.it.opposing)
            case w.Afflict(condition="poisoned") if self.reach(action.on).opposing:
                return can("poisons")._replace(harm=Harm(front=10 * action.poison))
            case w.Afflict(condition="burned") if self.reach(action.on).opposing:
                return can("burns")
            case w.CopyAttack():
                return can("copies")
        return None

    def _of_table(self, action: w.Action) -> Power:
        match action:
            case w.Switch():
                whom = self.reach(action.to)
                return can("gust", "switch") if whom.own and whom.opposing else can("switch" if whom.own else "gust")
            case w.Attach():
                return self._taking(action)
            case w.MoveEnergy():
                moved = Source("attached", action.only, self.most(action.amount), action.to)
                return can("strips")._replace(sources=(moved,) * self.reach(action.to).own)
            case w.Detach():
                return can("strips")._replace(
                    sources=(Source("attached", action.only, inf),) * self.reach(action.on).own
                )
            case w.RemoveStadium():
                return can("strips")
            case w.Bench() if action.cards.theirs == self.opposing:
                basic = action.cards.only is not None and w.BASIC in action.cards.only.walk()
                return self._taking(action).plus(NO_POWER if basic else can("benches_any"))
            case w.Evolve() if not self.opposing:
                power = self._taking(action).plus(can("skips") if action.skip_stage else NO_POWER)
                return power if action.waits else power.plus(can("hastens"))
            case w.Remove() | w.Devolve() if not self.reach(action.pokemon).opposing:
                return can("switch", "replays")
            case w.Devolve() if not self.reach(action.pokemon).own:
                return can("devolves")
        return _OTHER if isinstance(action, _OTHERS) else _ANYTHING
