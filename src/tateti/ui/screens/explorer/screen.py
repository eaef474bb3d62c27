"""The explorer, "How it thinks": a recorded search to browse, step through and compare.

`SearchScreen` is what it shares with the screen for rule sets that have no tree, in no_tree.py. The
picture of one node is in tree.py, that of the whole tree in overview.py, and the code in code.py.
"""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from tateti.analysis import METHODS
from tateti.learn.exploration import Exploration
from tateti.learn.listing import Listing, compiled_source, listing
from tateti.learn.narration import Narrator
from tateti.learn.trace import Node, Step
from tateti.learn.voice import Voice
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.text.language import Translator
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.explorer.code import draw_code
from tateti.ui.screens.explorer.overview import OverviewView, paint_thumbnail
from tateti.ui.screens.explorer.places import Places, explorer_places
from tateti.ui.screens.explorer.tree import TreeView
from tateti.ui.screens.side_names import side_names
from tateti.ui.toolkit.choosers import paint_segment, stepper
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Action, Control, button

_THUMBNAIL_FROM = 175  # the least width of a method's button that has a picture of its search
_LONG_SUBTITLE_FROM = 700  # the least width at which it says how to see the code
_READING_SPEED = 45  # characters a second, so that a longer sentence stays longer
_HELP_TOPICS = ("tree", "overview", "scores", "alpha_beta", "cached", "horizon")


class SearchScreen(Screen):
    """A screen about the search of one position, which can be edited or pasted over."""

    is_about_position = True

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def search(self) -> tuple[str, int | None]:
        """The method and the horizon to keep when another position is explored."""

    def explore_instead(self, position: Position) -> None:
        """Replace this screen with the explorer for another position."""
        self.stack.replace("explorer", position, *self.search)

    def _edit(self, position: Position) -> None:
        """Open the editor. Its Explore button closes it, and replaces this screen too."""

        def explore(edited: Position) -> None:
            self.stack.back()
            self.explore_instead(edited)

        self.stack.open("editor", position, explore)

    def paste(self, text: str) -> None:
        if position := self.stack.read_position(text):
            self._edit(position)

    def commands(self) -> list[Command]:
        edit = partial(self._edit, self.position)
        return [Command("edit", self.translate("editor.title"), edit, "b")]

    def side_name(self, side: str) -> str:
        """Return what sentences on this screen call "X" or "O"."""
        return side_names(self)[side]


def method_controls(
    translate: Translator, rect: Rect, exploration: Exploration, choose: Callable[[str], object]
) -> list[Control]:
    """Return a button for each method of search, which says how many positions it visits."""

    def paint(method: str, area: Rect, painter: Painter, hovered: bool) -> None:
        theme, count = painter.theme, exploration.traces[method].nodes
        chosen = method == exploration.trace.method
        ink = paint_segment(painter, area, radius, chosen, hovered)
        muted = mix(theme.card, theme.ink, 0.15) if chosen else theme.muted
        if area.w > _THUMBNAIL_FROM:
            picture = area.inset(6, 2).left_part(76)
            paint_thumbnail(painter, exploration.overviews[method], picture)
            area = area.without_left(picture.w + 8)
        name, number = area.inset(2, area.h / 2 - 15).rows(2)
        painter.label(
            translate(f"method.{method}"), name, 14, bold=chosen, colour=ink, align=CENTRE
        )
        text = translate.plural("explorer.positions", count)
        longest = translate.plural("explorer.positions", exploration.traces["minimax"].nodes)
        if painter.width(longest, 11.5) > number.w - 4:
            text = translate.number(count)
        painter.label(text, number, 11.5, colour=muted, align=CENTRE)

    radius = RADIUS - 2
    return [
        Control(f"method:{m}", area, partial(paint, m, area), partial(choose, m), radius=radius)
        for m, area in zip(METHODS, rect.inset(2).columns(len(METHODS)), strict=True)
    ]


