"""What the window shows while the program that `--opponent` names is compiled or loaded."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from time import monotonic
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.errors import quoted
from tateti.game.controller import GameController
from tateti.players.base import Player
from tateti.position import Position
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import Key
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.overlays import paint_busy
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.tasks import BUSY_FRAME, Workers
from tateti.ui.toolkit.theme import THEMES

_WAYS_TO_QUIT = (Signal.QUIT, Key("esc"), Key("ctrl+q"))


class Opponent(NamedTuple):
    """A program to play against, which has not been started yet."""

    name: str  # as the user wrote it
    start: Callable[[], AbstractContextManager[Player]]  # it may be slow, or raise FatalError
    position: Position | None = None  # where the first game begins, if not on an empty board


@contextmanager
def started(
    opponent: Opponent, controller: GameController, window: Window, background: Workers
) -> Iterator[Player | None]:
    """Start the program in the background, and show in the window that it is starting.

    Gives the running program, which ends with the `with` block, or None if the player quits first.
    Raises FatalError if the program cannot be started.
    """

    def start(stop: StopSignal) -> Player:
        player = running.enter_context(opponent.start())
        if stop.is_set():  # the player did not wait for it
            running.close()
        return player

    def draw() -> None:
        settings = controller.settings
        with window.canvas.frame():
            painter = Painter(window.canvas, THEMES[settings.theme], settings.symbols)
            _paint(painter, Rect(0, 0, *window.page_size), controller, opponent.name)

    with ExitStack() as running:
        job = background.start(start)
        running.callback(job.cancel)
        has_quit = False
        while not (job.done or has_quit):
            draw()
            events = list(read_events(window, BUSY_FRAME, draw))
            has_quit = any(event in _WAYS_TO_QUIT for event in events)
        yield None if has_quit else job.result()


def _paint(painter: Painter, page: Rect, controller: GameController, name: str) -> None:
    translate = controller.translate
    sign, headline, advice = rect_around(page.centre, page.w - 48, 150).rows(3)
    painter.canvas.clear(painter.theme.paper)
    paint_busy(painter, rect_around(sign.centre, 36), monotonic())
    text = translate("starting.program", program=quoted(name, 60))
    painter.label(text, headline, 23, bold=True, align=CENTRE)
    painter.note(translate("starting.advice"), advice.top_part(24), 15, CENTRE)
