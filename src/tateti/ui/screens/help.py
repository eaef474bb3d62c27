"""The rules and the keys."""

from tateti.rules import RULES
from tateti.ui.screen import Screen
from tateti.ui.toolkit.events import CONTROL
from tateti.ui.toolkit.geometry import Rect, side_panel
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, button

_RULES = Rect(24, 60, 250, 360)
_KEYS = Rect(284, 60, 332, 360)


class HelpScreen(Screen):
    default_focus = "back"

    def controls(self) -> list[Control]:
        label, toggle = self.words("button.full_screen"), self.stage.desktop.toggle_full_screen
        return [
            button("full_screen", Rect(24, 430, 188, 34), label, toggle, key="f11"),
            self.back_button(side_panel(430)),
        ]

    def draw(self, painter: Painter) -> None:
        words = self.words
        painter.heading(words("help.title"))

        painter.card(_RULES)
        area = _RULES.inset(14, 10)
        for rules in RULES:
            painter.label(words(f"rules.{rules}"), area._replace(h=24), 16, bold=True)
            text, muted = words(f"help.{rules}"), painter.theme.muted
            area = painter.paragraph(text, area.below(24), 14, colour=muted, top=True).below(12)

        keys = {
            "cell": "1 – 9",
            "focus": "← ↑ → ↓  Tab",
            "act": f"{words('key.enter')}, {words('key.space')}",
            "new": "N",
            "back": "Esc",
            "undo": f"U, {CONTROL}+Z",
            "redo": f"R, {CONTROL}+Y",
            "hint": "H",
            "values": "V",
            "explore": "E",
            "step": f"← →  {words('key.home')}  {words('key.end')}",
            "node": "↓ ↑",
            "mute": "M",
            "copy": f"{CONTROL}+C",
            "quit": f"{CONTROL}+Q",
        }
        painter.card(_KEYS)
        for (meaning, key), row in zip(
            keys.items(), _KEYS.inset(14, 10).rows(len(keys)), strict=True
        ):
            painter.label(key, row._replace(w=102), 14, bold=True)
            painter.note(
                words(f"help_key.{meaning}"), row._replace(x=row.x + 108, w=row.w - 104), 14
            )
