"""The explorer, "How it thinks": a recorded search to browse, step through and compare.

The picture of one node is in tree.py, that of the whole tree in overview.py, and the code in
code.py. A rule set that has no tree gets the screen in no_tree.py instead.
"""

from functools import partial

from tateti.analysis import METHODS
from tateti.learn.exploration import Exploration
from tateti.learn.listing import compiled_source, listing
from tateti.learn.narration import Narrator
from tateti.learn.trace import Node, Step
from tateti.learn.voice import Voice
from tateti.position import Position, rules_of
from tateti.rules.notation import CELLS
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.explorer.code import draw_code
from tateti.ui.screens.explorer.no_tree import NoTreeScreen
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


def make_explorer(
    stack: ScreenStack,
    position: Position,
    method: str = "minimax",
    horizon: int | None = None,
    finished: bool = False,
) -> Screen:
    """Make the explorer: with the search's tree if the rule set has one, else with the values."""
    if rules_of(position).has_tree:
        return ExplorerScreen(stack, Exploration(position, method, horizon, finished))
    return NoTreeScreen(stack, position)


class ExplorerScreen(Screen):
    """Shows a search one step at a time, with a sentence about each step."""

    headline_key = "explorer.title"
    is_about_position = True
    default_focus = "play"
    help_topics = tuple(f"explorer_help.{topic}" for topic in _HELP_TOPICS)

    def __init__(self, stack: ScreenStack, exploration: Exploration) -> None:
        super().__init__(stack)
        self.exploration = exploration
        self._source = compiled_source()
        self._next_step_at = NEVER  # while it plays, the time of the next step
        self._played_step: Step | None = None  # and the step that playing has come to

    @property
    def position(self) -> Position:
        return self.exploration.view.position

    @property
    def wake_at(self) -> float:
        return self._next_step_at

    def _edit(self, position: Position) -> None:
        """Open the editor, from which the same method and horizon will search the new position."""
        trace = self.exploration.trace
        self.stack.open("editor", position, trace.method, trace.horizon)

    def paste(self, text: str) -> None:
        if position := self.stack.read_position(text):
            self._edit(position)

    def resume(self) -> None:
        self._pause()

    def tick(self) -> None:
        """Play the next step when it is due, or pause if the person has gone somewhere else."""
        if self.exploration.step is not self._played_step:
            self._pause()
        if self.stack.now >= self._next_step_at:
            self._play_from(self.exploration.number + 1)

    def _pause(self) -> None:
        self._next_step_at = NEVER

    def _play_from(self, number: int) -> None:
        """Show this step, and set the next one to come once its sentence has been read."""
        self._pause()
        self.exploration.go_to_step(number)
        self._played_step = self.exploration.step
        if not self.exploration.finished:
            self._next_step_at = self.stack.now + 0.4 + len(self.sentence()) / _READING_SPEED

    def _play(self) -> None:
        self._play_from(0 if self.exploration.finished else self.exploration.number + 1)

    @property
    def area(self) -> Rect:
        return self.layout.content

    @property
    def slot_width(self) -> float:
        return 0 if self.layout.tall else min(600, max(0.51 * self.area.w, self.area.w - 310))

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
        exploration, translate = self.exploration, self.translate
        number, last = exploration.number, exploration.trace.last_step

        def jump(step: int) -> Action | None:
            can_go = step != number and 0 <= step <= last
            return partial(exploration.go_to_step, step) if can_go else None

        over = None if exploration.finished else exploration.step_over
        cut_off = exploration.go_to_next_cut_off if exploration.has_cut_off else None
        return [
            Command("left", translate("tip.left"), jump(number - 1), "left"),
            Command("right", translate("tip.right"), jump(number + 1), "right"),
            Command("over", translate("transport.over"), over, "o"),
            Command("cut_off", translate("transport.cut_off"), cut_off, "c"),
            Command("home", translate("tip.home"), jump(0), "home", in_menu=True),
            Command("end", translate("tip.end"), jump(last), "end", in_menu=True),
            *self._browsing_commands(),
            Command("edit", translate("editor.title"), partial(self._edit, self.position), "b"),
        ]

    def _browsing_commands(self) -> list[Command]:
        """Return the commands that go down to a child, or up from the step's node."""
        exploration, translate, view = self.exploration, self.translate, self.exploration.view

        def go_to(node: Node | None) -> Action | None:
            return partial(exploration.go_to_node, node) if node else None

        children = {f"child:{child.move}": child for child in view.children}
        above = exploration.step.node.parent
        below = children.get(self.focus, exploration.child_to_enter)
        label = translate("transport.cell")
        return [
            Command("down", translate("transport.down"), go_to(below), "down", in_menu=True),
            Command("up", translate("transport.up"), go_to(above), "up", in_menu=True),
            *(
                Command(name, label, go_to(child), str(CELLS.index(child.move) + 1))
                for name, child in children.items()
            ),
        ]

    def controls(self) -> list[Control]:
        exploration, translate = self.exploration, self.translate
        places, tree = self._places, self._tree
        overview = OverviewView(exploration, places.overview, translate)
        short_cut_off = translate("transport.cut_off_short") if places.cut_off.w < 130 else None
        return [
            *self._method_buttons(places.methods),
            self.command("edit").button(tree.tools, size=14),
            *tree.controls(),
            overview.control(),
            *self._playback_buttons(places.transport),
            self.command("cut_off").button(places.cut_off, short_cut_off, icon="scissors", size=14),
            *self._horizon(places.horizon),
        ]

    def _method_buttons(self, rect: Rect) -> list[Control]:
        """Return a button for each method of search."""
        controls, switch_to = [], self.exploration.switch_to
        for method, area in zip(METHODS, rect.inset(2).columns(len(METHODS)), strict=True):
            paint, choose = partial(self._paint_method, method, area), partial(switch_to, method)
            controls.append(Control(f"method:{method}", area, paint, choose, radius=RADIUS - 2))
        return controls

    def _paint_method(self, method: str, area: Rect, painter: Painter, hovered: bool) -> None:
        """Paint a method's name and how many positions it visits, with a picture if that fits."""
        exploration, translate, theme = self.exploration, self.translate, painter.theme
        chosen, count = method == exploration.trace.method, exploration.traces[method].nodes
        ink = paint_segment(painter, area, RADIUS - 2, chosen, hovered)
        muted = mix(theme.card, theme.ink, 0.15) if chosen else theme.muted
        if area.w > _THUMBNAIL_FROM:
            paint_thumbnail(painter, exploration.overviews[method], area.inset(6, 2).left_part(76))
            area = area.without_left(84)
        name, number = area.inset(2, area.h / 2 - 15).rows(2)
        label = translate(f"method.{method}")
        painter.label(label, name, 14, bold=chosen, colour=ink, align=CENTRE)
        text = translate.plural("explorer.positions", count)
        longest = translate.plural("explorer.positions", exploration.traces["minimax"].nodes)
        if painter.width(longest, 11.5) > number.w - 4:
            text = translate.number(count)
        painter.label(text, number, 11.5, colour=muted, align=CENTRE)

    def _horizon(self, rect: Rect) -> list[Control]:
        """Return the controls that set how many plies the search looks ahead."""
        translate, trace, reach = self.translate, self.exploration.trace, self.exploration.reach
        key = "explorer.horizon_of" if trace.horizon else "explorer.no_horizon"
        label = translate(key, plies=trace.horizon)
        tips = translate("transport.nearer"), translate("transport.further")
        reaches = range(1, len(trace.position.legal_moves) + 1)
        return stepper("horizon", rect, label, tips, reach, reaches, self.exploration.look_ahead)

    def _playback_buttons(self, rect: Rect) -> list[Control]:
        """Return the buttons Play or Pause, previous step, next step and Step over."""
        play, left, right, over = rect.weighted_columns([3.2, 1, 1, 2.7], 5)
        key, icon = ("replay", "again") if self.exploration.finished else ("play", "play")
        action = self._play
        if self._next_step_at != NEVER:
            key, icon, action = "pause", "pause", self._pause
        label = self.translate(f"transport.{key}")
        return [
            button("play", play, label, action, icon=icon, strong=True, size=14),
            self.command("left").button(left, "", icon="left"),
            self.command("right").button(right, "", icon="right"),
            self.command("over").button(over, size=14),
        ]

    def sentence(self) -> str:
        """Return the text that explains the step shown."""
        return Narrator(Voice(self.translate, side_names(self))).tell(self.exploration.step)

    def draw(self, painter: Painter) -> None:
        places = self._places
        painter.card(places.methods)
        self._tree.draw(painter)
        painter.card(places.sentence)
        size = 16 if places.sentence.h > 70 else 15
        painter.paragraph(self.sentence(), places.sentence.inset(12, 2), size)
        if places.code:
            code = listing(self._source, self.exploration.step) if self._source else None
            draw_code(painter, self.translate, places.code, code)
