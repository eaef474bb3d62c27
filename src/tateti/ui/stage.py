"""What the screens share: the match, the clock, the page, and which of them is showing."""

from typing import TYPE_CHECKING, NamedTuple

from tateti.errors import ExplainedError, InvalidPositionError
from tateti.play.match import Match
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.ui.toolkit.layout import FIRST_SIZE, layout
from tateti.ui.toolkit.ports import Desktop
from tateti.ui.toolkit.tasks import NEVER, Workers
from tateti.ui.toolkit.widgets import Action

if TYPE_CHECKING:
    from tateti.ui.screen import Popup, Screen

_READING_SPEED = 25  # characters a second


class Notice(NamedTuple):
    text: str
    until: float = NEVER  # a click or a key also dismisses it


class Stage:
    """Screens are imported as they are first opened, so that the window need not wait for them."""

    def __init__(self, match: Match, desktop: Desktop, background: Workers) -> None:
        self.match = match
        self.desktop = desktop
        self.background = background
        self.now = 0.0
        self.layout = layout(*FIRST_SIZE)
        self.using_keys = False  # from a key until the next click
        self.screens: list[Screen] = []  # the last is showing; Esc returns to the one before
        self.popup: Popup | None = None  # over it, taking all the input
        self.notices: list[Notice] = []

    def open(self, screen: "Screen") -> None:
        self.close_popup()
        self.screens.append(screen)
        screen.resume()

    def back(self) -> None:
        self._leave()
        self.screens[-1].resume()

    def replace(self, screen: "Screen") -> None:
        """Open it in the place of the one that is showing."""
        self._leave()
        self.open(screen)

    def show_game(self) -> None:
        """The match's current game, with only the set-up behind it."""
        from tateti.ui.screens.game.screen import GameScreen

        while len(self.screens) > 1:
            self._leave()
        self.open(GameScreen(self))

    def _leave(self) -> None:
        self.close_popup()
        self.screens.pop().leave()

    def pop_up(self, popup: "Popup") -> None:
        self.close_popup()
        self.popup = popup

    def close_popup(self) -> None:
        if self.popup:
            self.popup.leave()
        self.popup = None

    def ask(self, question: str, yes_label: str, yes: Action) -> None:
        from tateti.ui.screens.question import Question

        self.pop_up(Question(self, question, yes_label, yes))

    def flash(self, text: str) -> None:
        """A notice that goes by itself."""
        lasting = [notice for notice in self.notices if notice.until == NEVER]
        self.notices = [Notice(text, self.now + 1.5 + len(text) / _READING_SPEED), *lasting]

    def complain(self, error: ExplainedError) -> None:
        self.flash(error.explain(self.match.words))

    def play_sound(self, name: str) -> None:
        if not self.match.settings.mute:
            self.desktop.play_sound(name)

    def copy_position(self) -> None:
        if position := self.screens[-1].position:
            self.desktop.copy(str(position))
            self.flash(self.match.words("notice.copied", position=position))

    def read_position(self, text: str) -> Position | None:
        """From pasted text. If it is no position, a notice says why."""
        words, shown = self.match.words, self.screens[-1].position
        if not text.strip():
            self.flash(words("notice.nothing_to_paste"))
            return None
        refusals = []
        for rules in _rules_to_try(shown.rules if shown else self.match.settings.rules):
            try:
                return Position(text, rules=rules)
            except InvalidPositionError as error:
                refusals.append(error)
        self.flash(words("notice.not_pasted", reason=refusals[0].explain(words)))
        return None


def _rules_to_try(first: str) -> list[str]:
    """Then any rule set that a text itself can point to, by its board's size or its last field."""
    size = len(RULE_SETS[first].cells)
    others = (name for name, r in RULE_SETS.items() if len(r.cells) != size or r.last_field)
    return [first, *others]
