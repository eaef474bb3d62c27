"""What the window shows while it waits: for `--opponent` to start, or for the last save to end."""

from time import monotonic
from typing import TypeVar

from tateti.background import Job
from tateti.errors import quoted
from tateti.playing.controller import GameController
from tateti.saving.storage import Storage
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import Key
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.overlays import paint_busy
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.tasks import BUSY_FRAME
from tateti.ui.toolkit.theme import THEMES

T = TypeVar("T")

_WAYS_TO_QUIT = (Signal.QUIT, Key("esc"), Key("ctrl+q"))
_UNSEEN_WAIT = 0.25  # seconds; to show a shorter wait would only be a flicker


def wait_for_opponent(
    job: Job[T], name: str, controller: GameController, window: Window
) -> T | None:
    """Say that a program is starting, and return the job's result, or None if the player quits."""
    headline = controller.translate("starting.program", program=quoted(name, 60))
    while not job.done:
        if _wait_a_frame(window, controller, headline, controller.translate("starting.advice")):
            return None
    return job.result()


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
