"""The report as a static site. It is rendered from a `PublicReport`, which holds nothing private."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from dashboard.tournament.pages import Pages, render, style_sheet
from dashboard.tournament.public import PublicReport
from dashboard.tournament.report import EventReport
from eventstore.errors import InputError
from replay.tournament import Pairing

# It lists a site's files, so that the next one can take away those that it no longer has.
_MANIFEST = ".prizelog-site"


class _SiteLinks:
    """Pages go by numbers that say nothing of a player."""

    def __init__(self, report: EventReport, names: dict[str, str]) -> None:
        self._last = report.tournament.rounds
        self._players = {player: number for number, player in enumerate(sorted(names, key=names.__getitem__), 1)}
        played = (pairing for pairing in report.tournament.tables() if report.games(pairing))
        self._tables = {pairing.key: number for number, pairing in enumerate(played, 1)}

    def section(self, name: str, round_: int | None = None) -> str:
        if round_ not in (None, self._last):
            return f"{name}-{round_}.html"
        return "index.html" if name == "standings" else f"{name}.html"

    def player(self, player: str, round_: int | None = None) -> str:
        return f"player-{self._players[player]}.html"

    def table(self, pairing: Pairing) -> str:
        return f"table-{self._tables[pairing.key]}.html" if pairing.key in self._tables else ""

    def replay(self, match: str, step: int | None = None) -> str:
        return f"replay-{match}.html"


def site_files(report: EventReport, *, full_names: bool = False) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes."""
    report = PublicReport(report, full_names=full_names)
    event, names = report.tournament, report.names
    links = _SiteLinks(report, names)
    pages = Pages(report, links, names, private=False)
    headers = {section: pages.header(section) for section in pages.sections}

    def page(address: str, section: str, title: str, body: str) -> tuple[str, bytes]:
        return address, render("site", title=f"{title} · {event.name}", header=headers[section], body=body).encode()

    yield "report.css", style_sheet().encode()
    for section, title in pages.sections.items():
        yield page(links.section(section), section, title, getattr(pages, section)())
    for number in sorted({number for number, _ in event.pairings} - {event.rounds}):
        yield page(links.section("standings", number), "standings", f"After round {number}", pages.standings(number))
        yield page(links.section("pairings", number), "pairings", f"Round {number}", pages.pairings(number))
    for player, name in names.items():
        yield page(links.player(player), "standings", name, pages.player(player))
    for pairing in filter(report.games, event.tables()):
        yield page(links.table(pairing), "pairings", pairing.where, pages.table(pairing, []))
        for game in report.games(pairing):
            yield links.replay(game.entry.id), report.replay(game, back=links.table(pairing))


def write_site(report: EventReport, folder: Path, *, full_names: bool = False) -> int:
    """Write the site into a new or empty folder, or over an earlier site. Return the number of its files."""
    return write_files(site_files(report, full_names=full_names), folder)


def write_files(files: Iterable[tuple[str, bytes]], folder: Path) -> int:
    """As `write_site`, for any site's files."""
    manifest = folder / _MANIFEST
    folder.mkdir(parents=True, exist_ok=True)
    present = {file.name for file in folder.iterdir()}
    if not manifest.exists() and any(not name.startswith(".") for name in present):
        raise InputError(f"{folder} holds other files. Choose a new or empty folder for the site.")
    stale = present & set(manifest.read_text(encoding="utf-8").splitlines()) if manifest.exists() else set()
    written = []
    with manifest.open("a", encoding="utf-8") as listing:  # as it goes, in case it is stopped
        for name, data in files:
            print(name, file=listing, flush=True)
            (folder / name).write_bytes(data)
            written.append(name)
    for name in stale.difference(written):
        (folder / name).unlink()
    manifest.write_text("".join(f"{name}\n" for name in written), encoding="utf-8")
    return len(written)


def site_zip(report: EventReport, *, full_names: bool = False) -> bytes:
    """A tournament's site, as the bytes of a zip file."""
    return zip_of(site_files(report, full_names=full_names))


def zip_of(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return packed.getvalue()
