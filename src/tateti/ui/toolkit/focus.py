"""Where Tab and the arrow keys move the focus."""

from tateti.ui.toolkit.widgets import Control

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def moved_focus(controls: list[Control], focus: str, key: str) -> str:
    usable = [control for control in controls if control.action or control.name == focus]
    current = next((control for control in usable if control.name == focus), None)
    if current is None:
        return usable[0].name
    if key not in DIRECTIONS:
        usable = [control for control in usable if control.tab_stop or control is current]
        step = 1 if key == "tab" else -1
        return usable[(usable.index(current) + step) % len(usable)].name

    dx, dy = DIRECTIONS[key]
    here = current.rect

    def distance(control: Control) -> tuple[float, float] | None:
        there = control.rect
        gap_x = max(there.x - here.right, here.x - there.right)
        gap_y = max(there.y - here.bottom, here.y - there.bottom)
        off_x, off_y = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        # Sideways it keeps to its row; up and down it may also drift across.
        if ahead < -1 or off_x * dx + off_y * dy <= 0 or (dx and aside >= 0):
            return None
        return round(ahead + 2 * max(aside, 0)), abs(off_y if dx else off_x)

    reachable = {far: control.name for control in reversed(usable) if (far := distance(control))}
    return reachable[min(reachable)] if reachable else focus
