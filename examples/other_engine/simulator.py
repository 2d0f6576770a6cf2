"""A tiny simulator that stands in for yours. It shares no code with prizelog, and has a log format of its own.

`python simulator.py FOLDER COUNT` plays so many matches, and writes a log of each.
"""

import random
import sys
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple


class Species(NamedTuple):
    printing: str
    type: str
    hp: int
    weakness: str
    attack: str
    cost: int  # A deck has one type of Energy, so a count will do.
    damage: int


SPECIES = {
    "Reshiram": Species("SCR 22", "Fire", 130, "Water", "Heat Blast", 3, 90),
    "Litleo": Species("MEG 23", "Fire", 70, "Water", "Flare", 2, 30),
    "Charcadet": Species("SSP 32", "Fire", 70, "Water", "Will-O-Wisp", 1, 20),
    "Pinsir": Species("PRE 3", "Grass", 120, "Fire", "Slash", 2, 60),
    "Lotad": Species("PFL 5", "Grass", 70, "Fire", "Headbutt", 2, 30),
    "Chikorita": Species("MEG 8", "Grass", 70, "Fire", "Razor Leaf", 1, 20),
}


@dataclass
class Pokemon:
    id: int
    name: str
    energy: int = 0
    damage: int = 0


@dataclass
class Player:
    name: str
    type: str
    deck: list[str] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    prizes: list[str] = field(default_factory=list)
    team: list[Pokemon] = field(default_factory=list)  # The first is Active.


class Match:
    def __init__(self, seed: int) -> None:
        self.chance, self.ids = random.Random(seed), count(1)
        self.log: list[str] = []

    def write(self, *fields: object) -> None:
        self.log.append("|".join(map(str, fields)))

    def play(self) -> list[str]:
        players = [Player("Red", "Fire"), Player("Green", "Grass")]
        self.chance.shuffle(players)
        self.write("players", *(player.name for player in players))
        for player in players:
            self.deal(player)
        for player in players:
            self.put_down(player)
        for player in players:
            player.prizes, player.deck = player.deck[:6], player.deck[6:]
            self.write("prizes", player.name, *player.prizes)
        for turn in count(1):
            if self.take_turn(turn, *players):
                break
            players.reverse()
        return self.log

    def deal(self, player: Player) -> None:
        names = [name for name, species in SPECIES.items() if species.type == player.type]
        player.deck = 4 * [*names, "Cheren"] + 44 * [f"Basic {player.type} Energy"]
        self.chance.shuffle(player.deck)
        while SPECIES.keys().isdisjoint(player.deck[:7]):  # It has no mulligans: it shuffles until the hand is good.
            self.chance.shuffle(player.deck)
        self.draw(player, 7, "setup")

    def draw(self, player: Player, cards: int, why: str) -> None:
        drawn, player.deck = player.deck[:cards], player.deck[cards:]
        player.hand += drawn
        self.write("draw", player.name, why, *drawn)

    def put_down(self, player: Player) -> None:
        for name in [card for card in player.hand if card in SPECIES][: 6 - len(player.team)]:
            player.hand.remove(name)
            player.team.append(pokemon := Pokemon(next(self.ids), name))
            self.write("bench" if player.team[1:] else "active", player.name, pokemon.id, name, SPECIES[name].printing)

    def take_turn(self, turn: int, player: Player, other: Player) -> bool:
        """Play a turn, and say whether the match is over."""
        self.write("turn", player.name, turn)
        if not player.deck:
            self.write("win", other.name, "deck")
            return True
        self.draw(player, 1, "turn")
        if "Cheren" in player.hand and player.deck and turn > 1:
            player.hand.remove("Cheren")
            self.write("trainer", player.name, "Cheren")
            self.draw(player, 3, "Cheren")
        self.put_down(player)
        needy = [pokemon for pokemon in player.team if pokemon.energy < SPECIES[pokemon.name].cost]
        for pokemon in needy[:1]:
            if (energy := f"Basic {player.type} Energy") in player.hand:
                player.hand.remove(energy)
                pokemon.energy += 1
                self.write("attach", player.name, pokemon.id, energy)
        if turn > 1 and player.team[0].energy >= SPECIES[player.team[0].name].cost:
            return self.attack(player, other)
        self.write("pass", player.name)
        return False

    def attack(self, player: Player, other: Player) -> bool:
        attacker, target = SPECIES[player.team[0].name], other.team[0]
        damage = attacker.damage
        if SPECIES[target.name].weakness == attacker.type:
            damage *= 2
        target.damage += damage
        self.write("attack", player.name, player.team[0].id, attacker.attack, target.id, damage)
        if target.damage < SPECIES[target.name].hp:
            return False
        self.write("faint", other.name, other.team.pop(0).id, target.name)
        player.hand.append(player.prizes.pop())
        self.write("prize", player.name, player.hand[-1])
        if not player.prizes or not other.team:
            self.write("win", player.name, "bench" if player.prizes else "prizes")
            return True
        self.write("promote", other.name, other.team[0].id)
        return False


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(int(sys.argv[2])):
        (folder / f"seed-{seed}.log").write_text("\n".join(Match(seed).play()) + "\n", encoding="utf-8")
