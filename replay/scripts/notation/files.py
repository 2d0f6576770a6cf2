"""Scripts in TOML: reading the files of a home's `scripts` folder, and printing a card so that it can start one."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from eventstore.errors import InputError
from replay.cards.printing import Printing
from replay.engine.cards import Card, Exemption, Limit, Move
from replay.files.input_file import read_bytes
from replay.files.text import decode
from replay.rules.validation import nearest, parse_toml
from replay.scripts import language as w
from replay.scripts.notation.reading import MistakeError, checked, read
from replay.scripts.notation.writing import parts_of, written

Kind = Literal["attack", "ability", "card"]

_PARTS: dict[Kind, object] = {
    "attack": w.Action | w.Modify,
    "ability": w.Action | w.Modify | w.When,
    "card": w.Action | w.Modify | w.When | w.Provides | w.AsPokemon | w.Grants,
}


class WrittenScript(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One text's script as a user writes it. The keys are those of `Script`."""

    script: tuple[str, ...] | str
    when: str = ""
    limit: str = ""
    exempt: tuple[str, ...] = ()


class WrittenCard(Struct, frozen=True, forbid_unknown_fields=True):
    """A `[[cards]]` table. `card` is written as in a decklist."""

    card: str
    attacks: dict[str, WrittenScript] = {}
    abilities: dict[str, WrittenScript] = {}
    text: WrittenScript | None = None


def cards_in(file: Path) -> Iterator[WrittenCard]:
    try:
        values = parse_toml(decode(read_bytes(file)), file)
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error
    except InputError as error:
        raise error if str(file) in str(error) else InputError(f"{file}: {error}") from None
    for key, tables in values.items():
        if key != "cards" or not isinstance(tables, list):
            raise InputError(f"{file}: `{key}` has no place here. Each card begins with [[cards]].")
    for number, table in enumerate(values.get("cards", ()), 1):
        try:
            yield msgspec.convert(table, WrittenCard)
        except msgspec.ValidationError as error:
            name, problem = isinstance(table, dict) and table.get("card"), _in_plain_words(error)
            stray = problem.partition("there is no key `")[2].partition("`")[0]
            hint = nearest(stray, (*WrittenCard.__struct_fields__, *WrittenScript.__struct_fields__)) if stray else ""
            raise InputError(f"{file}: {name or f'[[cards]] number {number}'}: {problem}.{hint}") from None


def _in_plain_words(error: msgspec.ValidationError) -> str:
    problem = str(error).replace("Object contains unknown field", "there is no key")
    problem = problem.replace("Object missing required field", "a table lacks the key")
    return problem.replace(" - at `$.", " in `").replace("[...]", "")


def script_from(source: WrittenScript, kind: Kind, name: str) -> w.Script:
    """Raises `MistakeError`, which names the key."""
    texts = (source.script,) if isinstance(source.script, str) else source.script
    place = "`when`"
    try:
        when = read(source.when, w.Value) if source.when else None
        parts = []
        for number, text in enumerate(texts, 1):
            place = f"part {number} of `script`"
            parts.append(read(text, _PARTS[kind]))
            _check_place(parts[-1], kind)
        place = "its settings"
        limit = checked(source.limit or ("turn" if kind == "ability" else "none"), Limit, "`limit`")
        exempt = checked(source.exempt, tuple[Exemption, ...], "`exempt`")
    except MistakeError as error:
        raise MistakeError(f"{place}: {str(error).rstrip('.')}{'' if str(error).endswith('?') else '.'}") from None
    return w.script_of(kind, name, "", tuple(parts), when, limit, exempt)


def _check_place(part: w.Word, kind: Kind) -> None:
    """Refuse what is well formed, and could not be carried out where it stands."""
    for word in part.walk():
        in_attack = kind == "attack" and not any(word is inner for inner in _triggered(part))
        if isinstance(word, w.Hit | w.Damage | w.Barrage | w.CopyAttack) and not in_attack:
            raise MistakeError(f"only an attack itself can have `{type(word).__name__}`; others use `PutCounters`")
        if isinstance(word, w.Modify) and word.topic in ("types", "weakness_is", "base_damage") and not word.names:
            raise MistakeError(f'`Modify("{word.topic}")` needs `names`')
        for amount in _damage_amounts(word):
            if isinstance(amount, int) and amount % 10:
                raise MistakeError(f"`{type(word).__name__}` has {amount}, and damage and HP come in tens")
        for field, number in _counts(word):
            if number < 0:
                raise MistakeError(f"`{type(word).__name__}` has {number}, and its `{field}` cannot be below 0")
        if isinstance(word, w.Provides) and not set(word.type.split()) <= set(w.EVERY_TYPE.split()):
            raise MistakeError(f"`Provides` has {word.type!r}, and takes {', '.join(w.EVERY_TYPE.split())}")


