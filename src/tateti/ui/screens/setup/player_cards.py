"""The set-up's card for each player: a symbol, a name or a level, and one row of choices."""

from functools import partial
from pathlib import Path

from tateti.errors import SymbolError
from tateti.learn.phrases import level_name
from tateti.play.game import TWO_PLAYERS, WATCH
from tateti.play.match import Match
from tateti.play.series import MOST_WINS
from tateti.play.settings import CHOICES
from tateti.play.symbols import LONGEST_NAME, clean_name
from tateti.players.levels import LEVELS
from tateti.rules import RULE_SETS
from tateti.ui.screen import Screen
from tateti.ui.screens.level_bars import draw_level_bars
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.segments import paint_track, segments
from tateti.ui.toolkit.steppers import stepper
from tateti.ui.toolkit.text_field import text_field
from tateti.ui.toolkit.widgets import Control, Field

_PADDING = 11
_LABEL = 50  # the width of the word before "who starts"


class PlayerCards:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._stage, self._match = screen.stage, screen.match
        self._typed = {"X": "", "O": ""}  # a name, with any space that its next word will follow

    def pick_symbol(self, player: str, dropped: Path | None = None) -> None:
        from tateti.ui.screens.setup.symbol_picker import SymbolPicker

        self._stage.pop_up(SymbolPicker(self._stage, player, dropped))

    def _is_person(self, player: str) -> bool:
        mode = self._match.settings.mode
        return mode == TWO_PLAYERS or (player == "X" and mode != WATCH)

    @property
    def _has_level(self) -> bool:
        return not self._is_person("X") or not (self._is_person("O") or self._match.guest)

    def controls(self, player: str, card: Rect) -> list[Control]:
        tile, beside, row = _parts(card)
        controls = [self._symbol_tile(player, tile)]
        if self._is_person(player):
            controls.append(self._name_field(player, around(beside.centre, beside.w, 36)))
        if player == "X":
            return controls + self._who_starts(row.after(_LABEL))
        if self._is_person(player):
            return controls + match_length(self._match, row)
        return controls + (self._levels(row) if self._has_level else [])

    def _symbol_tile(self, player: str, tile: Rect) -> Control:
        def paint(painter: Painter, hovered: bool) -> None:
            theme = painter.theme
            painter.card(tile, theme.tint(player), theme.player(player) if hovered else None)
            painter.piece(player, painter.piece_rect(player, tile))
            badge = around((tile.right - 4, tile.bottom - 4), 18)
            painter.disc(badge.centre, badge.w + 4, theme.card)
            painter.disc(badge.centre, badge.w, theme.ink)
            painter.icon("expand", badge.inset(1), theme.card)

        tip = self._match.words("setup.symbol")
        return Control(f"symbol:{player}", tile, paint, partial(self.pick_symbol, player), tip=tip)

    def _name_field(self, player: str, rect: Rect) -> Control:
        match, typed = self._match, self._typed[player]
        name = match.settings.names["XO".index(player)]
        field = Field(typed if clean_name(typed) == name else name, partial(self._rename, player))
        two = match.settings.mode == TWO_PLAYERS
        placeholder = match.words("setup.name" if two else "setup.your_name")
        return text_field(f"name:{player}", rect, field, placeholder, self._screen.focus)

    def _rename(self, player: str, text: str) -> None:
        try:
            if len(" ".join(text.split())) > LONGEST_NAME:  # the field has dropped keys: no quoting
                raise SymbolError.because("setup.long_name", most=LONGEST_NAME)
            name = clean_name(text)
            if not all(map(self._stage.desktop.can_draw, name.replace(" ", ""))):
                raise SymbolError.because("symbol_error.no_glyph")
        except SymbolError as error:
            self._stage.complain(error)
            return
        self._typed[player] = name + " " * (bool(name) and text.endswith(" "))
        self._match.preferences.choose_name(player, name)

    def _who_starts(self, row: Rect) -> list[Control]:
        match = self._match
        labels = {value: match.words(f"setup_first.{value}") for value in CHOICES["first"]}
        change = match.preferences.change
        return segments("first", row, labels, match.settings.first, lambda v: change(first=v), 13)

    def _levels(self, row: Rect) -> list[Control]:
        settings, change = self._match.settings, self._match.preferences.change
        labels = {level: level_name(self._match.words, settings.rules, level) for level in LEVELS}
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
            painter.note(self._match.words("setup.plays"), row.left(_LABEL - 4))
            paint_track(painter, row.after(_LABEL))
        elif self._has_level:
            paint_track(painter, row)
        if not self._is_person(player):
            self._draw_computer(painter, player, around(beside.centre, beside.w, 58))

    def _draw_computer(self, painter: Painter, player: str, rect: Rect) -> None:
        words, title = self._match.words, rect.top(24)
        if player == "O" and (guest := self._match.guest):
            painter.label(guest.name, title, 17, bold=True)
            line = words("setup.guest")
        else:
            painter.label(words("player.computer"), title.before(30), 17, bold=True)
            bars, colour = title.right_part(25).inset(0, 4), painter.theme.player(player)
            draw_level_bars(painter, self._match.settings.level, bars, colour)
            line = self._level_line()
        painter.paragraph(line, rect.below(24), 13, colour=painter.theme.muted, top=True)

    def _level_line(self) -> str:
        settings = self._match.settings
        if settings.level == LEVELS[-1]:
            section = "watched_line" if settings.mode == WATCH else "top_line"
            return self._match.words(f"{section}.{settings.rules}")
        rules = RULE_SETS[settings.rules]
        kind = "estimating" if not rules.solved else "avoiding" if rules.line_loses else "lining"
        return self._match.words(f"level_line.{kind}_{settings.level}")


def match_length(match: Match, rect: Rect) -> list[Control]:
    words, wins = match.words, match.settings.first_to
    label = words("setup.first_to", wins=wins) if wins else words("setup.no_match")
    tips = words("setup.shorter"), words("setup.longer")
    change = match.preferences.change
    row, span = around(rect.centre, rect.w, min(rect.h, 34)), range(MOST_WINS + 1)
    return stepper("match", row, label, tips, wins, span, lambda n: change(first_to=n), bool(wins))


def _parts(card: Rect) -> tuple[Rect, Rect, Rect]:
    """The symbol's tile, the room beside it, and the row under both."""
    inside = card.inset(_PADDING)
    row = inside.bottom_part(min(42, max(37, inside.h * 0.34)))
    upper = inside.above(row.h + _PADDING)
    return upper.left(upper.h), upper.after(upper.h + 14), row
