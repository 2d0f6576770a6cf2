"""The layout of a battle log being written: headings, top-level lines, their sub-lines and their lists."""

from typing import Any

from replay.live.wording import PLAYER_SLOTS, wording

Cards = tuple[int, list[str]]  # how many, and their names if the reader may see them


class Page:
    """Keys and slots are those of the English wording table. A player's slot takes a seat."""

    def __init__(self, players: tuple[str, str]) -> None:
        self._players, self._wording = players, wording("en")
        self._lines: list[str] = []
        self._head = 0
        self._effect: str | None = None  # the effect whose sub-lines may follow
        self._echoes: list[str] = []
        self._waiting: list[str] = []  # a heading that is printed only if a line follows it

    def text(self) -> str:
        return "\n".join([*self._lines, *self._echoes]).strip() + "\n"

    def sentence(self, key: str, listed: Cards | None = None, *, one: bool = False, **slots: Any) -> str:
        templates = self._wording.lines[f"{key}-one" if one else key]
        template = templates[0]
        if listed:
            count, names = listed
            slots |= {"count": count, "cards": f"{count} cards" if count > 1 else names[0] if names else "a card"}
            template = templates[-1] if count > 1 else template
        return template.format(
            **{slot: self._players[it] if slot in PLAYER_SLOTS else it for slot, it in slots.items()}
        )

    def heading(self, key: str, prefix: str = "", *, unless_empty: bool = False, **slots: Any) -> None:
        self._waiting = []
        self._close()
        self._waiting = ["", prefix + self.sentence(key, **slots)]
        if not unless_empty:
            self._close()

    def line(self, key: str, listed: Cards | None = None, *, opens: str = "", suffix: str = "", **slots: Any) -> None:
        """A top-level line. `opens` names the effect that it sets off."""
        self._close()
        self._head, self._effect = len(self._lines), opens
        self._add(self.sentence(key, listed, **slots) + suffix, listed)

    def sub(self, key: str, listed: Cards | None = None, *, suffix: str = "", **slots: Any) -> None:
        self._add(f"- {self.sentence(key, listed, **slots)}{suffix}", listed)

    def effect(self, cause: str, key: str, listed: Cards | None = None, *, opens: str = "", **slots: Any) -> None:
        """A line that is a sub-line if an effect caused it."""
        if cause:
            self.sub_of(cause, 0, key, listed, **slots)
        else:
            self.line(key, listed, opens=opens, **slots)

    def sub_of(self, cause: str, actor: int, key: str, listed: Cards | None = None, **slots: Any) -> None:
        self.under(cause, actor)
        self.sub(key, listed, **slots)

    def under(self, cause: str, actor: int) -> None:
        """See that a sub-line has a line above it to belong to."""
        if cause and not self.is_open(cause):
            self.line("activated", name=cause, opens=cause)
        elif self._effect is None:
            self.line("remark", seat=actor)

    def is_open(self, effect: str) -> bool:
        return self._effect == effect

    def reword_head(self, key: str, suffix: str, **slots: Any) -> None:
        self._lines[self._head] = self.sentence(key, **slots) + suffix

    def echo(self, key: str, **slots: Any) -> None:
        """A top-level line that waits for the sub-lines to end."""
        self._echoes.append(self.sentence(key, **slots))

    def bullet(self, text: str) -> None:
        if text:
            self._lines.append(f"   • {text}")

    def _add(self, line: str, listed: Cards | None) -> None:
        self._lines.append(line)
        if listed and listed[0] > 1:
            self.bullet(", ".join(listed[1]))

    def _close(self) -> None:
        self._lines += [*self._echoes, *self._waiting]
        self._echoes, self._waiting, self._effect = [], [], None
