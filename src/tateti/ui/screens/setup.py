"""The first screen: who plays, under which rules, and with which symbols."""

from functools import partial

from tateti.play.game import TWO_PLAYERS
from tateti.play.settings import CHOICES
from tateti.position import Position
from tateti.ui.screen import Screen, Stage
from tateti.ui.screens.scoreboard import seat_name
from tateti.ui.screens.symbol_picker import SymbolPicker
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import HEADING, Rect
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Action, Control, button, paint_face, segments

_ROWS = {
    name: Rect(124, y, 492, 34)
    for name, y in {"mode": 64, "level": 106, "rules": 148, "first": 210}.items()
}


class SetupScreen(Screen):
    default_focus = "play"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._picker = SymbolPicker(stage)

    def resume(self) -> None:
        self.focus = self.default_focus

    def show_game(self) -> None:
        from tateti.ui.screens.game import GameScreen  # the first frame need not wait for it

        self.stage.open(GameScreen(self.stage))

    def explore(
        self, position: Position | None = None, method: str = "minimax", horizon: int | None = None
    ) -> None:
        from tateti.learn.exploration import TEACHING_POSITION
        from tateti.ui.screens.explorer import open_explorer

        position = position or Position(TEACHING_POSITION, rules=self.match.settings.rules)
        open_explorer(self.stage, position, method)

    def _play(self) -> None:
        self.match.begin()
        self.show_game()

    def shortcuts(self) -> dict[str, Action]:
        return {"n": self._play}

    def intercept(self, event: Event) -> bool:
        return self._picker.intercept(event)

    @property
    def takes_text(self) -> bool:
        return self._picker.is_typing

    def controls(self) -> list[Control]:
        words = self.words
        explore = words("explorer.title")
        controls = [control for name in _ROWS for control in self._choices(name)]
        controls += self._picker.controls()
        controls.append(button("explore", Rect(24, 420, 184, 44), explore, self.explore, key="e"))
        if self.match.can_continue:
            label = words("button.continue")
            controls.append(
                button("continue", Rect(276, 420, 140, 44), label, self.show_game, size=16)
            )
        play = button(
            "play",
            Rect(428, 420, 188, 44),
            words("button.play"),
            self._play,
            key_label=words("key.enter") if self.focus == "play" else "N",
            strong=True,
            size=18,
        )
        return [*controls, play]

    def _choices(self, name: str) -> list[Control]:
        labels = {value: self._label(name, value) for value in CHOICES[name]}
        chosen = getattr(self.match.settings, name)
        choose = partial(self._choose, name) if self._applies(name) else None
        return segments(name, _ROWS[name], labels, chosen, choose)

    def _label(self, name: str, value: str) -> str:
        if value in ("1", "2"):
            return seat_name(self.words, self.match.settings.mode, "XO"[int(value) - 1])
        return self.words(f"{name}.{value}")

    def _applies(self, name: str) -> bool:
        return name != "level" or self.match.settings.mode != TWO_PLAYERS

    def _choose(self, name: str, value: str) -> None:
        self.match.preferences.change(**{name: value})

    def draw(self, painter: Painter) -> None:
        painter.label("Tateti", HEADING, 32, bold=True)
        for name, row in _ROWS.items():
            painter.note(self.words(f"setup.{name}"), row._replace(x=24, w=94), 15)
            paint_face(painter, row, hovered=False, strong=False, enabled=self._applies(name))
        painter.note(self.words(f"rules_line.{self.match.settings.rules}"), Rect(128, 185, 488, 20))
        self._picker.draw(painter)
