"""The lines of each kind of event, in English, as one player's client would have printed them."""

from collections.abc import Callable, Sequence
from typing import Any

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.values import Face
from replay.boards.board import Board, Pokemon, names
from replay.boards.fold import walk
from replay.boards.match import Match
from replay.live.write.damage import Explainer
from replay.live.write.page import Page

__all__ = ["write_log"]

# For each way of ending, what the winner's client prints and what the loser's does.
_ENDINGS = {
    ("prizes",): ("All Prize cards taken", "Opponent took all of their Prize cards"),
    ("no_pokemon",): ("No Benched Pokémon for backup", "Knocked Out with no Benched Pokémon"),
    ("no_pokemon", "prizes"): (
        "Knocked Out all your opponent's Pokémon in play and took all your Prize cards",
        "Opponent Knocked Out all your Pokémon in play and took all their Prize cards",
    ),
    ("deck_out",): ("Opponent's deck ran out of cards", "Your deck ran out of cards"),
    ("concession",): ("Opponent conceded", "You conceded"),
    ("timeout",): ("Opponent was inactive for too long", "You were inactive for too long"),
}
_OPEN_PILES = ("discard", "lost_zone")


def write_log(match: Match, seat: int | None = None) -> str:
    """A match as a log that shows this player's hand: by default the hand that its source shows, else the first's."""
    if not match.has_board:
        raise InputError("A scoresheet has no cards or hands, so it cannot be written as a battle log.")
    writer = _Writer(match.header, (match.header.viewpoint or 0) if seat is None else seat)
    for writer.board, event in walk(match.events, match.id):
        if write := _WRITERS.get(type(event)):
            write(writer, event)
    return writer.page.text()


