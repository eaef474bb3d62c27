"""The first screen: under which rules, who plays, and with which symbols.

The set-up's card for each player: a symbol, a name or a level, and one row of choices.
"""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from tateti.errors import SymbolError
from tateti.game.controller import GameController
from tateti.game.game import COMPUTER, MODES, MOST_WINS, TWO_PLAYERS, WATCH
from tateti.game.settings import CHOICES
from tateti.game.symbols import LONGEST_NAME, clean_name
from tateti.learn.exploration import first_example
from tateti.learn.phrases import level_name
from tateti.players.levels import LEVELS
from tateti.rules import RULE_SETS
from tateti.text.language import load_language
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.pictograms import draw_level_bars, rule_tiles
from tateti.ui.screens.symbol_picker import SymbolPicker
from tateti.ui.toolkit.choosers import paint_track, segments, stepper
from tateti.ui.toolkit.events import Dropped, Event
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, Field, button, text_field

# ---- The first screen: under which rules, who plays, and with which symbols.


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

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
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
        game = self.controller.current
        if not (game and game.series.first_to and self.controller.can_continue):
            return ""
        first, second = game.series.wins
        return self.translate("setup.match_under_way", first=first, second=second)

    def _explore(self) -> None:
        self.stack.open("explorer", first_example(self.controller.settings.rules))

    def _play(self) -> None:
        self.controller.start_game()
        self.stack.show_game()

    def intercept(self, event: Event) -> bool:
        if not isinstance(event, Dropped):
            return False
        under = (
            player for player, card in self._places.cards.items() if card.contains(event.point)
        )
        only_person = "X" if self.controller.settings.mode == COMPUTER else None
        if player := next(under, only_person):
            self._cards.pick_symbol(player, Path(event.path))
        else:
            self.stack.show_notice(self.translate("notice.drop_on_card"))
        return True

    @property
    def _places(self) -> _Places:
        area = self.area
        if self.layout.tall:
            rules, line, mode, _, first, _, second, _, extras, _, start = area.stretched_rows(
                (84, 310), (40, 60), (36, 46), (8, 14), (112, 140), (8, 12), (112, 140),
                (10, 30), (38, 44), (8, 10), (46, 60),
            )  # fmt: skip
        else:
            rules, line, mode, _, cards, _, buttons = area.stretched_rows(
                (88, 205), (30, 64), (34, 48), (8, 18), (116, 164), (12, 50), (44, 62)
            )
            first, second = cards.columns(2, GAP + 2)
            extras, start = buttons.columns(2, GAP + 2)
        return _Places(rules, line, mode, {"X": first, "O": second}, extras, start)

    def controls(self) -> list[Control]:
        translate, settings, places = self.translate, self.controller.settings, self._places
        change = self.controller.preferences.change
        modes = {mode: translate(f"setup_mode.{mode}") for mode in MODES}
        return [
            *rule_tiles(translate, places.rules, settings.rules, lambda rules: change(rules=rules)),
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
        return self.controller.offers_match and self.controller.settings.mode != TWO_PLAYERS

    def _extras(self, rect: Rect) -> list[Control]:
        explore, length = rect.weighted_columns([4, 5], GAP)
        if self.layout.tall and not self._has_odd_match:
            explore = rect
        return [
            button(
                "explore", explore, self.translate("setup.explore"), self._explore, key="e", size=14
            ),
            *(match_length(self.controller, length) if self._has_odd_match else []),
        ]

    def _start_buttons(self, rect: Rect) -> list[Control]:
        """The main one is the last."""
        translate, show = self.translate, self.stack.show_game
        play = partial(button, "play", label=translate("setup.play"), action=self._play, key="n")
        resume = partial(button, "continue", label=translate("setup.continue"), action=show)
        if not self.controller.can_continue:
            return [play(rect, icon="play", strong=True, size=19)]
        lesser, main = (play, resume) if self._standing else (resume, play)
        left, right = rect.weighted_columns([4, 5], GAP)
        return [lesser(left), main(right, icon="play", strong=True, size=19)]

    def _language_button(self) -> Control:
        """In sight, for someone who cannot read the language that it opened in."""
        system = load_language(None).code
        spanish = system if system.startswith("es") else "es"
        other = spanish if self.translate.code == "en" else "en"
        name = load_language(other.partition("-")[0])("language.name")
        change = partial(self.controller.preferences.change, lang=other)
        return button("language", self.slot, name, change, size=14)

    def draw(self, painter: Painter) -> None:
        places, line = self._places, self.translate(f"rules_line.{self.controller.settings.rules}")
        muted = painter.theme.muted
        painter.paragraph(line, places.rule_line, 14, colour=muted, align=CENTRE)
        paint_track(painter, places.mode)
        for player, card in places.cards.items():
            self._cards.draw(painter, player, card)


# ---- The set-up's card for each player: a symbol, a name or a level, and one row of choice


_PADDING = 11
_LABEL = 50  # the width of the word before "who starts"


class PlayerCards:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._stack, self._controller = screen.stack, screen.controller
        self._typed = {"X": "", "O": ""}  # a name, with any space that its next word will follow

    def pick_symbol(self, player: str, dropped: Path | None = None) -> None:
        self._stack.pop_up(SymbolPicker(self._stack, player, dropped))

    def _is_person(self, player: str) -> bool:
        mode = self._controller.settings.mode
        return mode == TWO_PLAYERS or (player == "X" and mode != WATCH)

    @property
    def _has_level(self) -> bool:
        return not self._is_person("X") or not (self._is_person("O") or self._controller.bot)

    def controls(self, player: str, card: Rect) -> list[Control]:
        tile, beside, row = _parts(card)
        controls = [self._symbol_tile(player, tile)]
        if self._is_person(player):
            controls.append(self._name_field(player, rect_around(beside.centre, beside.w, 36)))
        if player == "X":
            return controls + self._who_starts(row.without_left(_LABEL))
        if self._is_person(player):
            return controls + match_length(self._controller, row)
        return controls + (self._levels(row) if self._has_level else [])

    def _symbol_tile(self, player: str, tile: Rect) -> Control:
        def paint(painter: Painter, hovered: bool) -> None:
            theme = painter.theme
            painter.card(tile, theme.tint(player), theme.player(player) if hovered else None)
            painter.piece(player, painter.piece_rect(player, tile))
            badge = rect_around((tile.right - 4, tile.bottom - 4), 18)
            painter.disc(badge.centre, badge.w + 4, theme.card)
            painter.disc(badge.centre, badge.w, theme.ink)
            painter.icon("expand", badge.inset(1), theme.card)

        tip = self._controller.translate("setup.symbol")
        return Control(f"symbol:{player}", tile, paint, partial(self.pick_symbol, player), tip=tip)

    def _name_field(self, player: str, rect: Rect) -> Control:
        controller, typed = self._controller, self._typed[player]
        name = controller.settings.names["XO".index(player)]
        field = Field(typed if clean_name(typed) == name else name, partial(self._rename, player))
        two = controller.settings.mode == TWO_PLAYERS
        placeholder = controller.translate("setup.name" if two else "setup.your_name")
        return text_field(f"name:{player}", rect, field, placeholder, self._screen.focus)

    def _rename(self, player: str, text: str) -> None:
        try:
            if len(" ".join(text.split())) > LONGEST_NAME:  # the field has dropped keys: no quoting
                raise SymbolError.because("setup.long_name", most=LONGEST_NAME)
            name = clean_name(text)
            if not all(map(self._stack.desktop.can_draw, name.replace(" ", ""))):
                raise SymbolError.because("symbol_error.no_glyph")
        except SymbolError as error:
            self._stack.show_error(error)
            return
        self._typed[player] = name + " " * (bool(name) and text.endswith(" "))
        self._controller.preferences.choose_name(player, name)

    def _who_starts(self, row: Rect) -> list[Control]:
        controller = self._controller
        labels = {value: controller.translate(f"setup_first.{value}") for value in CHOICES["first"]}
        change = controller.preferences.change
        return segments(
            "first", row, labels, controller.settings.first, lambda v: change(first=v), 13
        )

    def _levels(self, row: Rect) -> list[Control]:
        settings, change = self._controller.settings, self._controller.preferences.change
        labels = {
            level: level_name(self._controller.translate, settings.rules, level) for level in LEVELS
        }
        return segments(
            "level",
            row,
            labels,
            settings.level,
            lambda v: change(level=v),
            13,
            sign=draw_level_bars,
        )

    def draw(self, painter: Painter, player: str, card: Rect) -> None:
        _, beside, row = _parts(card)
        painter.card(card, radius=12)
        if player == "X":
            painter.note(self._controller.translate("setup.plays"), row.left_part(_LABEL - 4))
            paint_track(painter, row.without_left(_LABEL))
        elif self._has_level:
            paint_track(painter, row)
        if not self._is_person(player):
            self._draw_computer(painter, player, rect_around(beside.centre, beside.w, 58))

    def _draw_computer(self, painter: Painter, player: str, rect: Rect) -> None:
        translate, title = self._controller.translate, rect.top_part(24)
        if player == "O" and (bot := self._controller.bot):
            painter.label(bot.name, title, 17, bold=True)
            line = translate("setup.guest")
        else:
            painter.label(translate("player.computer"), title.without_right(30), 17, bold=True)
            bars, colour = title.right_part(25).inset(0, 4), painter.theme.player(player)
            draw_level_bars(painter, self._controller.settings.level, bars, colour)
            line = self._level_line()
        painter.paragraph(line, rect.without_top(24), 13, colour=painter.theme.muted, top=True)

    def _level_line(self) -> str:
        settings = self._controller.settings
        if settings.level == LEVELS[-1]:
            section = "watched_line" if settings.mode == WATCH else "top_line"
            return self._controller.translate(f"{section}.{settings.rules}")
        rules = RULE_SETS[settings.rules]
        kind = "estimating" if not rules.solved else "avoiding" if rules.line_loses else "lining"
        return self._controller.translate(f"level_line.{kind}_{settings.level}")


def match_length(controller: GameController, rect: Rect) -> list[Control]:
    translate, wins = controller.translate, controller.settings.first_to
    label = translate("setup.first_to", wins=wins) if wins else translate("setup.no_match")
    tips = translate("setup.shorter"), translate("setup.longer")
    change = controller.preferences.change
    row, span = rect_around(rect.centre, rect.w, min(rect.h, 34)), range(MOST_WINS + 1)
    return stepper("match", row, label, tips, wins, span, lambda n: change(first_to=n), bool(wins))


def _parts(card: Rect) -> tuple[Rect, Rect, Rect]:
    """The symbol's tile, the room beside it, and the row under both."""
    inside = card.inset(_PADDING)
    row = inside.bottom_part(min(42, max(37, inside.h * 0.34)))
    upper = inside.without_bottom(row.h + _PADDING)
    return upper.left_part(upper.h), upper.without_left(upper.h + 14), row
