"""A season as a static site, under the same rules of privacy as a tournament's."""

from collections.abc import Iterator

from dashboard.tournament.pages import render, style_sheet
from dashboard.tournament.public import screen_names
from dashboard.tournament.season import SeasonPages, SeasonReport
from replay.cards import Catalogue
from replay.files.sheets.reading import simplified
from replay.season.players import Entry, Person
from replay.tournament import Tournament
from replay.tournament.names import public_name
from replay.tournament.privacy import PublicText
from replay.words import first_few


class PublicSeason(SeasonReport):
    """One filter knows the players of every event, since the name of one event may give away a player of another."""

    private = False

    def __init__(self, report: SeasonReport, *, full_names: bool = False) -> None:
        super().__init__(report.library, report.table)
        self._full = full_names
        events = [each.tournament for each in self.table.events]
        self._user_names = {
            simplified(each) for one in events if one.about.format == "limitless" for each in one.players
        }
        self._public = PublicText(Tournament(""), {}, catalogue=Catalogue.open(self.library.home))
        for event in events:
            names = {player: self._entry_name(Entry(event, player, "")) for player in event.players}
            self._public.add(event, names, full=full_names, screen_names=screen_names(self.events[event.id]))

    def text(self, text: str) -> str:
        return self._public(text)

    def _entry_name(self, entry: Entry) -> str:
        return public_name(entry.event, entry.player, self._user_names, full=self._full)

    def name_of(self, person: Person) -> str:
        """What they called themselves in one event may be their id or surname in another."""
        shown = person.named_entry
        name = self._entry_name(shown)
        others = {(each.player, each.name): each for each in person.entries}
        del others[shown.player, shown.name]
        for entry in others.values():
            event, player = entry.event, entry.player
            alone = Tournament("", event.about, players={player: event.players[player]})
            aliases = [alias for alias, owner in event.aliases.items() if owner == player]
            name = PublicText(alone, {player: self._entry_name(entry)}, full=self._full, screen_names=aliases)(name)
        return name

    @property
    def remark_on_names(self) -> str:
        """What the organiser should know if the filter has changed the name of the season or of an event."""
        names = dict.fromkeys([self.table.season.name, *(each.tournament.name for each in self.table.events)])
        changed = [f"“{self.text(name)}”" for name in names if self.text(name) != name]
        return f"Some titles hold what may be a player's name or id, so the site has {first_few(changed)}." * bool(
            changed
        )


class _SiteLinks:
    """Pages go by numbers that say nothing of a player."""

    def __init__(self, names: dict[str, str]) -> None:
        self._players = {key: number for number, key in enumerate(sorted(names, key=names.__getitem__), 1)}

    def section(self, name: str) -> str:
        return "index.html" if name == "table" else f"{name}.html"

    def player(self, key: str) -> str:
        return f"player-{self._players[key]}.html"

    def event(self, event: Tournament) -> str:
        return ""


def season_files(public: PublicSeason) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes."""
    links = _SiteLinks(public.names)
    pages = SeasonPages(public, links)
    headers = {section: pages.header(section) for section in pages.sections}

    def page(address: str, section: str, title: str, body: str) -> tuple[str, bytes]:
        title = f"{title} · {public.text(public.table.season.name)}"
        return address, render("site", title=title, header=headers[section], body=body).encode()

    yield "report.css", style_sheet().encode()
    for section, title in pages.sections.items():
        yield page(links.section(section), section, title, getattr(pages, section)())
    for key, person in public.people.items():
        yield page(links.player(key), "table", public.names[key], pages.player(person))
