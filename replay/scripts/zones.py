"""Where a script takes cards from and puts damage counters, which a log leaves out. `Meaning` explains the words."""

from collections.abc import Iterator

from replay.scripts import language as words
from replay.scripts.language.selectors import Pile, Pokemons

# The kind of line that a log prints for cards that go somewhere.
_VERBS = {
    "hand": "to_hand", "discard": "discarded", "lost_zone": "to_lost_zone", "prizes": "to_prizes",
    "deck": "to_deck", "top": "to_deck", "bottom": "to_deck",
}  # fmt: skip
# Whose Pokémon a selector means, and in which spot. A log gives a counter-attack to either player.
_PLACES = {
    "my_active": ("own", "active"), "their_active": ("opponent", "active"), "both_active": ("own opponent", "active"),
    "my_bench": ("own", "bench"), "their_bench": ("opponent", "bench"), "benches": ("opponent own", "bench"),
    "mine": ("own", ""), "theirs": ("opponent", ""), "in_play": ("opponent own", ""),
    "attacker": ("own opponent", "active"), "self": ("own", ""), "it": ("own opponent", ""),
}  # fmt: skip
_OF_MODIFIERS = {
    "evolves_at_once": "hasty", "evolves_first_turn": "hasty", "retreat": "eases_retreat",
    "free_retreat": "eases_retreat", "deals": "changes_damage_dealt", "deals_to_any": "changes_damage_dealt",
    "no_tools": "jams_tools", "bench_size": "sizes_bench",
}  # fmt: skip
_ANSWERED = ("energy_attached", "evolved", "benched", "benched_from_hand")
_OTHER = {"own": "opponent", "opponent": "own", "each": "each"}


def zones_of(script: words.Script) -> tuple[dict[str, tuple[str, ...]], frozenset[str]]:
    """The `origins` and the `traits` of a script's `Meaning`."""
    reader = _Reader(script)
    return {verb: _by_line(steps) for verb, steps in reader.steps.items()}, frozenset(reader.traits)


def _by_line(steps: list[str]) -> tuple[str, ...]:
    """The nth line is most likely the nth step's. But a step may print none, and a whole hand may print two."""
    starts = range(1 if "whole" in steps[0] else len(steps))
    return tuple(" or ".join(steps[start:] + steps[:start]) for start in starts)