def _counts(word: w.Word) -> list[tuple[str, int]]:
    """Its plain numbers, but for changes and the parts of a sum, which may be below 0."""
    if isinstance(word, w.Value | w.Modify | w.MorePrizes):
        return []
    fields = ((name, getattr(word, name)) for name in word.__struct_fields__ if name != "plus")
    return [(name, value) for name, value in fields if isinstance(value, int)]


def _damage_amounts(word: w.Word) -> tuple[object, ...]:
    if isinstance(word, w.Hit):
        return word.base, word.plus
    if isinstance(word, w.Modify):
        return (word.amount,) if word.topic in ("hp", "deals", "deals_to_any", "dealt", "takes", "base_damage") else ()
    return (word.amount,) if isinstance(word, w.Damage | w.Barrage | w.Heal) else ()


def _triggered(part: w.Word) -> Iterator[w.Word]:
    return (inner for word in part.walk() if isinstance(word, w.When) for inner in word.walk())


def as_toml(card: Card, synced: Printing | None) -> str:
    """A card's facts as comments, and its scripts as tables. Where it has none, the table is commented out."""
    played = card.in_play or card
    texts: Mapping[str, str] = {"": synced.text} | {m.identity: m.text for _, m in synced.moves()} if synced else {}
    lines = [*_comment(_facts(played)), "[[cards]]", f"card = {_quoted(card.label)}"]
    granted = {part.power.name for part in getattr(card.script, "others", ()) if isinstance(part, w.Grants)}
    for move in played.abilities:
        if move.name not in (*granted, card.name):
            lines += _table(
                card, f"abilities.{_quoted(move.name)}", move, f"Ability: {move.name}", texts.get(move.name)
            )
    for move in card.attacks:
        title = ", ".join(filter(None, (move.name, " ".join(move.cost).title() or "no Energy", move.printed)))
        lines += _table(card, f"attacks.{_quoted(move.name)}", move, title, texts.get(move.name))
    if "pokemon" not in card.tags and card.kind != "basic_energy":
        lines += _table(card, "text", Move(card.name, card.script), "", texts.get(""))
    return "\n".join(lines) + "\n"


def _table(card: Card, key: str, move: Move, title: str, real_text: str | None) -> list[str]:
    script, lines = move.script, ["", *_comment(title), *_comment(f"The card says: {real_text}" if real_text else "")]
    if not isinstance(script, w.Script):
        lacking = "It has no script. To give it one, take the # off these lines and fill in the list."
        return [*lines, *_comment(lacking * (move.name in card.unscripted)), f"# [cards.{key}]", "# script = []"]
    parts = [_quoted(written(part)) for part in parts_of(script)]
    listed = ", ".join(parts) if len(", ".join(parts)) < 100 else "".join(f"\n    {part}," for part in parts) + "\n"
    lines += [
        *_comment(f"The engine plays: {script.text_on(card.kind)}" * bool(script.text())),
        f"[cards.{key}]",
        f"script = [{listed}]",
    ]
    lines += [f"when = {_quoted(written(script.when))}"] if script.when else []
    usual_limit = "turn" if script.kind == "ability" else "none"
    lines += [f"limit = {_quoted(script.limit)}"] if script.limit != usual_limit else []
    return lines + ([f"exempt = {json.dumps(list(script.exempt))}"] if script.exempt else [])


def _facts(card: Card) -> str:
    kind = (card.kind or "card").replace("_", " ").replace("stage", "stage ").title()
    if "pokemon" not in card.tags:
        return f"{card.name}: {kind}" + ", ACE SPEC" * ("ace_spec" in card.tags)
    facts = [f"{kind} {' '.join(card.types).title()} Pokémon", f"{card.hp} HP", f"Retreat Cost {card.retreat}"]
    facts += [f"from {card.evolves_from}"] * bool(card.evolves_from)
    facts += [tag.title() for tag in ("tera", "ancient", "future") if tag in card.tags]
    for name, effects in (("Weakness", card.weaknesses), ("Resistance", card.resistances)):
        facts += [f"{name} {each.type.title()} {each.amount}".rstrip() for each in effects]
    return f"{card.name}: {', '.join(facts)}"


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text, 116)]


def _quoted(text: str) -> str:
    """A TOML string, in the quotes that need the fewest escapes."""
    if '"' not in text:
        return json.dumps(text, ensure_ascii=False)
    return f"'''{text}'''" if "'" in text else f"'{text}'"
