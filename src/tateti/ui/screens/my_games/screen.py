"""My games: the library as a list, newest first, to review, continue, copy or delete a game.

Only the games that are in sight are read, in the background, so the size of the library does not
matter.
"""

from functools import partial
from typing import NamedTuple

from tateti.game.game import Game
from tateti.rules import RULES_WITH_TILES
from tateti.saving import library
from tateti.saving.database import Database
from tateti.saving.library import KeptGame
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.my_games.progress import draw_progress
from tateti.ui.screens.my_games.rows import draw_row
from tateti.ui.screens.people import PeoplePicker
from tateti.ui.screens.pictograms import draw_rules
from tateti.ui.screens.popups import ask
from tateti.ui.screens.sharing import COPY_KEY, PASTE_KEY, copy_game
from tateti.ui.toolkit.choosers import segments
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event, Key, key_text
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Action, Control, button, paint_tile

_ALL_RULES = "all"
_BAR = 34  # the height of the filter over the list, and of the page buttons under it
_ROW_GAP = 6
_ICON_BUTTON = 34
_GAMES_IN_GRAPH = 30


class _Request(NamedTuple):
    """Which games to read. None stands for any rule set, or for anyone."""

    rules: str | None = None
    person: str | None = None
    skip: int = 0
    limit: int = 0


class _Page(NamedTuple):
    """The library's answer."""

    games: list[KeptGame]
    skip: int = 0  # how many games come before these
    total: int = 0
    steps: tuple[int, ...] = ()  # for the graph


