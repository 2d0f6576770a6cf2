"""A small catalogue whose numbers and texts are invented, and a local stand-in for TCGdex that serves it."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from replay.cards import load


def card(card_id, name, mark="H", category="Pokemon", **facts):
    set_id, _, number = card_id.rpartition("-")
    names = name if isinstance(name, dict) else {"en": name}
    record = {"id": card_id, "localId": number, "set": set_id, "name": names, "category": category}
    return record | ({"regulationMark": mark} if mark else {}) | facts


def pokemon(card_id, name, hp, *attacks, mark="H", **facts):
    usual = {"types": ["Grass"], "stage": "Basic", "retreat": 1, "weaknesses": [{"type": "Fire", "value": "×2"}]}
    return card(card_id, name, mark, hp=hp, attacks=list(attacks), **(usual | facts))


def attack(name, damage=10, cost=("Colorless",), **more):
    return {"name": name if isinstance(name, dict) else {"en": name}, "damage": damage, "cost": list(cost), **more}


def trainer(card_id, name, kind="Item", mark="H", **facts):
    return card(card_id, name, mark, "Trainer", trainerType=kind, **facts)


MOSSLING = {"en": "Mossling", "de": "Moosling", "es": "Musguito"}
CARDS = [
    card("ex1-93", "Darkness Energy", "", "Energy", energyType="Special"),
    trainer("bw7-137", "Computer Search", mark=""),
    pokemon("xy1-1", MOSSLING, 40, attack("Old Trick"), mark=""),
    pokemon("xy1-2", "Fernox EX", 170, mark=""),
    pokemon("sm8-3", "Fernox ◇", 90, mark=""),
    pokemon("swshp-SWSH281", {"en": "Fernox V", "de": "Farnox V"}, 200, mark="F"),
    pokemon("swsh10-4", "Radiant Fernox", 130, mark="F"),
    trainer("swsh10-139", "Patchwork", mark=""),
    pokemon("swsh11-5", "Gapling", 60, mark="F", weaknesses=[]),
    pokemon("swsh12.5gg-GG25", "Showling", 60, mark="F"),
    card("sve-002", {"en": "Fire Energy", "fr": "Énergie Feu"}, "", "Energy", energyType="Normal"),
    card("sve-007", "Darkness Energy", "", "Energy", energyType="Normal"),
    trainer("sv02-172", {"en": "Warden’s Call (Ida)", "de": "Ruf der Wärterin"}, "Supporter", "G"),
    trainer("sv04-178", "Lesson Disc", "Tool", "G", attacks=[attack("Cram", 30, ["Water"])]),
    pokemon("sv05-010", MOSSLING, 60, attack({"en": "Nibble", "de": "Knabbern"}), attack("Roll", "20+")),
    trainer("sv05-153", "Lucky Lantern", rarity="ACE SPEC Rare", effect="Peek at a Prize card."),
    pokemon(
        "sv06-130",
        {"en": "Fernox ex", "de": "Farnox-ex"},
        280,
        attack({"en": "Frond Lash", "de": "Wedelhieb"}, 120, ["Grass", "Colorless"]),
        attack("Wild Swing", 200, effect="On a rainy day this attack does nothing."),
        types=["Dragon"],
        weaknesses=[],
        stage="Stage1",
        evolveFrom={"en": "Mossling"},
        abilities=[{"name": {"en": "Slick Roots"}, "effect": "Your team may retreat for free."}],
    ),
    pokemon("sv08.5-011", {"en": "Mossling"}, 60, attack("Nibble"), attack("Roll", "20+")),
    pokemon("sv09-012", MOSSLING, 70, attack({"fr": "Sans Nom"}), attack({"en": "Hop", "de": "Hüpfer"}), mark="I"),
    pokemon("sv10.5w-013", {"en": "Snowling", "es-mx": "Nevadito"}, 50, mark="I"),
    card("me03-088", {"en": "Humming Psychic Energy", "es": "Energía Psychic Sonora"}, "j", "Energy", hp=10),
    pokemon("me09.5-014", "Futureling", 80, mark="K"),
]


@pytest.fixture(scope="session")
def card_lines():
    return [json.dumps(record, ensure_ascii=False) for record in CARDS]


@pytest.fixture(scope="session")
def card_file(card_lines, tmp_path_factory):
    file = tmp_path_factory.mktemp("cards") / "cards.jsonl"
    file.write_text("\n".join(card_lines), encoding="utf-8")
    return file


@pytest.fixture(scope="session")
def catalogue(card_file):
    return load(card_file.parent / "home", card_file)


class FakeTcgdex(ThreadingHTTPServer):
    """Answers as TCGdex does. `faults` maps a request's number, from 1, to a function that answers in its place."""

    def __init__(self, cards):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v2/graphql"
        self.cards = [*cards, pokemon("A1-001", "Pocketling", 50)]
        self.faults = {}
        self.requests = 0
        self.codes = {"me09.5": "40F"}
        self.sets_asked = []
        self.closing = threading.Event()

    def answer(self, query, variables):
        if "sets {" in query:
            sets = [
                {"id": key, "releaseDate": "2027-05-01", "serie": {"id": "tcgp" if key == "A1" else "other"}}
                for key in {record["set"] for record in self.cards}
            ]
            return {"data": {"sets": sets}}
        if "filters: {}" not in query:
            return {"data": {"cards": None}, "errors": [{"message": "value.indexOf is not a function"}]}
        language = variables["lang"] if re.search(r"\}\) @locale", query) else "en"
        if language not in ("en", "de", "fr", "it", "es", "es-mx", "pt"):
            return {"data": {"cards": None}}
        size = int(re.search(r"itemsPerPage: (\d+)", query)[1])
        named = [record for record in self.cards if language in record["name"]]
        asked = set(re.findall(r"\w+", query))
        rows = [row(record, language) for record in named[(variables["page"] - 1) * size :][:size]]
        rows = [{field: each.get(field) for field in asked & each.keys()} for each in rows]
        nameless = any(None in each["attacks"] for each in rows)
        return {"data": {"cards": rows}} | ({"errors": [{"message": "an attack has no name"}]} if nameless else {})


