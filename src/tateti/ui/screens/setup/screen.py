"""The first screen: under which rules, who plays, and with which symbols."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from tateti.play.game import COMPUTER, MODES, TWO_PLAYERS
from tateti.position import Position
from tateti.text.language import load_language
from tateti.ui.screen import Screen, Stage
from tateti.ui.screens.setup.player_cards import PlayerCards, match_length
from tateti.ui.screens.setup.rule_tiles import rule_tiles
from tateti.ui.toolkit.events import Dropped, Event
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.segments import paint_track, segments
from tateti.ui.toolkit.widgets import Control, button

_MODE_ICONS = dict(zip(MODES, ("robot", "people", "eye"), strict=True))


class _Places(NamedTuple):
    rules: Rect
    rule_line: Rect
    mode: Rect
    cards: dict[str, Rect]
    extras: Rect  # for the lesser buttons
    start: Rect  # for Continue and Play


class SetupScreen(Screen):
    default_focus = "play"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._cards = PlayerCards(self)

    @property
    def headline(self) -> str:
        return "Tateti"

    @property
    def subtitle(self) -> str:
        return self._standing

    @property
    def slot_width(self) -> float:
        return 80

    def resume(self) -> None:
        self.focus = self.default_focus = "continue" if self._standing else "play"

    @property
    def _standing(self) -> str:
        """Of a match that Play would end."""
        game = self.match.current
        if not (game and game.series.first_to and self.match.can_continue):
            return ""
        first, second = game.series.wins
        return self.words("setup.match_under_way", first=first, second=second)

    def explore(
        self, position: Position | None = None, method: str = "minimax", horizon: int | None = None
    ) -> None:
        from tateti.learn.exploration import first_example
        from tateti.ui.screens.explorer.screen import open_explorer

        position = position or first_example(self.match.settings.rules)
        open_explorer(self.stage, position, method, horizon)

    def _play(self) -> None:
        self.match.begin()
        self.stage.show_game()

    def intercept(self, event: Event) -> bool:
        if not isinstance(event, Dropped):
            return False
        under = (player for player, card in self._places.cards.items() if card.holds(event.point))
        only_person = "X" if self.match.settings.mode == COMPUTER else None
        if player := next(under, only_person):
            self._cards.pick_symbol(player, Path(event.path))
        else:
            self.stage.flash(self.words("notice.drop_on_card"))
        return True

    @property
    def _places(self) -> _Places:
        area = self.area
        if self.layout.tall:
            rules, line, mode, _, first, _, second, _, extras, _, start = area.stack(
                (84, 310), (40, 60), (36, 46), (8, 14), (112, 140), (8, 12), (112, 140),
                (10, 30), (38, 44), (8, 10), (46, 60),
            )  # fmt: skip
        else:
            rules, line, mode, _, cards, _, buttons = area.stack(
                (88, 205), (30, 64), (34, 48), (8, 18), (116, 164), (12, 50), (44, 62)
            )
            first, second = cards.columns(2, GAP + 2)
            extras, start = buttons.columns(2, GAP + 2)
        return _Places(rules, line, mode, {"X": first, "O": second}, extras, start)

    def controls(self) -> list[Control]:
        words, settings, places = self.words, self.match.settings, self._places
        change = self.match.preferences.change
        modes = {mode: words(f"setup_mode.{mode}") for mode in MODES}
        return [
            *rule_tiles(words, places.rules, settings.rules, lambda rules: change(rules=rules)),
            *segments(
                "mode",
                places.mode,
                modes,
                settings.mode,
                lambda mode: change(mode=mode),
                icons=_MODE_ICONS,
            ),
            *(
                c
                for player, card in places.cards.items()
                for c in self._cards.controls(player, card)
            ),
            *self._extras(places.extras),
            *self._start_buttons(places.start),
            self._language_button(),
        ]

    @property
    def _has_odd_match(self) -> bool:
        """One that the options asked for, where no second friend's card holds its length."""
        return self.match.offers_match and self.match.settings.mode != TWO_PLAYERS

    def _extras(self, rect: Rect) -> list[Control]:
        explore, length = rect.shares([4, 5], GAP)
        if self.layout.tall and not self._has_odd_match:
            explore = rect
        return [
            button("explore", explore, self.words("setup.explore"), self.explore, key="e", size=14),
            *(match_length(self.match, length) if self._has_odd_match else []),
        ]

    def _start_buttons(self, rect: Rect) -> list[Control]:
        """The main one is the last."""
        words, show = self.words, self.stage.show_game
        play = partial(button, "play", label=words("setup.play"), action=self._play, key="n")
        resume = partial(button, "continue", label=words("setup.continue"), action=show)
        if not self.match.can_continue:
            return [play(rect, icon="play", strong=True, size=19)]
        lesser, main = (play, resume) if self._standing else (resume, play)
        left, right = rect.shares([4, 5], GAP)
        return [lesser(left), main(right, icon="play", strong=True, size=19)]

    def _language_button(self) -> Control:
        """In sight, for someone who cannot read the language that it opened in."""
        system = load_language(None).code
        spanish = system if system.startswith("es") else "es"
        other = spanish if self.words.code == "en" else "en"
        name = load_language(other.partition("-")[0])("language.name")
        change = partial(self.match.preferences.change, lang=other)
        return button("language", self.slot, name, change, size=14)

    def draw(self, painter: Painter) -> None:
        places, line = self._places, self.words(f"rules_line.{self.match.settings.rules}")
        muted = painter.theme.muted
        painter.paragraph(line, places.rule_line, 14, colour=muted, align=CENTRE)
        paint_track(painter, places.mode)
        for player, card in places.cards.items():
            self._cards.draw(painter, player, card)