class MyGamesScreen(Screen):
    """Lists a page of games. One of them is marked, and the keys and the menu act on that one."""

    default_focus = "back"

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._wanted = _Request()
        self._asked: _Request | None = None
        self._page: _Page | None = None  # None until the first answer
        self._marked = 0  # the index of a row on the page
        self._reading = self.new_task()

    # ---- Reading the library --------------------------------------------------------------------

    def resume(self) -> None:
        """Read the library again, because a game may have been added or deleted."""
        self._asked = None

    def tick(self) -> None:
        """Ask for the page if the filters, the place in the list or the window's size changed."""
        self._wanted = self._wanted._replace(limit=len(self._slots))
        if self._wanted != self._asked:
            self._asked = self._wanted
            read = partial(_read_page, self._wanted, *self._graph_subject)
            self._reading.start(lambda stop: self.stack.storage.ask(read, _Page([])), self._show)
        kind, _, index = self.focus.partition(":")
        if kind in ("game", "copy", "delete"):
            self._marked = int(index)

    def _show(self, page: _Page) -> None:
        is_first, self._page = self._page is None, page
        self._wanted = self._asked = (self._asked or self._wanted)._replace(skip=page.skip)
        self._marked = max(0, min(self._marked, len(self._rows) - 1))
        self.default_focus = f"game:{self._marked}" if page.games else "back"
        if is_first:
            self.focus = self.default_focus

    @property
    def _graph_subject(self) -> tuple[str, str]:
        """The graph's rule set and person: the filters', or else those of the set-up screen."""
        wanted, settings = self._wanted, self.controller.settings
        person = settings.names[0] if wanted.person is None else wanted.person
        return wanted.rules or settings.rules, person

    # ---- The parts of the screen ----------------------------------------------------------------

    @property
    def _list_area(self) -> Rect:
        return self.area.inset(0, _BAR + GAP)

    @property
    def _slots(self) -> list[Rect]:
        """The places of the rows. If there is a graph, it takes the first."""
        least_height = 68 if self.layout.tall else 54
        count = int((self._list_area.h + _ROW_GAP) // (least_height + _ROW_GAP))
        return self._list_area.rows(count, _ROW_GAP)

    @property
    def _row_places(self) -> list[Rect]:
        return self._slots[1:] if self._page and self._page.steps else self._slots

    @property
    def _rows(self) -> list[tuple[KeptGame, Rect]]:
        return list(zip(self._page.games if self._page else [], self._row_places, strict=False))

    @property
    def shown_game(self) -> Game | None:
        """The marked game."""
        rows = self._rows
        return rows[self._marked][0].game if self._marked < len(rows) else None

    @property
    def headline(self) -> str:
        return self.translate("my_games.title")

    @property
    def _has_person_filter(self) -> bool:
        return bool(self.controller.preferences.people) and not self._is_empty

    @property
    def slot_width(self) -> float:
        return 140 if self._has_person_filter else 0

    # ---- Moving through the list ----------------------------------------------------------------

    def scroll(self, rows: int) -> None:
        """Move the list on by this many rows, or back if it is negative, as far as it goes."""
        last_skip = (self._page.total if self._page else 0) - len(self._row_places)
        self._wanted = self._wanted._replace(skip=max(0, min(self._wanted.skip + rows, last_skip)))

    def _scrolling(self, rows: int) -> Action | None:
        """Return the action that scrolls by `rows`, or None at that end of the list."""
        page = self._page or _Page([])
        hidden = page.skip if rows < 0 else page.total - page.skip - len(self._row_places)
        return partial(self.scroll, rows) if hidden > 0 else None

    def intercept(self, event: Event) -> bool:
        """Scroll for an arrow that would take the focus past the page's end."""
        kind, _, index = self.focus.partition(":")
        if kind not in ("game", "copy", "delete"):
            return False
        scroll = None
        if event == Key("up") and int(index) == 0:
            scroll = self._scrolling(-1)
        elif event == Key("down") and int(index) == len(self._rows) - 1:
            scroll = self._scrolling(1)
        if scroll:
            scroll()
        return scroll is not None

    def commands(self) -> list[Command]:
        if not (self._page and self._rows):
            return []
        translate, total, rows = self.translate, self._page.total, len(self._row_places)
        newest = partial(self._jump, -total, 0)
        oldest = partial(self._jump, total, len(self._rows) - 1)
        delete = partial(self._ask_to_delete, self._marked)
        return [
            Command("newer", translate("my_games.newer"), self._scrolling(-rows), "pageup"),
            Command("older", translate("my_games.older"), self._scrolling(rows), "pagedown"),
            Command("newest", translate("help_key.newest"), newest, "home"),
            Command("oldest", translate("help_key.oldest"), oldest, "end"),
            Command("delete", translate("my_games.delete"), delete, "delete"),
        ]

    def _jump(self, rows: int, index: int) -> None:
        self.scroll(rows)
        self.focus = f"game:{index}"

    def _filter_rules(self, rules: str) -> None:
        self._wanted = self._wanted._replace(rules=None if rules == _ALL_RULES else rules, skip=0)

    def _filter_person(self, person: str | None) -> None:
        self._wanted = self._wanted._replace(person=person, skip=0)

    def _person_label(self, person: str | None) -> str:
        return person or self.translate("people.everyone" if person is None else "people.no_name")

    def _ask_for_person(self) -> None:
        names = [person.name for person in self.controller.preferences.people.values()]
        labels = {person: self._person_label(person) for person in [None, *names, ""]}
        title, chosen = self.translate("people.whose_games"), self._wanted.person
        self.stack.pop_up(PeoplePicker(self.stack, title, labels, chosen, self._filter_person))

    # ---- What can be done with a game -----------------------------------------------------------

    def _mark(self, index: int) -> Game:
        """Mark a row, and return its game."""
        self._marked = index
        self.focus = self.default_focus = f"game:{index}"
        return self._rows[index][0].game

    def _open(self, index: int) -> None:
        game = self._mark(index)
        if not game.outcome:
            self.controller.continue_game(game.as_saved)
            self.stack.show_game()
        elif game.played:
            self.stack.open("review", game)
        else:
            self.stack.show_notice(self.translate("sharing.no_moves"))

    def _copy(self, index: int) -> None:
        copy_game(self.stack, self._mark(index))

    def _ask_to_delete(self, index: int) -> None:
        delete = partial(self._delete, self._mark(index))
        key = "delete_scored" if self._rows[index][0].in_score else "delete_question"
        text, yes = self.translate(f"my_games.{key}"), self.translate("my_games.delete")
        ask(self.stack, text, yes, delete)

    def _delete(self, game: Game) -> None:
        self.controller.delete(game.as_saved)
        if self.controller.current is None:
            self.stack.remove("game")  # it was the game on the screen under this one
        self.resume()

    # ---- Controls and drawing -------------------------------------------------------------------

    @property
    def _is_empty(self) -> bool:
        """Whether the whole library is empty, so that there is nothing to filter."""
        is_filtered = self._wanted.rules is not None or self._wanted.person is not None
        return not (is_filtered or (self._page and self._page.total))

    def controls(self) -> list[Control]:
        if self._is_empty:
            return []
        rows = [self._row_controls(index, *row) for index, row in enumerate(self._rows)]
        return [
            *self._filters(),
            *(control for row in rows for control in row),
            *self._page_buttons(),
        ]

    def _filters(self) -> list[Control]:
        labels = {_ALL_RULES: self.translate("my_games.all")}
        labels |= {rules: self.translate(f"rules.{rules}") for rules in RULES_WITH_TILES}
        chosen = self._wanted.rules or _ALL_RULES
        filters = segments(
            "rules", self.area.top_part(_BAR), labels, chosen, self._filter_rules, 13
        )
        if self._has_person_filter:
            label = self._person_label(self._wanted.person)
            person = button(
                "person", self.slot, label, self._ask_for_person, icon="expand", size=14
            )
            filters.insert(0, person)
        return filters

    def _row_controls(self, index: int, kept: KeptGame, row: Rect) -> list[Control]:
        """Return the row itself, which opens its game, and its buttons to copy and to delete."""
        tile = row.without_right(2 * (_ICON_BUTTON + 4))
        copy, delete = row.right_part(2 * _ICON_BUTTON + 4).columns(2, 4)
        is_marked = index == self._marked

        def paint(painter: Painter, hovered: bool) -> None:
            paint_tile(painter, tile, hovered, painter.theme.ink if is_marked else None)
            draw_row(painter, self.controller, kept, tile)

        def icon(name: str, rect: Rect, action: Action, key: str) -> Control:
            tip = f"{self.translate(f'my_games.{name}')} ({key_text(self.translate, key)})"
            return button(f"{name}:{index}", rect, "", action, icon=name, tip=tip)

        return [
            Control(f"game:{index}", tile, paint, partial(self._open, index), ring_gap=0),
            icon("copy", copy, partial(self._copy, index), COPY_KEY),
            icon("delete", delete, partial(self._ask_to_delete, index), "delete"),
        ]

    @property
    def _page_bar(self) -> Rect:
        return rect_around(self.area.bottom_part(_BAR).centre, 300, _BAR)

    def _page_buttons(self) -> list[Control]:
        rows, bar = len(self._row_places), self._page_bar
        if not self._page or self._page.total <= rows:
            return []
        return [
            self.command("newer").button(bar.left_part(56), "", icon="up"),
            self.command("older").button(bar.right_part(56), "", icon="down"),
        ]

    def draw(self, painter: Painter) -> None:
        page, translate = self._page, self.translate
        if page is None:
            return
        if not page.games:
            self._draw_no_games(painter)
            return
        if page.steps:
            self._draw_graph(painter, page.steps)
        count = translate.plural("my_games.count", page.total)
        if page.total > len(self._row_places):
            first, last = page.skip + 1, page.skip + len(self._rows)
            numbers = {"first": first, "last": last, "total": page.total}
            count = translate(
                "my_games.range", **{name: translate.number(n) for name, n in numbers.items()}
            )
        painter.note(count, self._page_bar.inset(60, 0), 14, CENTRE)

    def _draw_graph(self, painter: Painter, steps: tuple[int, ...]) -> None:
        """Draw the steps at which the games were played, and then the step of the next one."""
        rules, person = self._graph_subject
        standing = self.controller.standing(person, rules)
        whose = " · ".join(filter(None, [self.translate(f"rules.{rules}"), person]))
        draw_progress(painter, self.translate, self._slots[0], whose, (*steps, standing.step))

    def _draw_no_games(self, painter: Painter) -> None:
        """Say what will appear here or, if there are other games, that the filters hide them."""
        translate, area = self.translate, self._list_area
        room = rect_around(area.centre, min(area.w, 400), 250)
        draw_rules(painter, self._wanted.rules or RULES_WITH_TILES[0], room.top_part(104))
        kind = "empty" if self._is_empty else "filtered"
        title = room.without_top(118).top_part(28)
        painter.label(translate(f"my_games.{kind}"), title, 20, bold=True, align=CENTRE)
        advice = translate(f"my_games.{kind}_advice", key=key_text(translate, PASTE_KEY))
        muted = painter.theme.muted
        painter.paragraph(advice, room.without_top(152), 15, colour=muted, align=CENTRE, top=True)


def _read_page(request: _Request, graph_rules: str, graph_person: str, database: Database) -> _Page:
    """Read a page. If games have been deleted, it moves back so that it is still full."""
    total = library.count(database, request.rules, request.person)
    steps = library.steps(database, graph_rules, graph_person, _GAMES_IN_GRAPH)
    rows = request.limit - 1 if steps else request.limit
    skip = max(0, min(request.skip, total - rows))
    games = library.newest(database, request.rules, request.person, rows, skip)
    return _Page(list(library.playable(games)), skip, total, tuple(steps))