def row(record, language):
    attacks = [
        move | {"name": move["name"][language], "damage": str(move.get("damage", ""))}
        if language in move["name"]
        else None
        for move in record.get("attacks", ())
    ]
    translated = {} if language == "en" else {"category": "Übersetzt", "stage": "Niveau 1", "types": ["Plante"]}
    return record | {
        "name": record["name"][language],
        "set": {"id": record["set"]},
        "evolveFrom": record.get("evolveFrom", {}).get(language),
        "attacks": attacks,
        "abilities": [move | {"name": move["name"].get(language)} for move in record.get("abilities", ())] or None,
        "image": f"https://pictures.example/{language}/x/{record['id']}" if "hp" in record else None,
        **translated,
    }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests += 1
        if fault := self.server.faults.get(self.server.requests):
            fault(self)
        else:
            self.reply(self.server.answer(request["query"], request["variables"]))

    def do_GET(self):
        self.server.sets_asked.append(set_id := self.path.removeprefix("/v2/en/sets/"))
        code = self.server.codes.get(set_id)
        self.reply({"id": set_id, "abbreviation": {"official": code}} if code else {}, 200 if code else 404)

    def reply(self, answer, status=200, headers=()):
        body = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        for header in (("Content-Length", len(body)), *headers):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    with FakeTcgdex(CARDS) as server:
        monkeypatch.setenv("PRIZELOG_CARDS_URL", server.url)
        monkeypatch.setattr("replay.cards.tcgdex.PAGE_SIZE", 5)
        monkeypatch.setattr("replay.cards.tcgdex._GAP", 0)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
