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


class _Page(NamedTuple):
    """The games that are in sight."""

    rows: tuple[tuple[KeptGame, Game], ...] = ()
    skip: int = 0  # how many games come before these
    total: int = 0
    steps: tuple[int, ...] = ()  # for the graph


class MyGamesScreen(Screen):
    """Lists a page of games. One of them is marked, and the keys and the menu act on that one."""

    headline_key = "my_games.title"
    default_focus = "back"

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._rules: str | None = None  # the two filters; None lets all through
        self._person: str | None = None
        self._skip = 0  # where the list is to begin, once that page has been read
        self._asked: object = None  # what was last asked of the library
        self._page = _Page()
        self._has_read = False
        self._marked = 0  # the index of a row on the page
        self._reading = self.new_task()

    # ---- Reading the library --------------------------------------------------------------------

    def resume(self) -> None:
        """Have the library read again, because a game may have been added or deleted."""
        self._asked = None

    def tick(self) -> None:
        """Read the page if the filters, the place in the list or the window's size have changed."""
        wanted = self._rules, self._person, self._skip, len(self._slots), self._graph_subject
        if wanted != self._asked:
            self._asked, read = wanted, partial(_read_page, *wanted)
            self._reading.start(lambda stop: self.stack.storage.ask(read, _Page()), self._show)
        if self._row_in_focus is not None:
            self._marked = self._row_in_focus

    def _show(self, page: _Page) -> None:
        self._page, self._skip = page, page.skip
        self._marked = max(0, min(self._marked, len(page.rows) - 1))
        self.default_focus = f"game:{self._marked}" if page.rows else "back"
        if not self._has_read:
            self.focus, self._has_read = self.default_focus, True

    @property
    def _graph_subject(self) -> tuple[str, str]:
        """The graph's rule set and person: the filters', or else those of the set-up screen."""
        settings = self.controller.settings
        person = settings.names[0] if self._person is None else self._person
        return self._rules or settings.rules, person

    @property
    def shown_game(self) -> Game | None:
        """The marked game."""
        rows = self._page.rows
        return rows[self._marked][1] if self._marked < len(rows) else None

    # ---- Moving through the list ----------------------------------------------------------------

    @property
    def _row_in_focus(self) -> int | None:
        kind, _, index = self.focus.partition(":")
        return int(index) if kind in ("game", "copy", "delete") else None

    def scroll(self, rows: int) -> None:
        """Move the list on by this many rows, or back if it is negative, as far as it goes."""
        self._skip = max(0, min(self._skip + rows, self._page.total - len(self._row_places)))

    def _scrolling(self, rows: int) -> Action | None:
        """Return the action that scrolls by `rows`, or None at that end of the list."""
        page = self._page
        hidden = page.skip if rows < 0 else page.total - page.skip - len(self._row_places)
        return partial(self.scroll, rows) if hidden > 0 else None

    def intercept(self, event: Event) -> bool:
        """Scroll for an arrow that would take the focus past the page's end."""
        is_past_top = event == Key("up") and self._row_in_focus == 0
        is_past_foot = event == Key("down") and self._row_in_focus == len(self._page.rows) - 1
        scroll = self._scrolling(-1 if is_past_top else 1) if is_past_top or is_past_foot else None
        if scroll:
            scroll()
        return scroll is not None

    def commands(self) -> list[Command]:
        if not self._page.rows:
            return []
        translate, total, rows = self.translate, self._page.total, len(self._row_places)
        newest = partial(self._jump, -total, 0)
        oldest = partial(self._jump, total, len(self._page.rows) - 1)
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
        self._rules, self._skip = None if rules == _ALL_RULES else rules, 0

    def _filter_person(self, person: str | None) -> None:
        self._person, self._skip = person, 0

    def _person_label(self, person: str | None) -> str:
        return person or self.translate("people.everyone" if person is None else "people.no_name")

    def _ask_for_person(self) -> None:
        names = [person.name for person in self.controller.preferences.people.values()]
        labels = {person: self._person_label(person) for person in [None, *names, ""]}
        title, choose = self.translate("people.whose_games"), self._filter_person
        self.stack.pop_up(PeoplePicker(self.stack, title, labels, self._person, choose))

    # ---- What can be done with a game -----------------------------------------------------------

    def _mark(self, index: int) -> Game:
        """Mark a row, and return its game."""
        self._marked = index
        self.focus = self.default_focus = f"game:{index}"
        return self._page.rows[index][1]

    def _open(self, index: int) -> None:
        game = self._mark(index)
        if not game.outcome:
            self.controller.continue_game(game.as_saved)
            self.stack.show_game()
        elif game.played:
            self.stack.open("review", game)
        else:
            self.stack.show_notice(self.translate("sharing.no_moves"))

    def _ask_to_delete(self, index: int) -> None:
        translate, delete = self.translate, partial(self._delete, self._mark(index))
        key = "delete_scored" if self._page.rows[index][0].in_score else "delete_question"
        ask(self.stack, translate(f"my_games.{key}"), translate("my_games.delete"), delete)

    def _delete(self, game: Game) -> None:
        self.controller.delete(game.as_saved)
        if self.controller.current is None:
            self.stack.remove("game")  # it was the game on the screen under this one
        self.stack.refresh()  # it may have been in a score
        self.resume()

    # ---- Controls and drawing -------------------------------------------------------------------

    @property
    def _is_empty(self) -> bool:
        """Whether the whole library is empty, so that there is nothing to filter."""
        return self._rules is None and self._person is None and not self._page.total

    @property
    def slot_width(self) -> float:
        """The filter by person is in the heading, once anyone has a name."""
        return 140 if self.controller.preferences.people and not self._is_empty else 0

    @property
    def _slots(self) -> list[Rect]:
        """The places of the rows. If there is a graph, it takes the first."""
        area, least_height = self.area.inset(0, _BAR + GAP), 68 if self.layout.tall else 54
        return area.rows(int((area.h + _ROW_GAP) // (least_height + _ROW_GAP)), _ROW_GAP)

    @property
    def _row_places(self) -> list[Rect]:
        return self._slots[1:] if self._page.steps else self._slots

    @property
    def _page_bar(self) -> Rect:
        return rect_around(self.area.bottom_part(_BAR).centre, 300, _BAR)

    def controls(self) -> list[Control]:
        if self._is_empty:
            return []
        controls = []
        if self.slot_width:
            label, choose = self._person_label(self._person), self._ask_for_person
            controls.append(button("person", self.slot, label, choose, icon="expand", size=14))
        labels = {_ALL_RULES: self.translate("my_games.all")}
        labels |= {rules: self.translate(f"rules.{rules}") for rules in RULES_WITH_TILES}
        bar, chosen = self.area.top_part(_BAR), self._rules or _ALL_RULES
        controls += segments("rules", bar, labels, chosen, self._filter_rules, 13)
        for index, place in enumerate(self._row_places[: len(self._page.rows)]):
            controls += self._row_controls(index, place)
        if self._page.rows and self._page.total > len(self._row_places):
            newer, older = self._page_bar.left_part(56), self._page_bar.right_part(56)
            controls.append(self.command("newer").button(newer, "", icon="up"))
            controls.append(self.command("older").button(older, "", icon="down"))
        return controls

    def _row_controls(self, index: int, row: Rect) -> list[Control]:
        """Return the row itself, which opens its game, and its buttons to copy and to delete."""
        tile = row.without_right(2 * (_ICON_BUTTON + 4))
        copy, delete = row.right_part(2 * _ICON_BUTTON + 4).columns(2, 4)
        kept, game = self._page.rows[index]

        def paint(painter: Painter, hovered: bool) -> None:
            paint_tile(painter, tile, hovered, painter.theme.ink if index == self._marked else None)
            draw_row(painter, self.controller, kept, game, tile)

        def icon(name: str, rect: Rect, action: Action, key: str) -> Control:
            command = Command(f"{name}:{index}", self.translate(f"my_games.{name}"), action, key)
            return command.button(rect, "", icon=name)

        return [
            Control(f"game:{index}", tile, paint, partial(self._open, index), ring_gap=0),
            icon("copy", copy, lambda: copy_game(self.stack, self._mark(index)), COPY_KEY),
            icon("delete", delete, partial(self._ask_to_delete, index), "delete"),
        ]

    def draw(self, painter: Painter) -> None:
        page, translate = self._page, self.translate
        if not page.rows:
            if self._has_read:
                self._draw_no_games(painter)
            return
        if page.steps:  # those at which the games were played, and then the next game's
            rules, person = self._graph_subject
            steps = *page.steps, self.controller.standing(person, rules).step
            whose = " · ".join(filter(None, [translate(f"rules.{rules}"), person]))
            draw_progress(painter, translate, self._slots[0], whose, steps)
        count = translate.plural("my_games.count", page.total)
        if page.total > len(page.rows):
            numbers = page.skip + 1, page.skip + len(page.rows), page.total
            first, last, total = map(translate.number, numbers)
            count = translate("my_games.range", first=first, last=last, total=total)
        painter.note(count, self._page_bar.inset(60, 0), 14, CENTRE)

    def _draw_no_games(self, painter: Painter) -> None:
        """Say what will appear here or, if there are other games, that the filters hide them."""
        translate, room = self.translate, rect_around(self.area.centre, min(self.area.w, 400), 250)
        draw_rules(painter, self._rules or RULES_WITH_TILES[0], room.top_part(104))
        kind = "empty" if self._is_empty else "filtered"
        title = room.without_top(118).top_part(28)
        painter.label(translate(f"my_games.{kind}"), title, 20, bold=True, align=CENTRE)
        advice = translate(f"my_games.{kind}_advice", key=key_text(translate, PASTE_KEY))
        painter.remark(advice, room.without_top(152), 15, CENTRE, top=True)


def _read_page(
    rules: str | None,
    person: str | None,
    skip: int,
    slots: int,
    graph_subject: tuple[str, str],
    database: Database,
) -> _Page:
    """Read a page. If games have been deleted, it moves back so that it is still full."""
    total = library.count(database, rules, person)
    steps = library.steps(database, *graph_subject, _GAMES_IN_GRAPH)
    size = slots - 1 if steps else slots
    skip = max(0, min(skip, total - size))
    rows = library.playable(library.newest(database, rules, person, size, skip))
    return _Page(tuple((row, row.game) for row in rows), skip, total, tuple(steps))
