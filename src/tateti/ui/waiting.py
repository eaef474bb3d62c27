"""What the window shows while it waits: for `--opponent` to start, or for the last save to end."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from time import monotonic
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.errors import quoted
from tateti.players.base import Player
from tateti.playing.controller import GameController
from tateti.position import Position
from tateti.saving.storage import Storage
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import Key
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.overlays import paint_busy
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.tasks import BUSY_FRAME, Workers
from tateti.ui.toolkit.theme import THEMES

_WAYS_TO_QUIT = (Signal.QUIT, Key("esc"), Key("ctrl+q"))
_UNSEEN_WAIT = 0.25  # seconds; to show a shorter wait would only be a flicker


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

    headline = controller.translate("starting.program", program=quoted(opponent.name, 60))
    advice = controller.translate("starting.advice")
    with ExitStack() as running:
        job = background.start(start)
        running.callback(job.cancel)
        has_quit = False
        while not (job.done or has_quit):
            has_quit = _wait_a_frame(window, controller, headline, advice)
        yield None if has_quit else job.result()


def wait_until_saved(storage: Storage, controller: GameController, window: Window) -> None:
    """Keep the window open, and say why, until every change has been written.

    Only while writing fails may the player quit again, and so give up what is waiting.
    """
    translate, patience = controller.translate, _UNSEEN_WAIT
    while not storage.finish(patience):
        patience, failure = 0, storage.failure
        advice = translate("closing.advice")
        if failure:
            advice = f"{failure.explain(translate)}\n{translate('closing.give_up')}"
        if _wait_a_frame(window, controller, translate("closing.saving"), advice) and failure:
            storage.give_up()
            return


def _wait_a_frame(window: Window, controller: GameController, headline: str, advice: str) -> bool:
    """Draw the busy sign over two texts, wait a moment, and return whether the player quit."""

    def draw() -> None:
        settings, page = controller.settings, Rect(0, 0, *window.page_size)
        room = rect_around(page.centre, page.w - 48, 200)
        sign, line = room.top_part(100).rows(2)
        with window.canvas.frame():
            painter = Painter(window.canvas, THEMES[settings.theme], settings.symbols)
            painter.canvas.clear(painter.theme.paper)
            paint_busy(painter, rect_around(sign.centre, 36), monotonic())
            painter.label(headline, line, 23, bold=True, align=CENTRE)
            painter.remark(advice, room.without_top(100), 15, CENTRE, top=True)

    draw()
    return any(event in _WAYS_TO_QUIT for event in list(read_events(window, BUSY_FRAME, draw)))
