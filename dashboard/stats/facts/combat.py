"""Hits and Knock Outs: who did what to whom, what decided it, and the Prizes that it was worth."""

from collections.abc import Callable, Iterator, Sequence

from dashboard.stats.facts.tally import Scene, Tally, Watchers
from dashboard.stats.tables import HitRow, KnockoutRow, ModifierRow
from eventstore import events as e
from eventstore.values import DamageStage
from replay import Board
from replay.boards.board import Pokemon
from replay.cards.names import is_energy_name
from replay.review import Knockout


class Combat(Tally):
    def __init__(self, scene: Scene, prize_map: Sequence[Knockout]) -> None:
        super().__init__(scene)
        self._prizes_by_step = {knockout.step: knockout.prizes for knockout in prize_map}
        self.hits: list[HitRow] = []
        self.knockouts: list[KnockoutRow] = []
        self.modifiers: list[ModifierRow] = []
        self._changes: list[tuple[HitRow, str, int]] = []
        self._action = 0  # counts attacks, effects and checkups, since one can damage a Pokémon in several steps
        self._hurt_in: dict[int, set[int]] = {}
        self._movers: dict[str, int] = {}
        self._last_hits: dict[int, list[HitRow]] = {}

    def watchers(self) -> Watchers:
        return {
            e.TurnStarted: self._start_turn,
            e.CheckupStarted: self._act,
            e.TrainerPlayed: self._act,
            e.AttackUsed: self._use,
            e.AbilityUsed: self._use,
            e.DamageDealt: self._damage,
            e.CountersPlaced: lambda board, event: self._hurt(board, event.seat, event.pokemon, event.count),
            e.CountersMoved: lambda board, event: self._hurt(board, event.to_seat, event.to_pokemon, event.count),
            e.KnockedOut: self._knock_out,
        }

    def _start_turn(self, board: Board, event: e.TurnStarted) -> None:
        self._action += 1
        self._movers.clear()
        self._last_hits.clear()

    def _act(self, board: Board, event: e.Event) -> None:
        self._action += 1

    def _use(self, board: Board, event: e.AttackUsed | e.AbilityUsed) -> None:
        self._action += 1
        self._movers[event.name] = event.seat

    def _hurt(self, board: Board, seat: int, pokemon: int, amount: int) -> None:
        target = board.sides[seat].find(pokemon)
        if target and amount:
            if not target.damage:  # what was healed in full no longer counts
                self._hurt_in[pokemon] = set()
            self._hurt_in.setdefault(pokemon, set()).add(self._action)

    def _damage(self, board: Board, event: e.DamageDealt) -> None:
        self._hurt(board, event.seat, event.pokemon, event.amount)
        target = board.sides[event.seat].find(event.pokemon)
        attacker = board.sides[1 - event.seat].find(event.attacker)
        if not target or (not attacker and board.turn_seat == event.seat):
            return
        scene = self.scene
        hit = HitRow(
            side=scene.sides[1 - event.seat].side,
            step=board.step + 1,
            turn=board.turn,
            attacker=scene.names[attacker.name] if attacker else None,
            attack=scene.move(event.cause),
            target=scene.names[target.name],
            damage=event.amount,
            hp_left=None if target.hp is None else target.hp - target.damage - event.amount,
            survived=True,
            certain=target.certain,
        )
        self.hits.append(hit)
        self._last_hits.setdefault(event.pokemon, []).append(hit)
        if any(line.stage != "base" for line in event.stages):
            self._changes += [(hit, stage, change) for stage, change in self._modify(event.stages, attacker) if change]

    def _modify(self, stages: Sequence[DamageStage], attacker: Pokemon | None) -> Iterator[tuple[str, int]]:
        yield "Weakness", _effect_of(stages, lambda line: line.stage == "weakness")
        yield "Resistance", _effect_of(stages, lambda line: line.stage == "resistance")
        yield "Tool", _effect_of(stages, lambda line: line.stage == "attacker" and self._is_tool(line.label, attacker))
        yield "Protection", _effect_of(stages, lambda line: line.stage == "defender" and line.change < 0)

    def _is_tool(self, label: str, attacker: Pokemon | None) -> bool:
        for card in attacker.attached if attacker else ():
            if card.name in label:
                facts = self.scene.facts.get(card.name)
                return facts.kind == "tool" if facts and facts.kind else not is_energy_name(card.name)
        return False

    def _knock_out(self, board: Board, event: e.KnockedOut) -> None:
        scene, side = self.scene, board.sides[event.seat]
        row = KnockoutRow(
            side=scene.sides[event.seat].side,
            step=board.step + 1,
            turn=scene.turn(board),
            owner=side.player,
            pokemon=event.name,
            identity=scene.names[event.name],
            attacker=scene.names[event.by] if event.by else None,
            attack=scene.move(event.cause),
            how=event.how,
            own_doing=self._is_own_doing(board, event),
            prizes=self._prizes_by_step[board.step + 1],
        )
        if fallen := side.find(event.pokemon):
            row.spot, row.certain = "active" if fallen is side.active else "bench", fallen.certain
            if event.how != "effect" and fallen.damage:
                row.hits = len(self._hurt_in.get(fallen.id, ())) or None
                row.overkill = fallen.damage - fallen.hp if fallen.hp and fallen.damage >= fallen.hp else None
            for hit in self._last_hits.pop(fallen.id, ()):
                hit.survived = False
        self.knockouts.append(row)

    def _is_own_doing(self, board: Board, event: e.KnockedOut) -> bool:
        if event.cause in self._movers:
            return self._movers[event.cause] == event.seat
        own, other = ({pokemon.name for pokemon in board.sides[seat].in_play} for seat in (event.seat, 1 - event.seat))
        return event.by in own and event.by not in other

    def finish(self) -> None:
        for hit, stage, change in self._changes:
            self.modifiers.append(ModifierRow(hit.side, hit.step, stage, change, _is_decisive(hit, change)))


def _is_decisive(hit: HitRow, change: int) -> bool | None:
    if hit.hp_left is None or not hit.certain:
        return None
    lethal, lethal_without = hit.hp_left <= 0, hit.hp_left + change <= 0
    return lethal != lethal_without and lethal != hit.survived


def _effect_of(stages: Sequence[DamageStage], chosen: Callable[[DamageStage], bool]) -> int:
    """How much less damage there would have been without the chosen lines. A Weakness that multiplied does so again."""
    if len(stages) < 2 or not any(map(chosen, stages)):
        return sum(line.change for line in stages if chosen(line))
    total = 0
    for line in stages:
        before = line.total - line.change
        if not chosen(line):
            multiplies = line.stage == "weakness" and before > 0 and line.change % before == 0
            total += total * line.change // before if multiplies else line.change
    return max(sum(line.change for line in stages), 0) - max(total, 0)
