"""The explorer, "How it thinks": a recorded search to browse, step through and compare.

`SearchScreen` is what it shares with the screen for rule sets that have no tree, in no_tree.py. The
picture of one node is in tree.py, that of the whole tree in overview.py, and the code in code.py.
"""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tateti.analysis import METHODS
from tateti.learn.exploration import Exploration
from tateti.learn.listing import Listing, compiled_source, listing
from tateti.learn.narration import Narrator
from tateti.learn.trace import Node, Step
from tateti.position import Position, rules_of
from tateti.text.language import Translator
from tateti.ui.screen import HelpPage, Screen, ScreenStack
from tateti.ui.screens.explorer.code import draw_code
from tateti.ui.screens.explorer.overview import OverviewView, paint_thumbnail
from tateti.ui.screens.explorer.tree import TreeView
from tateti.ui.screens.side_names import side_names
from tateti.ui.toolkit.choosers import paint_segment, paint_track, stepper
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP, Layout
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Action, Control, button

_HORIZON_WIDTH = 168
_THUMBNAIL_FROM = 175  # the least width of a method's button that has a picture of its search
_CODE_FROM = 960  # the least width of the content at which the code is shown too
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


class Places(NamedTuple):
    """The rectangle of each part of the explorer."""

    methods: Rect
    tree: Rect
    sentence: Rect
    overview: Rect
    transport: Rect  # for the playback buttons
    cut_off: Rect  # for the button that goes to the next one
    horizon: Rect
    code: Rect | None  # only a wide window has it


def explorer_places(layout: Layout, slot: Rect) -> Places:
    """Divide the page. `slot` is the heading's free room, where a wide window puts the methods."""
    room, roomy = layout.content, layout.content.h > 450 and not layout.tall
    row, gap = (40, GAP) if roomy else (32, 4)
    methods, code = slot, None
    # Each part is cut from an edge of `room`, and the tree gets what is left.
    if room.w >= _CODE_FROM and not layout.tall:
        code = room.right_part(min(600, 0.43 * room.w))
        room = room.without_right(code.w + 2 * GAP)
    if layout.tall:
        methods, room = room.top_part(42), room.without_top(42 + GAP)
        last_row, room = room.bottom_part(row), room.without_bottom(row + gap)
    transport, room = room.bottom_part(row), room.without_bottom(row + gap)
    if not layout.tall:
        transport, last_row = transport.weighted_columns([1, 1], 6)
    horizon = last_row.right_part(_HORIZON_WIDTH)
    cut_off = last_row.without_right(_HORIZON_WIDTH + 12)
    spare = room.h - (310 if layout.tall else 212)  # beyond the least that the rest can do with
    overview = room.bottom_part(max(42, min(170, 0.42 * spare)))
    room = room.without_bottom(overview.h + gap)
    sentence = room.bottom_part(92 if layout.tall else 72 if roomy else 58)
    room = room.without_bottom(sentence.h + gap)
    return Places(methods, room, sentence, overview, transport, cut_off, horizon, code)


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
        self._go_to(number)
        if not self.exploration.finished:
            self._next_step_at = self.stack.now + 0.4 + len(self.sentence()) / _READING_SPEED

    def _play(self) -> None:
        self._play_from(0 if self.exploration.finished else self.exploration.number + 1)

    def _go_to(self, number: int) -> None:
        self._pause()
        self.exploration.go_to_step(number)

    def _step_over(self) -> None:
        self._pause()
        self.exploration.step_over()

    def _next_cut_off(self) -> None:
        self._pause()
        self.exploration.go_to_next_cut_off()

    def _look_at(self, node: Node) -> None:
        self._pause()
        self.exploration.look_at(node)

    def _switch_to(self, method: str) -> None:
        self._pause()
        self.exploration.switch_to(method)

    def _look_ahead(self, plies: int) -> None:
        self._pause()
        self.exploration.look_ahead(plies)

    def _jump_action(self, number: int) -> Action | None:
        """Return the action that goes to this step, or None if it cannot or need not."""
        exploration = self.exploration
        changes_the_view = number != exploration.number or exploration.browsing
        within = 0 <= number <= exploration.trace.last_step
        return partial(self._go_to, number) if changes_the_view and within else None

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
        return self.translate(f"rules.{self.position.rules}")

    @property
    def _places(self) -> Places:
        return explorer_places(self.layout, self.slot)

    @property
    def _tree(self) -> TreeView:
        return TreeView(self.exploration, self._places.tree, self.translate, side_names(self))

    def help(self) -> HelpPage:
        translate, keys = self.translate, [f"explorer_help.{topic}" for topic in _HELP_TOPICS]
        return HelpPage(
            translate("explorer.title"), [(translate(f"{k}_title"), translate(k)) for k in keys]
        )

    def commands(self) -> list[Command]:
        exploration, translate = self.exploration, self.translate
        number, view = exploration.number, exploration.view
        focused = (c for c in view.children if self.focus == f"child:{c.move}")
        child, parent = next(focused, exploration.child_to_enter), view.parent
        into = partial(self._look_at, child) if child else None
        out = partial(self._look_at, parent) if parent else None
        last = self._jump_action(exploration.trace.last_step)
        over = None if exploration.finished else self._step_over
        cut_off = self._next_cut_off if exploration.has_cut_off else None
        cells = rules_of(view.position).cells
        return [
            *(
                Command(
                    f"child:{child.move}",
                    translate("transport.cell"),
                    partial(self._look_at, child),
                    str(cells.index(child.move) + 1),
                )
                for child in view.children
            ),
            Command("left", translate("tip.left"), self._jump_action(number - 1), "left"),
            Command("right", translate("tip.right"), self._jump_action(number + 1), "right"),
            Command("over", translate("transport.over"), over, "o"),
            Command("cut_off", translate("transport.cut_off"), cut_off, "c"),
            Command("home", translate("tip.home"), self._jump_action(0), "home", in_menu=True),
            Command("end", translate("tip.end"), last, "end", in_menu=True),
            Command("down", translate("transport.down"), into, "down", in_menu=True),
            Command("up", translate("transport.up"), out, "up", in_menu=True),
            *super().commands(),
        ]

    def controls(self) -> list[Control]:
        exploration, translate = self.exploration, self.translate
        places, tree = self._places, self._tree
        tools = tree.layout.tools
        short_edit = translate("editor.short") if tools.w < 110 else None
        short_cut_off = translate("transport.cut_off_short") if places.cut_off.w < 130 else None
        return [
            *method_controls(translate, places.methods, exploration, self._switch_to),
            self.command("edit").button(tools, short_edit, size=14),
            *tree.controls(self._look_at),
            OverviewView(exploration, places.overview, translate).control(self._go_to),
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
        return stepper("horizon", rect, label, tips, reach, reaches, self._look_ahead)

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
        return Narrator(self.translate, side_names(self)).describe(self.exploration)

    def draw(self, painter: Painter) -> None:
        places = self._places
        paint_track(painter, places.methods)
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
