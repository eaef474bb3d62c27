"""Controls that choose a number within a range."""

from collections.abc import Callable
from functools import partial

from tateti.text.language import Language
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, button


def stepper(
    name: str,
    rect: Rect,
    label: str,
    tips: tuple[str, str],
    value: int,
    span: range,
    go_to: Callable[[int], object],
    bold: bool = False,
) -> list[Control]:
    """A label between a minus and a plus."""

    def end(icon: str, area: Rect, target: int, tip: str) -> Control:
        action = partial(go_to, target) if target in span else None
        return button(f"{name}:{icon}", area, "", action, icon=icon, tip=tip)

    def paint(painter: Painter, hovered: bool) -> None:
        painter.label(label, middle, 14, bold=bold, align=CENTRE)

    middle = rect.inset(rect.h + 2, 0)
    return [
        Control(name, middle, paint, None),
        end("minus", rect.left(rect.h), value - 1, tips[0]),
        end("plus", rect.right_part(rect.h), value + 1, tips[1]),
    ]


def step_buttons(
    words: Language, rect: Rect, number: int, last: int, go_to: Callable[[int], object]
) -> list[Control]:
    """First, previous, next and last, each named after its key."""
    targets = {"home": 0, "left": number - 1, "right": number + 1, "end": last}
    return [
        button(
            key,
            area,
            "",
            partial(go_to, target) if 0 <= target <= last and target != number else None,
            key=key,
            icon=key,
            tip=words(f"tip.{key}"),
        )
        for (key, target), area in zip(targets.items(), rect.columns(4, 4), strict=True)
    ]


def slider(name: str, rect: Rect, value: int, last: int, go_to: Callable[[int], object]) -> Control:
    track = around(rect.centre, rect.w - 20, 4)

    def paint(painter: Painter, hovered: bool) -> None:
        done = track._replace(w=track.w * value / max(1, last))
        knob = around((done.right, rect.centre[1]), 18 if hovered else 14)
        painter.canvas.box(track, 2, painter.theme.lines)
        painter.canvas.box(done, 2, painter.theme.ink)
        painter.canvas.box(knob, knob.w / 2, painter.theme.ink)

    def drag(pointer: Pointer) -> None:
        go_to(round(last * min(1, max(0, (pointer.point[0] - track.x) / track.w))))

    def leap() -> None:
        go_to(0 if value == last else min(last, value + 1 + last // 10))

    return Control(name, rect, paint, leap, drag=drag)