class _Writer:
    """`board` is the board before the event being written."""

    board: Board

    def __init__(self, header: e.MatchStarted, viewer: int) -> None:
        self.page, self._viewer = Page(header.players), viewer
        self._explainer = Explainer(self.page, header.cards)
        self._attack: tuple[e.AttackUsed, str] | None = None  # until its line has taken in its damage
        self._start_game()

    def _start_game(self) -> None:
        self.page.heading("setup")
        self._mulligans: list[list[e.MulliganTaken]] = [[], []]
        self._dealt: set[int] = set()
        self._turns = [0, 0]

    def _pokemon(self, seat: int, pokemon: int | None) -> Pokemon:
        found = self.board.sides[seat].find(pokemon)
        assert found
        return found

    def _about(self, owner: int, pokemon: int, **more: Any) -> dict[str, Any]:
        return {"seat": owner, "owner": owner, "pokemon": self._pokemon(owner, pokemon).name, **more}

    def _spot(self, seat: int, pokemon: int) -> str:
        return "active" if self._pokemon(seat, pokemon) is self.board.sides[seat].active else "bench"

    def _shown(self, seat: int, count: int, cards: Sequence[Face], *zones: str) -> list[str]:
        """The names that the viewer sees. A log lists all of a line's cards or none."""
        watchers = ("both", "owner" if seat == self._viewer else "opponent")
        public = any(zone in _OPEN_PILES for zone in zones)
        # Hindsight names some of a hidden hand, and a log that showed only those would mislead its reader.
        seen = all(card.seen in watchers and not card.hindsight for card in cards)
        return names(cards) if len(cards) == count and (public or seen) else []

    @property
    def _actor(self) -> int:
        return self.board.turn_seat or 0

    # Setup and turns

    def toss_called(self, event: e.TossCalled) -> None:
        self.page.line("toss_called", seat=event.seat, coin=event.call)

    def toss_won(self, event: e.TossWon) -> None:
        self.page.line("toss_won", seat=event.seat)

    def turn_order(self, event: e.TurnOrderSet) -> None:
        self.page.line("goes_first", seat=event.first)

    def mulligan(self, event: e.MulliganTaken) -> None:
        self._mulligans[event.seat].append(event)
        if len(self._dealt) == 2:
            self._write_mulligan(event, len(self._mulligans[event.seat]))

    def _write_mulligan(self, event: e.MulliganTaken, number: int) -> None:
        self.page.line("mulligans", seat=event.seat, count=number, one=number == 1)
        self.page.sub("mulligan_shown", amount=number)
        self.page.bullet(", ".join(names(event.cards)))

    def _opening_hand(self, event: e.CardsDrawn) -> None:
        """Only each player's first hand is printed, and both come before any mulligan."""
        if event.seat not in self._dealt:
            self._dealt.add(event.seat)
            self.page.line("opening_hand", seat=event.seat, count=event.count)
            self.page.sub("drawn", count=event.count)
            self.page.bullet(", ".join(self._shown(event.seat, event.count, event.cards)))
            for number, mulligan in enumerate(self._mulligans[1 - event.seat], 1):
                self._write_mulligan(mulligan, number)

    def turn(self, event: e.TurnStarted) -> None:
        self._turns[event.seat or 0] += 1
        self.page.heading("turn", f"Turn # {self._turns[event.seat or 0]} - ", seat=event.seat or 0)

    def turn_ended(self, event: e.TurnEnded) -> None:
        self.page.line("timed_out" if event.timed_out else "turn_ended", seat=event.seat)

    def checkup(self, _: e.CheckupStarted) -> None:
        self.page.heading("checkup", unless_empty=True)

    def sudden_death(self, _: e.SuddenDeathStarted) -> None:
        self.page.line("sudden_death")
        self._start_game()

    def ended(self, event: e.MatchEnded) -> None:
        wordings = _ENDINGS.get(tuple(sorted(event.reasons))) or _ENDINGS.get(event.reasons[:1])
        if event.winner is None:
            self.page.heading("ended-draw")
        else:
            reason = wordings[event.winner != self._viewer] if wordings else "The match is over"
            self.page.heading("ended", reason=reason, seat=event.winner)

    # Cards

    def flipped(self, event: e.CoinFlipped) -> None:
        if event.face:  # a Confused Pokémon's flip belongs to its attack
            attack = self._attack[0].name if self._attack and event.condition == "confused" else ""
            self.page.effect(attack or event.cause, "flipped-one", seat=event.seat, coin=event.face)

    def shuffled(self, event: e.Shuffled) -> None:
        if event.cause and event.zone not in _OPEN_PILES:
            self.page.effect(event.cause, f"shuffled-{event.zone}", seat=event.seat)

    def drawn(self, event: e.CardsDrawn) -> None:
        cards = event.count, self._shown(event.seat, event.count, event.cards)
        if event.reason == "opening_hand":
            self._opening_hand(event)
        elif event.reason == "mulligan_bonus" and event.count:
            self.page.line(
                "mulligan_bonus", count=event.count, one=event.count == 1, seat=event.seat, opponent=1 - event.seat
            )
            self.page.sub("drew", cards, seat=event.seat)
        elif event.count:
            self.page.effect(event.cause, "drew", cards, seat=event.seat)

    def moved(self, event: e.CardsMoved) -> None:
        if event.count and event.source != event.target:
            shown = self._shown(event.seat, event.count, event.cards, event.source, event.target)
            discards = (event.source, event.target) == ("hand", "discard")
            self._move(event, event.seat, "" if discards else event.target, (event.count, shown), event.place)

    def _move(
        self, event: e.Event, seat: int, target: str, cards: tuple[int, list[str]], place: str = "within"
    ) -> None:
        """With no target, the cards are discarded."""
        to_deck = "shuffled_in-deck" if place == "within" else f"moved-deck_{place}"
        key = to_deck if target == "deck" else f"moved-{target}" if target else "discarded"
        self.page.sub_of(event.cause, self._actor, key, cards, seat=seat, owner=seat)

    def revealed(self, event: e.CardsRevealed) -> None:
        if event.cards:
            self.page.effect(event.cause, "revealed", (len(event.cards), names(event.cards)), seat=event.seat)

    def trainer(self, event: e.TrainerPlayed) -> None:
        self.page.line("played", seat=event.seat, cards=event.card.name, opens=event.card.name)

    def stadium(self, event: e.StadiumPlayed) -> None:
        key = "played-stadium" if event.source == "hand" else "drew_and_played-stadium"
        if half := event.other_half:
            self.page.effect(event.cause, "attached", seat=event.seat, cards=half.name, pokemon=event.card.name)
        self.page.effect(event.cause, key, seat=event.seat, cards=event.card.name, opens=event.card.name)
        if old := self.board.stadium:
            for card in old.cards:
                self.page.sub("discarded", seat=old.owner, cards=card.name)

    def stadium_used(self, event: e.StadiumUsed) -> None:
        self.page.line("played", seat=event.seat, cards=event.name, opens=event.name)

    def stadium_removed(self, event: e.StadiumRemoved) -> None:
        if old := self.board.stadium:
            for card in old.cards:
                self._move(event, old.owner, "" if event.target == "discard" else event.target, (1, [card.name]))

    # Pokémon

    def played(self, event: e.PokemonPlayed) -> None:
        key = "played" if event.source == "hand" else "drew_and_played"
        self.page.effect(event.cause, f"{key}-{event.spot}", seat=event.seat, cards=event.card.name)

    def evolved(self, event: e.Evolved) -> None:
        key = f"evolved-{self._spot(event.seat, event.pokemon)}"
        self.page.effect(event.cause, key, cards=event.card.name, **self._about(event.seat, event.pokemon))
        for condition in event.cured:
            self.page.sub("condition_ended", owner=event.seat, pokemon=event.card.name, condition=condition.title())

    def devolved(self, event: e.Devolved) -> None:
        pokemon, key = self._pokemon(event.seat, event.pokemon), f"devolved-{self._spot(event.seat, event.pokemon)}"
        about = self._about(event.seat, event.pokemon, seat=self._actor)
        self.page.sub_of(event.cause, self._actor, key, cards=pokemon.under[-1].name, **about)
        self._move(event, event.seat, event.target, (1, [pokemon.name]))

    def swapped(self, event: e.PokemonSwapped) -> None:
        old = self._pokemon(event.seat, event.pokemon).name
        about: dict[str, Any] = {"owner": event.seat, "from_owner": event.seat, "from_pokemon": old}
        self.page.sub_of(event.cause, self._actor, "switched", pokemon=event.card.name, **about)

    def attached(self, event: e.CardAttached | e.AttachmentMoved) -> None:
        pokemon = event.pokemon if isinstance(event, e.CardAttached) else event.to_pokemon
        key = f"attached-{self._spot(event.seat, pokemon)}"
        self.page.effect(event.cause, key, cards=event.card.name, **self._about(event.seat, pokemon))

    def detached(self, event: e.CardsDetached) -> None:
        if event.cards and event.target == "discard":
            self.page.under(event.cause, self._actor)
            self._discard_from(event.seat, event.pokemon, event.cards)
        elif event.cards:
            self._move(event, event.seat, event.target, (len(event.cards), names(event.cards)))

    def _discard_from(self, seat: int, pokemon: int, cards: Sequence[Face]) -> None:
        if cards:
            self.page.sub("detached", (len(cards), names(cards)), **self._about(seat, pokemon))

    def removed(self, event: e.PokemonRemoved) -> None:
        pokemon, discarded = self._pokemon(event.seat, event.pokemon), event.target == "discard"
        self._move(event, event.seat, "" if discarded else event.target, (1, [pokemon.name]))
        self._follow(event, pokemon)

    def _follow(self, event: e.PokemonRemoved | e.KnockedOut, pokemon: Pokemon) -> None:
        """Where the cards under and on a Pokémon went when it left play."""
        piles: dict[str, list[Face]] = {event.target: pokemon.under[::-1]}
        piles.setdefault(event.attached_to, []).extend(pokemon.attached)
        self._discard_from(event.seat, pokemon.id, piles.pop("discard", []))
        for target, cards in piles.items():
            if cards:
                self.page.sub(f"moved-{target}", (len(cards), names(cards)), seat=event.seat, owner=event.seat)

    def knocked_out(self, event: e.KnockedOut) -> None:
        pokemon = self._pokemon(event.seat, event.pokemon)
        self.page.line("knocked_out", owner=event.seat, pokemon=pokemon.name)
        if event.target != "discard":
            self.page.sub(f"moved-{event.target}", seat=event.seat, owner=event.seat, cards=pokemon.name)
        self._follow(event, pokemon)

    def prizes(self, event: e.PrizesTaken) -> None:
        if event.count:
            self.page.line("prizes_taken", seat=event.seat, count=event.count, one=event.count == 1)
        for card in self._shown(event.seat, event.count, event.cards) or ["A card"] * event.count:
            self.page.line("prize_added", seat=event.seat, cards=card)

    # The Active Spot

    def retreated(self, event: e.Retreated) -> None:
        self.page.line("retreated", **self._about(event.seat, event.pokemon))
        self._discard_from(event.seat, event.pokemon, event.paid)
        if event.to_pokemon is not None:
            self.page.line("promoted", **self._about(event.seat, event.to_pokemon))

    def retreat_failed(self, event: e.RetreatFailed) -> None:
        self.page.line("remark", seat=event.seat)
        self._discard_from(event.seat, event.pokemon, event.paid)

    def switched(self, event: e.Switched) -> None:
        about, active = self._about(event.seat, event.pokemon), self.board.sides[event.seat].active
        leaving = active.name if active else ""
        self.page.sub_of(
            event.cause, self._actor, "switched-active", from_owner=event.seat, from_pokemon=leaving, **about
        )
        self.page.echo("promoted", **about)
        self._attack = None

    def promoted(self, event: e.Promoted) -> None:
        self.page.line("promoted", **self._about(event.seat, event.pokemon))

    # Moves, damage and Special Conditions

    def used(self, event: e.AbilityUsed | e.AttackUsed) -> None:
        user = self.board.sides[event.seat].find(event.pokemon)
        self.page.line("used", seat=event.seat, from_pokemon=(user or event).name, name=event.name, opens=event.name)
        self._attack = (event, (user or event).name) if isinstance(event, e.AttackUsed) else None

    def activated(self, event: e.CardActivated) -> None:
        self.page.line("activated", name=event.name, opens=event.name)

    def chose(self, event: e.OptionChosen) -> None:
        self.page.effect(event.cause, "chose", seat=event.seat, text=event.option)

    def prevented(self, event: e.EffectPrevented) -> None:
        self.page.effect(event.cause, f"{event.what}_prevented", pokemon=event.target or "Pokémon")

    def power_spent(self, event: e.PowerSpent) -> None:
        self.page.effect(event.cause, "power_spent", seat=event.seat, name=event.power)

    def damage(self, event: e.DamageDealt) -> None:
        about = self._about(event.seat, event.pokemon, amount=event.amount)
        active = self.board.sides[self._actor].active
        by = active.name if active else ""
        sentences = self._explainer.sentences(event, by, about)
        if self._attack and self._attack[0].seat != event.seat and self.page.is_open(self._attack[0].name):
            (attack, attacker), self._attack = self._attack, None
            about |= {"seat": attack.seat, "from_pokemon": attacker, "name": attack.name}
            self.page.reword_head("attacked", sentences, **about)
            self._explainer.write_breakdown(event, by)
        else:
            self._attack = self._attack if self._attack and self._attack[0].seat == event.seat else None
            self.page.effect(event.cause, "damaged", suffix=sentences, **about)

    def counters(self, event: e.CountersPlaced) -> None:
        about = self._about(event.seat, event.pokemon, seat=self._actor, counters=event.count, one=event.count == 1)
        if event.condition:
            self.page.line("condition_damage", condition=event.condition.title(), **about)
        else:
            self.page.sub_of(event.cause, self._actor, "counters_placed", **about)

    def counters_moved(self, event: e.CountersMoved) -> None:
        about = self._about(event.to_seat, event.to_pokemon, seat=self._actor, counters=event.count)
        source: dict[str, Any] = {
            "from_owner": event.seat,
            "from_pokemon": self._pokemon(event.seat, event.pokemon).name,
        }
        self.page.sub_of(event.cause, self._actor, "counters_moved", one=event.count == 1, **about, **source)

    def healed(self, event: e.Healed) -> None:
        self.page.effect(event.cause, "healed", amount=event.amount, **self._about(event.seat, event.pokemon))

    def condition(self, event: e.ConditionApplied | e.ConditionsEnded) -> None:
        about = self._about(event.seat, event.pokemon)
        for condition in event.cured:
            self.page.effect(event.cause, "condition_ended", condition=condition.title(), **about)
        if isinstance(event, e.ConditionApplied):
            self.page.effect(event.cause, "condition_applied", condition=event.condition.title(), **about)


