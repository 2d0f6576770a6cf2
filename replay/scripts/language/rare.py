"""Actions that only a card or two have."""

from eventstore import events as e
from replay.engine import piles
from replay.engine.cards import Card, faces
from replay.engine.choices import Choice, ask
from replay.engine.use import Use
from replay.scripts.language.control import Action, announce, grouped
from replay.scripts.language.selectors import Amount, Pile

_HP_GUESSES = range(30, 410, 10)


def _from_hand(use: Use, cards: list[Card], target: str) -> list[Card]:
    return piles.pick(
        use.state, use.seat, "effect", cards, 1, 1, lambda card: Choice("move", card, target=target, seat=use.seat), use
    )


class TradeWithTop(Action, frozen=True):
    """Exchange a card of your hand for the top card of your deck."""

    def possible(self, use: Use) -> bool:
        return bool(use.side.hand and use.side.deck)

    def run(self, use: Use) -> None:
        given = _from_hand(use, use.side.hand, "top") if self.possible(use) else []
        piles.draw(use.state, use.side, len(given), use.cause)
        piles.move(use.state, use.side, "hand", "deck", given, use.cause, "owner", "top")
        use.done = len(given)

    def text(self) -> str:
        return "exchange a card of your hand for the top card of your deck"


class TurnUpPrize(Action, frozen=True):
    """Turn a face-down Prize card face up, for good.

    may_exchange: A random card of its owner's hand is shown, and you may have the two change places.
    """

    theirs: bool = False
    may_exchange: bool = False

    def possible(self, use: Use) -> bool:
        return bool(use.state.sides[use.seat ^ self.theirs].face_down_prizes())

    def run(self, use: Use) -> None:
        state, side, use.done = use.state, use.state.sides[use.seat ^ self.theirs], int(self.possible(use))
        if not use.done:
            return
        prize = state.chooser.card(state, side.seat, "prizes", side.face_down_prizes())
        held = piles.at_random(state, side, "hand", 1) if self.may_exchange else []
        if state.record:
            state.record(e.CardsRevealed(side.seat, faces([prize, *held]), cause=use.cause))
        if held and ask(state, use.seat, "effect", [Choice("yes", prize, action=self), None], use):
            piles.move(state, side, "prizes", "hand", [prize], use.cause)
            piles.move(state, side, "hand", "prizes", held, use.cause)
            prize = held[0]
        side.face_up += (prize,)

    def text(self) -> str:
        whose = "your opponent's" if self.theirs else "your"
        more = ", show a random card of that player's hand, and you may have the two change places" * self.may_exchange
        return f"turn 1 of {whose} face-down Prize cards face up{more}"


class Glimpse(Action, frozen=True):
    """Look at cards of a hidden pile, which changes nothing on the table."""

    pile: Pile
    amount: Amount = 1

    def run(self, use: Use) -> None:
        use.done = int(self.pile.may_hold_any(use))

    def text(self) -> str:
        return f"look at {self.pile.some_text(self.amount)}"


class GuessHp(Action, frozen=True):
    """Name a Pokémon in your hand, and have the opponent guess its HP."""

    right: Action
    wrong: Action

    def possible(self, use: Use) -> bool:
        return any("pokemon" in card.tags for card in use.side.hand)

    def run(self, use: Use) -> None:
        state = use.state
        for card in _from_hand(use, [card for card in use.side.hand if "pokemon" in card.tags], "hand"):
            options = [Choice("number", amount=hp, word=card.name, action=self) for hp in _HP_GUESSES]
            guess = ask(state, 1 - use.seat, "effect", options, use).amount
            if state.record:
                state.record(e.OptionChosen(1 - use.seat, str(guess), cause=use.cause))
                state.record(e.CardsRevealed(use.seat, faces([card]), cause=use.cause))
            (self.right if guess == card.hp else self.wrong).run(use)

    def text(self) -> str:
        guessing = "name a Pokémon in your hand, and your opponent guesses its HP"
        return f"{guessing}: if right, {grouped(self.right)}, and if wrong, {grouped(self.wrong)}"


class CopySupporter(Action, frozen=True):
    """Carry out the text of one of these cards that is a Supporter, as this text's own."""

    among: Pile

    def run(self, use: Use) -> None:
        cards = dict.fromkeys(card for card in self.among.cards(use) if card.kind == "supporter")
        use.done = 0
        if cards and (card := ask(use.state, use.seat, "effect", [Choice("name", card) for card in cards], use).card):
            announce(use, card.name)
            if card.script and card.script.allowed(use):
                card.script.run(use)

    def text(self) -> str:
        return f"carry out the text of a Supporter among {self.among.place_text()}, as this one's own"
