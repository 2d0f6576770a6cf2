"""The order of actions. `a >> b` does one and then the other."""

from itertools import pairwise

from eventstore import events as e
from replay.engine.choices import Choice, ask, flip
from replay.engine.modifiers import modifiers
from replay.engine.state import Outcome
from replay.engine.triggers import count_use, within_limit
from replay.engine.use import Use
from replay.scripts.language.english import in_third_person
from replay.scripts.language.selectors import Pokemons
from replay.scripts.language.values import Number, Value, Word, counted, number, rate, said


class Action(Word, frozen=True):
    """Something that a text does. It leaves in `DONE` how much it came to."""

    def possible(self, use: Use) -> bool:
        """Whether it may do anything, by what its player can see. No Trainer or Ability is used for nothing."""
        return True

    def payable(self, use: Use) -> bool:
        """Whether it can be done in full, as a `Cost` must."""
        return self.possible(use)

    def run(self, use: Use) -> None:
        raise NotImplementedError

    def steps(self) -> tuple["Action", ...]:
        return (self,)

    def __rshift__(self, other: "Action") -> "Action":
        return Do((*self.steps(), *other.steps()))


class Cost(Action, frozen=True):
    """What must be done in full. Without it, the text cannot be used, or does none of the steps after it."""

    do: Action

    def possible(self, use: Use) -> bool:
        return self.do.payable(use)

    def run(self, use: Use) -> None:
        if not self.do.payable(use):
            use.done = 0
            return
        use.those = ()
        self.do.run(use)
        if use.those_in == (use.owner, "discard"):
            use.spent += tuple(use.those)

    def text(self) -> str:
        return f"{self.do.text()} (you must, to go on)"


class Do(Action, frozen=True):
    actions: tuple[Action, ...]

    def steps(self) -> tuple[Action, ...]:
        return self.actions

    def possible(self, use: Use) -> bool:
        useful = False
        for action in self.actions:
            if type(action) is Cost:
                if not action.possible(use):
                    return False
            elif not useful:
                useful = action.possible(use)
        return useful or type(self.actions[-1]) is Cost

    def payable(self, use: Use) -> bool:
        return all(action.payable(use) for action in self.actions)

    def run(self, use: Use) -> None:
        for action in self.actions:
            if type(action) is Cost and not action.possible(use):
                use.done = 0
                return
            action.run(use)

    def clauses(self) -> list[str]:
        """The words for each step, which after the first say how it follows from the one before."""
        clauses = [self.actions[0].text()]
        for last, action in pairwise(self.actions):
            words = action.text()
            if type(last) is Cost:
                clauses[-1] = clauses[-1].replace(last.text(), last.do.text())
                words = f"if you do, {words}"
            clauses.append(words if words.startswith("if ") else f"then {words}")
        return clauses

    def text(self) -> str:
        *first, last = self.clauses()
        closed = (f"[{words}]" if _is_open(step) else words for step, words in zip(self.actions, first, strict=False))
        return ", ".join((*closed, last)).replace(", if you do,", ", and if you do,")


def _is_open(action: Action) -> bool:
    """Whether words that follow its own would be read as part of them."""
    return isinstance(action.steps()[-1], If | May | Flip | OneOf | With | Repeat | Opponent | EachPlayer)


def grouped(action: Action) -> str:
    """An action's words, in brackets if what follows would be read as part of it."""
    return f"[{action.text()}]" if _is_open(action) else action.text()


def _either(then: Action, joint: str, otherwise: Action | None) -> str:
    return f"{grouped(then)}; {joint}, {otherwise.text()}" if otherwise else then.text()


class If(Action, frozen=True):
    condition: Value
    then: Action
    otherwise: Action | None = None

    def _branch(self, use: Use) -> Action | None:
        return self.then if self.condition.value(use) else self.otherwise

    def possible(self, use: Use) -> bool:
        branch = self._branch(use)
        return branch is not None and branch.possible(use)

    def run(self, use: Use) -> None:
        if branch := self._branch(use):
            branch.run(use)
        else:
            use.done = 0

    def text(self) -> str:
        return f"if {self.condition.claim()}, {_either(self.then, 'otherwise', self.otherwise)}"


class May(Action, frozen=True):
    """The player chooses whether to do it. `DONE` is 0 if they do not."""

    do: Action
    otherwise: Action | None = None

    def possible(self, use: Use) -> bool:
        return self.do.possible(use) or (self.otherwise is not None and self.otherwise.possible(use))

    def run(self, use: Use) -> None:
        if self.do.possible(use) and ask(use.state, use.seat, "effect", [Choice("yes", action=self.do), None], use):
            self.do.run(use)
            return
        use.done = 0
        if self.otherwise:
            self.otherwise.run(use)

    def text(self) -> str:
        return f"you may {_either(self.do, 'if you do not', self.otherwise)}"


class OneOf(Action, frozen=True):
    """The player chooses one of the actions that are possible."""

    actions: tuple[Action, ...]

    def possible(self, use: Use) -> bool:
        return any(action.possible(use) for action in self.actions)

    def run(self, use: Use) -> None:
        use.done = 0
        if options := [Choice("yes", action=action) for action in self.actions if action.possible(use)]:
            chosen = ask(use.state, use.seat, "effect", options, use).action
            assert isinstance(chosen, Action)
            chosen.run(use)

    def text(self) -> str:
        return "choose one: " + "; or ".join(map(grouped, self.actions))


