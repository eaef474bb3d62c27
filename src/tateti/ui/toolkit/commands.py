"""Commands: the things that a screen can be asked to do, by a key, a button or the menu.

Each screen lists its commands in one table. The keys, the menu and the help's page of keys are all
made from that table, so they cannot disagree.
"""

from typing import NamedTuple

from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.widgets import Action, Control, button


class Command(NamedTuple):
    """One thing that a screen can do. If two have the same key, the first in the table gets it."""

    name: str  # also the name of its button and of its line in the menu
    label: str
    action: Action | None  # None disables it
    keys: str = ""  # with spaces between, as in "u ctrl+z"
    in_menu: bool = False
    checked: bool | None = None  # for a switch, whether it is on
    icon: str = ""  # for its button

    @property
    def main_key(self) -> str:
        """The key that the menu and the tooltip show, which is the first. It may be empty."""
        return self.keys.partition(" ")[0]

    def button(
        self,
        rect: Rect,
        label: str | None = None,
        *,
        icon: str = "",
        strong: bool = False,
        size: float = 15,
    ) -> Control:
        """Return a button for the command. `label` is a shorter text, or "" for the icon alone.

        The tooltip has the command's whole label and its key. A switch that is on is filled.
        """
        text = self.label if label is None else label
        icon, is_filled = icon or self.icon, strong or bool(self.checked)
        control = button(self.name, rect, text, self.action, icon=icon, strong=is_filled, size=size)
        needs_tip = self.keys or text != self.label
        return control._replace(key=self.main_key, tip=self.label if needs_tip else "")