class _Reader:
    """Goes through a script in order, keeping track of whom its words "you", "it" and "those" mean.

    steps: For each kind of line, the origin of each step that prints one.
    """

    def __init__(self, script: words.Script) -> None:
        self.steps: dict[str, list[str]] = {}
        self.traits: set[str] = set()
        self._you, self._looked, self._those = "own", "own deck", "own discard"
        self._it = _PLACES["it"]
        self._self = ("own", "active" if script.kind == "attack" and "from_bench" not in script.exempt else "")
        self._once_a_turn = script.kind == "ability" and script.limit == "turn" and script.acts
        self._repeated = False
        # Whom each step on a Pokémon is aimed at. Steps that must mean the same one share a word, and None is several.
        self._aims: set[words.Word | None] = set()
        self._it_aim: words.Word | None = None
        if script.kind == "ability":
            self.traits.add("ability")
        if script.when == words.SELF[words.ACTIVE]:
            self.traits.add("from_active")
        self._read(script)
        if len(self._aims) == 1 and (aim := self._aims.pop()):
            self.traits.add("one_pokemon")
            if isinstance(aim, words.When) and aim.topic in _ANSWERED:
                self.traits.add("answers")

    def _read(self, word: words.Word) -> None:
        you, repeated = self._you, self._repeated
        match word:
            case words.Opponent():
                self._you = _OTHER[you]
            case words.EachPlayer():
                self._you = "each"
            case words.Repeat():
                self._repeated = True
            case words.With():
                self._it, self._repeated = self._place(word.pokemon), repeated or word.pokemon.choose != 1
                self._it_aim = None if self._repeated else word
                if self._repeated and isinstance(word.do, words.Attach) and word.do.amount == 1:
                    self.traits.add("spread")
            case words.When():
                self._it, self._it_aim = self._place(word.on), word
            case words.Look():
                self._looked = f"{self._side(word.theirs)} deck"
            case words.Modify(topic="cost" | "any_cost" | "cost_is" | "more_energy"):
                if not (word.topic == "cost" and isinstance(word.amount, int) and word.amount > 0):
                    self.traits.add("eases_own_cost" if word.on.who == "self" else "eases_costs")
            case words.Modify() if word.topic in _OF_MODIFIERS:
                self.traits.add(_OF_MODIFIERS[word.topic])
            case words.Endure():
                self.traits.add("endures")
            case words.Provides() if word.units > 1:
                self.traits.add("several_units")
            case words.Action():
                self._move_cards(word)
                self._change_pokemon(word)
                self._aim(word)
        for part in _parts(word):
            self._read(part)
        if isinstance(word, words.Look) and word.rest not in ("deck", "top"):
            self._note(_VERBS[word.rest], self._looked)
        self._you, self._repeated = you, repeated

    def _move_cards(self, action: words.Action) -> None:
        match action:
            case words.Draw() | words.DrawUntil():
                self._note("drew", f"{self._you} deck")
            case words.Move():
                self._move(action)
            case words.Mill():
                self._note(_VERBS[action.to], f"{self._side(action.theirs)} deck")
                self._those = f"{self._side(action.theirs)} {action.to}"
            case words.Reveal():
                self._those = self._pile(action.cards)
            case words.TradeWithTop():
                self._note("to_deck", f"{self._you} hand")
            case words.Bench() | words.Replace():
                self._note("benched", self._pile(action.cards))
                self._it = self._pile(action.cards).split()[0], "bench"
                if isinstance(action, words.Replace):
                    self._note("discarded", "own play")
            case words.Evolve():
                self._note("evolved", self._pile(action.cards))
                self._it = self._place(action.onto)
            case words.Attach():
                self._note("attached", self._pile(action.cards))
                self._it = self._place(action.to)
                if action.to == words.SELF and action.amount == 1 and self._once_a_turn and not self._repeated:
                    self.traits.add("self")
            case words.MoveEnergy():
                self._note("attached", self._on(action.source, "attached"))
                self._it = self._place(action.to)
            case words.Detach():
                self._note(_VERBS[action.to], self._on(action.on, "attached"))
                if not action.on.is_particular or self._repeated:
                    self.traits.add("scatter")
            case words.Remove():
                self._note(_VERBS[action.to], self._on(action.pokemon, "play", spot=False))
            case words.RemoveStadium():
                self._note(_VERBS[action.to], "own stadium")
            case words.Swap():
                self.traits.add("swap")

    def _move(self, move: words.Move) -> None:
        pile = self._pile(move.cards)
        whose, zone = pile.split()
        if move.cards.only and move.cards.is_hidden:
            self.traits.add("reveals")
        if zone == "deck" and move.to == "hand":  # A log prints a search as a draw.
            self._note("drew", pile)
            if move.cards.zone == "deck" or move.cards.only:
                self.traits.add("search")
        elif move.cards.zone == "hand" and move.amount == words.ALL and not move.cards.only:
            self._note(_VERBS[move.to], f"{whose} whole hand")
        else:
            self._note(_VERBS[move.to], pile)
        if zone == "hand" and move.to == "bottom":
            self.traits.add("bottom")
        self._those = f"{whose} {'deck' if move.to in ('top', 'bottom') else move.to}"

    def _change_pokemon(self, action: words.Action) -> None:
        match action:
            case words.PutCounters() if action.on.who == "in_play" and action.on.choose is None:
                self._note("counters", "each play")
            case words.PutCounters():
                self._note("counters", self._on(action.on, "play"))
            case words.Spread():
                self._note("counters", self._on(action.among, "play"))
            case words.MoveCounters() | words.GatherCounters():
                self._note("lifted", self._on(action.source, "play"))
                self._note("counters", self._on(action.to, "play"))
            case words.Damage() if action.to == words.SELF:
                self.traits.add("recoil")
            case words.Heal() if self._place(action.on) == ("own", "active"):
                self.traits.add("heals_active")
            case words.Switch():
                self._it = whose, _ = self._place(action.to)
                self._self = ("own", "") if whose == "own" else self._self

    def _aim(self, action: words.Action) -> None:
        match action:
            case words.Attach(to=whom) | words.MoveEnergy(to=whom) | words.Evolve(onto=whom):
                takes_it = True
            case words.Detach(on=whom) | words.Heal(on=whom) | words.PutCounters(on=whom):
                takes_it = whom.choose is not None
            case words.Switch():
                whom, takes_it = words.One(action.to), True
            case words.Bench() | words.Spread() | words.MoveCounters() | words.GatherCounters() | words.Remove():
                self._aims.add(None)
                return
            case _:
                return
        aim: words.Word | None = None
        if whom.who in ("self", "attacker", "my_active", "their_active") and self._you != "each":
            aim = whom
        elif whom.who == "it":
            aim = self._it_aim
        elif whom.choose == 1 and not self._repeated and self._you != "each" and action not in self._aims:
            aim = action
        self._aims.add(aim)
        self._it_aim = aim if takes_it else self._it_aim

    def _side(self, theirs: bool) -> str:
        return _OTHER[self._you] if theirs else self._you

    def _pile(self, pile: Pile) -> str:
        return {"looked": self._looked, "those": self._those}.get(pile.zone) or f"{self._side(pile.theirs)} {pile.zone}"

    def _place(self, pokemon: Pokemons) -> tuple[str, str]:
        """Whose they may be, and their spot if it is sure. Those that a player chooses are "it" from here on."""
        if pokemon.who in ("self", "it"):
            whose, spot = self._self if pokemon.who == "self" else self._it
        else:
            whose, spot = _PLACES[pokemon.who]
            sides = {"own": self._you, "opponent": _OTHER[self._you]}
            whose = " ".join(sides[each] for each in whose.split())
        place = whose.replace("each", "own opponent"), "active" if pokemon.only == words.ACTIVE else spot
        if pokemon.choose is not None:
            self._it = place
        return place

    def _on(self, pokemon: Pokemons, area: str, *, spot: bool = True) -> str:
        sides, where = self._place(pokemon)
        return " or ".join(f"{whose} {where * spot} {area}".replace("  ", " ") for whose in sides.split())

    def _note(self, verb: str, origin: str) -> None:
        steps = self.steps.setdefault(verb, [])
        whose, _, area = origin.partition(" ")
        mirrored, both = f"{_OTHER[whose]} {area}", f"each {area}"
        if origin in steps or both in steps:
            return
        # A log names the user in both players' lines of an effect that deals both hands again.
        if mirrored in steps and (verb == "drew" or area == "whole hand"):
            steps[steps.index(mirrored)] = both
        else:
            steps.append(origin)


def _parts(word: words.Word) -> Iterator[words.Word]:
    """The words right within a word that may do something."""
    for field in word.__struct_fields__:
        value = getattr(word, field)
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, words.Word) and not isinstance(part, words.Value | words.Filter):
                yield part