def _flip_coins(use: Use, count: int | None) -> None:
    """Leave the number of heads in `HEADS`. A card in play may let an attack's coins be flipped again."""
    state, use.heads = use.state, 0
    if count is None:
        while flip(state, use.seat, use.cause):
            use.heads += 1
    else:
        use.heads = sum(flip(state, use.seat, use.cause) for _ in range(count))
    attacker = use.pokemon if use.kind == "attack" and use.seat == use.owner and count != 0 else None
    for _, again in modifiers(state, "reflip", attacker) if attacker else ():
        if within_limit(again, "turn") and ask(
            state, use.seat, "effect", [Choice("reflip", amount=count or 1), None], use
        ):
            count_use(again, "turn")
            if state.record:
                state.record(e.CardActivated(again.cause))
            _flip_coins(use, count)


class Flip(Action, frozen=True):
    """One coin.

    either: It is worth flipping if either side can do something. Otherwise that is asked only of heads.
    """

    heads: Action | None = None
    tails: Action | None = None
    either: bool = False

    def possible(self, use: Use) -> bool:
        sides = (self.heads, self.tails) if self.either else (self.heads or self.tails,)
        return any(outcome.possible(use) for outcome in sides if outcome)

    def run(self, use: Use) -> None:
        _flip_coins(use, 1)
        if outcome := self.heads if use.heads else self.tails:
            outcome.run(use)
        else:
            use.done = 0

    def text(self) -> str:
        if self.heads:
            return f"flip a coin: if heads, {_either(self.heads, 'if tails', self.tails)}"
        return f"flip a coin: if tails, {self.tails.text()}" if self.tails else "flip a coin"


class FlipCoins(Action, frozen=True):
    """So many coins, or with None, until the first tails. `HEADS` counts them."""

    count: Number | None

    def run(self, use: Use) -> None:
        _flip_coins(use, None if self.count is None else number(self.count, use))
        use.done = use.heads

    def text(self) -> str:
        return "flip a coin until you get tails" if self.count is None else f"flip {counted(self.count, 'coin')}"


class Repeat(Action, frozen=True):
    """A `May` that the player declines is not offered again."""

    times: Number
    do: Action

    def possible(self, use: Use) -> bool:
        return number(self.times, use) > 0 and self.do.possible(use)

    def run(self, use: Use) -> None:
        done = 0
        for _ in range(number(self.times, use)):
            self.do.run(use)
            done += use.done
            if isinstance(self.do, May) and not self.do.otherwise and not use.done:
                break
        use.done = done

    def text(self) -> str:
        times, each = rate(self.times)
        return f"do this {'once' if times == 1 else f'{said(times)} times'}{each}: {self.do.text()}"


class With(Action, frozen=True):
    """Do something with each of some Pokémon in turn, calling it `IT`. Afterwards `IT` is those that it worked on."""

    pokemon: Pokemons
    do: Action

    def _suits(self, use: Use, pokemon: object) -> bool:
        about = use.copy()
        about.it = (pokemon,)  # type: ignore[assignment]
        return self.do.possible(about)

    def possible(self, use: Use) -> bool:
        return any(self._suits(use, pokemon) for pokemon in self.pokemon.all(use))

    def run(self, use: Use) -> None:
        done, reached = 0, []
        use.done = 0
        for pokemon in self.pokemon.targets(
            use, lambda each: Choice("pick", pokemon=each, action=self.do), lambda each: self._suits(use, each)
        ):
            use.it = (pokemon,)
            self.do.run(use)
            done += use.done
            reached += [pokemon] * bool(use.done)
        use.done, use.it = done, reached

    def text(self) -> str:
        if self.pokemon.choose == 1:
            return f"choose {self.pokemon.text()}, and {self.do.text()}"
        return f"for {'each of ' * (self.pokemon.choose is not None)}{self.pokemon.each_text()}, {self.do.text()}"


def _for_another(player: str, action: Action, other: str, others: str) -> str:
    words = in_third_person(action.text(), other, others)
    if isinstance(action, May):
        return words.replace("they", player, 1)
    return f"have {player} {'do this: ' * isinstance(action, Do | If | With)}{words}"


class Opponent(Action, frozen=True):
    """The opponent does it, and makes its choices. Within it, "you" and `MINE` are the opponent."""

    do: Action

    def possible(self, use: Use) -> bool:
        theirs = use.copy()
        theirs.seat ^= 1
        return self.do.possible(theirs)

    def run(self, use: Use) -> None:
        use.seat ^= 1
        self.do.run(use)
        use.seat ^= 1

    def text(self) -> str:
        if isinstance(self.do, EachPlayer):
            return f"{self.do.text()}, your opponent first"
        return _for_another("your opponent", self.do, "you", "your")


class EachPlayer(Action, frozen=True):
    """You do it, and then the opponent does."""

    do: Action

    def possible(self, use: Use) -> bool:
        return self.do.possible(use) or Opponent(self.do).possible(use)

    def run(self, use: Use) -> None:
        self.do.run(use)
        mine = use.done
        Opponent(self.do).run(use)
        use.done += mine

    def text(self) -> str:
        return _for_another("each player", self.do, "the other player", "the other player's")


class EndTurn(Action, frozen=True):
    def possible(self, use: Use) -> bool:
        return use.state.seat != use.owner  # No card is used only to end its own player's turn.

    def run(self, use: Use) -> None:
        use.state.phase = "end"

    def text(self) -> str:
        return "the turn ends"


class ExtraTurn(Action, frozen=True):
    def run(self, use: Use) -> None:
        use.state.extra_turn = True

    def text(self) -> str:
        return "take another turn after this one, with no Checkup between"


class Win(Action, frozen=True):
    def run(self, use: Use) -> None:
        use.state.outcome = Outcome(use.seat, ("other",))

    def text(self) -> str:
        return "you win the game"


def announce(use: Use, option: str) -> None:
    """Record a choice that no other event would show."""
    if use.state.record:
        use.state.record(e.OptionChosen(use.seat, option, cause=use.cause))