_WRITERS: dict[type, Callable[[_Writer, Any], None]] = {
    e.TossCalled: _Writer.toss_called,
    e.TossWon: _Writer.toss_won,
    e.TurnOrderSet: _Writer.turn_order,
    e.MulliganTaken: _Writer.mulligan,
    e.TurnStarted: _Writer.turn,
    e.TurnEnded: _Writer.turn_ended,
    e.CheckupStarted: _Writer.checkup,
    e.SuddenDeathStarted: _Writer.sudden_death,
    e.MatchEnded: _Writer.ended,
    e.CoinFlipped: _Writer.flipped,
    e.Shuffled: _Writer.shuffled,
    e.CardsDrawn: _Writer.drawn,
    e.CardsMoved: _Writer.moved,
    e.CardsRevealed: _Writer.revealed,
    e.TrainerPlayed: _Writer.trainer,
    e.StadiumPlayed: _Writer.stadium,
    e.StadiumUsed: _Writer.stadium_used,
    e.StadiumRemoved: _Writer.stadium_removed,
    e.PokemonPlayed: _Writer.played,
    e.Evolved: _Writer.evolved,
    e.Devolved: _Writer.devolved,
    e.PokemonSwapped: _Writer.swapped,
    e.CardAttached: _Writer.attached,
    e.AttachmentMoved: _Writer.attached,
    e.CardsDetached: _Writer.detached,
    e.PokemonRemoved: _Writer.removed,
    e.KnockedOut: _Writer.knocked_out,
    e.PrizesTaken: _Writer.prizes,
    e.Retreated: _Writer.retreated,
    e.RetreatFailed: _Writer.retreat_failed,
    e.Switched: _Writer.switched,
    e.Promoted: _Writer.promoted,
    e.AbilityUsed: _Writer.used,
    e.AttackUsed: _Writer.used,
    e.CardActivated: _Writer.activated,
    e.OptionChosen: _Writer.chose,
    e.EffectPrevented: _Writer.prevented,
    e.PowerSpent: _Writer.power_spent,
    e.DamageDealt: _Writer.damage,
    e.CountersPlaced: _Writer.counters,
    e.CountersMoved: _Writer.counters_moved,
    e.Healed: _Writer.healed,
    e.ConditionApplied: _Writer.condition,
    e.ConditionsEnded: _Writer.condition,
}