class ExplorerScreen(SearchScreen):
    """Shows a search one step at a time, with a sentence about each step."""

    default_focus = "play"
    help_topics = tuple(f"explorer_help.{topic}" for topic in _HELP_TOPICS)

    def __init__(self, stack: ScreenStack, exploration: Exploration) -> None:
        super().__init__(stack)
        self.exploration = exploration
        self._source = compiled_source()
        self._next_step_at = NEVER

    @property
    def position(self) -> Position:
        return self.exploration.view.position

    @property
    def search(self) -> tuple[str, int | None]:
        return self.exploration.trace.method, self.exploration.trace.horizon

    @property
    def wake_at(self) -> float:
        return self._next_step_at

    def resume(self) -> None:
        self._pause()

    def tick(self) -> None:
        if self.stack.now >= self._next_step_at:
            self._play_from(self.exploration.number + 1)

    def _pause(self) -> None:
        self._next_step_at = NEVER

    def _play_from(self, number: int) -> None:
        """Show this step, and set the next one to come once its sentence has been read."""
        self._pause()
        self.exploration.go_to_step(number)
        if not self.exploration.finished:
            self._next_step_at = self.stack.now + 0.4 + len(self.sentence()) / _READING_SPEED

    def _play(self) -> None:
        self._play_from(0 if self.exploration.finished else self.exploration.number + 1)

    def _pausing(self, change: Callable[..., None]) -> Callable[..., None]:
        """Wrap a method of the exploration so that it first stops the playing."""

        def pause_and_change(*arguments: object) -> None:
            self._pause()
            change(*arguments)

        return pause_and_change

    @property
    def area(self) -> Rect:
        return self.layout.content

    @property
    def slot_width(self) -> float:
        return 0 if self.layout.tall else min(600, max(0.51 * self.area.w, self.area.w - 310))

    @property
    def headline(self) -> str:
        return self.translate("explorer.title")

    @property
    def subtitle(self) -> str:
        rules = self.translate(f"rules.{self.position.rules}")
        can_say_more = self._places.code is None and self.area.w >= _LONG_SUBTITLE_FROM
        return f"{rules} · {self.translate('code.widen')}" if can_say_more else rules

    @property
    def _places(self) -> Places:
        return explorer_places(self.layout, self.slot)

    @property
    def _tree(self) -> TreeView:
        return TreeView(self.exploration, self._places.tree, self.translate, side_names(self))

    def commands(self) -> list[Command]:
        exploration, translate, pausing = self.exploration, self.translate, self._pausing
        number, last = exploration.number, exploration.trace.last_step

        def jump(step: int) -> Action | None:
            changes_the_view = step != number or exploration.browsing
            can_go = changes_the_view and 0 <= step <= last
            return partial(pausing(exploration.go_to_step), step) if can_go else None

        over = None if exploration.finished else pausing(exploration.step_over)
        cut_off = pausing(exploration.go_to_next_cut_off) if exploration.has_cut_off else None
        return [
            Command("left", translate("tip.left"), jump(number - 1), "left"),
            Command("right", translate("tip.right"), jump(number + 1), "right"),
            Command("over", translate("transport.over"), over, "o"),
            Command("cut_off", translate("transport.cut_off"), cut_off, "c"),
            Command("home", translate("tip.home"), jump(0), "home", in_menu=True),
            Command("end", translate("tip.end"), jump(last), "end", in_menu=True),
            *self._browsing_commands(),
            *super().commands(),
        ]

    def _browsing_commands(self) -> list[Command]:
        """Return the commands that bring a child or the parent into view."""
        exploration, translate, view = self.exploration, self.translate, self.exploration.view

        def look_at(node: Node | None) -> Action | None:
            return partial(self._pausing(exploration.look_at), node) if node else None

        children = {f"child:{child.move}": child for child in view.children}
        below = children.get(self.focus, exploration.child_to_enter)
        label = translate("transport.cell")
        return [
            Command("down", translate("transport.down"), look_at(below), "down", in_menu=True),
            Command("up", translate("transport.up"), look_at(view.parent), "up", in_menu=True),
            *(
                Command(name, label, look_at(child), str(CELLS.index(child.move) + 1))
                for name, child in children.items()
            ),
        ]

    def controls(self) -> list[Control]:
        exploration, translate = self.exploration, self.translate
        places, tree = self._places, self._tree
        overview = OverviewView(exploration, places.overview, translate)
        short_cut_off = translate("transport.cut_off_short") if places.cut_off.w < 130 else None
        return [
            *method_controls(
                translate, places.methods, exploration, self._pausing(exploration.switch_to)
            ),
            self.command("edit").button(tree.layout.tools, size=14),
            *tree.controls(self._pausing(exploration.look_at)),
            overview.control(self._pausing(exploration.go_to_step)),
            *self._playback_buttons(places.transport),
            self.command("cut_off").button(places.cut_off, short_cut_off, icon="scissors", size=14),
            *self._horizon(places.horizon),
        ]

    def _horizon(self, rect: Rect) -> list[Control]:
        """Return the controls that set how many plies the search looks ahead."""
        translate, trace, reach = self.translate, self.exploration.trace, self.exploration.reach
        key = "explorer.horizon_of" if trace.horizon else "explorer.no_horizon"
        label = translate(key, plies=trace.horizon)
        tips = translate("transport.nearer"), translate("transport.further")
        reaches = range(1, len(trace.position.legal_moves) + 1)
        look_ahead = self._pausing(self.exploration.look_ahead)
        return stepper("horizon", rect, label, tips, reach, reaches, look_ahead)

    def _playback_buttons(self, rect: Rect) -> list[Control]:
        """Return the buttons Play or Pause, previous step, next step and Step over."""
        translate = self.translate
        finished = self.exploration.finished
        play, left, right, over = rect.weighted_columns([3.2, 1, 1, 2.7], 5)
        label, icon = ("replay", "again") if finished else ("play", "play")
        action = self._play
        if self._next_step_at != NEVER:
            label, icon, action = "pause", "pause", self._pause
        return [
            button(
                "play",
                play,
                translate(f"transport.{label}"),
                action,
                icon=icon,
                strong=True,
                size=14,
            ),
            self.command("left").button(left, "", icon="left"),
            self.command("right").button(right, "", icon="right"),
            self.command("over").button(over, size=14),
        ]

    def sentence(self) -> str:
        """Return the text that explains the step shown, or the node being looked at."""
        return Narrator(Voice(self.translate, side_names(self))).describe(self.exploration)

    def draw(self, painter: Painter) -> None:
        places = self._places
        painter.card(places.methods)
        self._tree.draw(painter)
        painter.card(places.sentence)
        size = 16 if places.sentence.h > 70 else 15
        painter.paragraph(self.sentence(), places.sentence.inset(12, 2), size)
        if places.code:
            draw_code(painter, self.translate, places.code, self._listing)

    @property
    def _listing(self) -> Listing | None:
        """The code of the step that is being explained, or None if the file has been changed."""
        if self._source is None:
            return None
        if step := self.exploration.told_step:
            return listing(self._source, step)
        # The search is still inside the node in view, so none of that call's lines is running.
        unfinished = listing(self._source, Step("settle", self.exploration.view))
        return Listing(unfinished.lines, set(), {})
