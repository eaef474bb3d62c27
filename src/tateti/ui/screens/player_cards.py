"""The two players' cards on the set-up screen.

A card has a symbol, then a person's name or a line about the computer, and one row of choices. On
X's card that row chooses who starts. On O's it chooses the level, or the length of a match. In
Practice, X's card has only the person, and `practice_card.py` fills O's.
"""

import unicodedata
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tateti.errors import SymbolError
from tateti.game.controller import GameController
from tateti.game.game import MOST_WINS, TWO_PLAYERS, WATCH
from tateti.game.matched import MATCHED
from tateti.game.settings import CHOICES
from tateti.game.symbols import LONGEST_NAME, SymbolPair, clean_name
from tateti.learn.phrases import level_name
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import LEVELS, STEPS
from tateti.rules import RULE_SETS
from tateti.ui.screen import Screen
from tateti.ui.screens.people import PeoplePicker
from tateti.ui.screens.pictograms import draw_level_bars
from tateti.ui.screens.symbol_picker import SymbolPicker
from tateti.ui.toolkit.choosers import paint_track, segments, stepper
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, Field, button, text_field

PRACTICE = "practice"  # a mode of the set-up screen only: it starts no game, and is not saved

_VARIATION_SELECTORS = "\ufe0e\ufe0f"  # they ask for a sign as plain text, or as an emoji
_PADDING = 11
_LABEL = 50  # the width of the word "Plays", before the choice of who starts


class _Belongings(NamedTuple):
    """The settings that come with a name that has played before."""

    symbols: SymbolPair
    level: str


class PlayerCards:
    """Makes the controls of each card, and draws the rest of it."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._stack, self._controller = screen.stack, screen.controller
        self.practising = False
        # A saved name never ends in a space, but the field must keep one until the next word.
        self._typed = {"X": "", "O": ""}
        # Typing "Anabel" passes through "Ana", whose symbol and level must then go again. This
        # holds that name, what it brought, and what was there before.
        self._borrowed: tuple[str, _Belongings, _Belongings] | None = None

    @property
    def mode(self) -> str:
        """The mode that is chosen on the screen."""
        return PRACTICE if self.practising else self._controller.settings.mode

    def pick_symbol(self, player: str, dropped: Path | None = None) -> None:
        """Open the symbol picker for "X" or "O". It starts by loading `dropped`, if given."""
        self._stack.pop_up(SymbolPicker(self._stack, player, dropped))

    def _is_person(self, player: str) -> bool:
        return self.mode == TWO_PLAYERS or (player == "X" and self.mode != WATCH)

    @property
    def _has_level(self) -> bool:
        """Whether the computer takes either side, so that there is a level to choose."""
        return not self._is_person("X") or not (self._is_person("O") or self._controller.bot)

    def controls(self, player: str, card: Rect) -> list[Control]:
        """Return the controls on the card of "X" or "O"."""
        if self.practising and player == "O":
            return []
        tile, beside, row = _parts(card, has_row=not self.practising)
        controls = [self._symbol_tile(player, tile)]
        if self._is_person(player):
            controls += self._name_controls(player, rect_around(beside.centre, beside.w, 36))
        if self.practising:
            return controls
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

    def _name_controls(self, player: str, rect: Rect) -> list[Control]:
        """Return the name's field and, once a name has played, the button that offers the names."""
        if not self._known_names(player):
            return [self._name_field(player, rect)]
        tip, offer = self._controller.translate("people.who_plays"), partial(self._offer, player)
        return [
            self._name_field(player, rect.without_right(rect.h + 4)),
            button(f"people:{player}", rect.right_part(rect.h), "", offer, icon="people", tip=tip),
        ]

    def _known_names(self, player: str) -> list[str]:
        """Return the names that have played, the latest first, except the other player's."""
        settings = self._controller.settings
        rival = settings.names["OX".index(player)] if self.mode == TWO_PLAYERS else ""
        return [name for name in self._controller.preferences.people if name != rival]

    def _offer(self, player: str) -> None:
        translate, preferences = self._controller.translate, self._controller.preferences
        labels: dict[str | None, str] = {name: name for name in self._known_names(player)}
        labels[""] = translate("people.no_name")
        chosen = preferences.settings.names["XO".index(player)]

        def choose(name: str | None) -> None:
            preferences.choose_name(player, name or "")

        title = translate("people.who_plays")
        self._stack.pop_up(PeoplePicker(self._stack, title, labels, chosen, choose))

    def _name_field(self, player: str, rect: Rect) -> Control:
        controller, typed = self._controller, self._typed[player]
        name = controller.settings.names["XO".index(player)]
        field = Field(typed if clean_name(typed) == name else name, partial(self._rename, player))
        two_people = self.mode == TWO_PLAYERS
        placeholder = controller.translate("setup.name" if two_people else "setup.your_name")
        return text_field(f"name:{player}", rect, field, placeholder, self._screen.focus)

    def _rename(self, player: str, text: str) -> None:
        """Take as much of the field's new text as a name can hold, and say what was left out."""
        translate = self._controller.translate
        text = unicodedata.normalize("NFC", text)  # an accent may come apart from its letter
        writable = "".join(filter(self._can_be_written, text))
        whole_name = " ".join(writable.split())
        try:
            name = clean_name(whole_name[:LONGEST_NAME])
        except SymbolError as error:
            self._stack.show_error(error)
            return
        if len(whole_name) > LONGEST_NAME:
            self._stack.show_notice(translate("setup.long_name", most=LONGEST_NAME))
        elif writable != text:
            self._stack.show_notice(translate("setup.left_out"))
        self._typed[player] = f"{name} " if name and text.endswith(" ") else name
        self._take_typed_name(player, name)

    def _take_typed_name(self, player: str, name: str) -> None:
        preferences = self._controller.preferences
        if self._borrowed:
            owner, borrowed, before = self._borrowed
            is_owners_card = preferences.settings.names["XO".index(player)] == owner
            if is_owners_card and self._belongings == borrowed:
                preferences.change(**before._asdict())
        before = self._belongings
        preferences.choose_name(player, name)
        after = self._belongings
        self._borrowed = (name, after, before) if after != before else None

    @property
    def _belongings(self) -> _Belongings:
        settings = self._controller.settings
        return _Belongings(settings.symbols, settings.level)

    def _can_be_written(self, character: str) -> bool:
        """Say whether a character can stay in a name. The unseen parts of an emoji cannot."""
        if character.isspace():
            return True
        is_visible = character.isprintable() and character not in _VARIATION_SELECTORS
        return is_visible and self._stack.desktop.can_draw(character)

    def _who_starts(self, row: Rect) -> list[Control]:
        controller = self._controller
        labels = {value: controller.translate(f"setup_first.{value}") for value in CHOICES["first"]}
        change = controller.preferences.change
        return segments(
            "first", row, labels, controller.settings.first, lambda first: change(first=first), 13
        )

    def _levels(self, row: Rect) -> list[Control]:
        settings, change = self._controller.settings, self._controller.preferences.change
        labels = {
            level: level_name(self._controller.translate, settings.rules, level)
            for level in CHOICES["level"]
        }
        return segments(
            "level",
            row,
            labels,
            settings.level,
            lambda level: change(level=level),
            13,
            sign=draw_level_bars,
        )

    def draw(self, painter: Painter, player: str, card: Rect) -> None:
        """Draw what lies under the controls on the card of "X" or "O"."""
        _, beside, row = _parts(card, has_row=not self.practising)
        painter.card(card, radius=12)
        if self.practising:
            return
        if player == "X":
            painter.note(self._controller.translate("setup.plays"), row.left_part(_LABEL - 4))
            paint_track(painter, row.without_left(_LABEL))
        elif self._has_level:
            paint_track(painter, row)
        if not self._is_person(player):
            self._draw_computer(painter, player, rect_around(beside.centre, beside.w, 58))

    def _draw_computer(self, painter: Painter, player: str, rect: Rect) -> None:
        """Write who plays this side, the computer or an outside program, and a line on it."""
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
        """Return the sentence that describes the chosen level under the chosen rules."""
        settings = self._controller.settings
        if settings.level in (MATCHED, *STEPS):
            follows = settings.level == MATCHED and settings.mode != WATCH
            standing = self._controller.standing(settings.names[0], settings.rules)
            step = standing.step if settings.level == MATCHED else settings.level
            key = "level_line.matched" if follows else "level_line.step"
            return self._controller.translate(key, step=step, top=TOP_STEP)
        if settings.level == LEVELS[-1]:
            section = "watched_line" if settings.mode == WATCH else "top_line"
            return self._controller.translate(f"{section}.{settings.rules}")
        rules = RULE_SETS[settings.rules]
        if not rules.solved:
            kind = "estimating"
        elif rules.line_loses:
            kind = "avoiding"
        else:
            kind = "lining"
        return self._controller.translate(f"level_line.{kind}_{settings.level}")


def match_length(controller: GameController, rect: Rect) -> list[Control]:
    """Return the controls that set how many wins take a match. Zero means no match."""
    translate, wins = controller.translate, controller.settings.first_to
    label = translate("setup.first_to", wins=wins) if wins else translate("setup.no_match")
    tips = translate("setup.shorter"), translate("setup.longer")
    change = controller.preferences.change
    row, span = rect_around(rect.centre, rect.w, min(rect.h, 34)), range(MOST_WINS + 1)
    return stepper("match", row, label, tips, wins, span, lambda n: change(first_to=n), bool(wins))


def _parts(card: Rect, has_row: bool) -> tuple[Rect, Rect, Rect]:
    """Divide a card into the symbol's tile, the room beside it, and the row under both."""
    inside = card.inset(_PADDING)
    row = inside.bottom_part(min(42, max(37, inside.h * 0.34)))
    upper = inside.without_bottom(row.h + _PADDING)
    if not has_row:
        upper = rect_around(card.centre, upper.w, upper.h)
    return upper.left_part(upper.h), upper.without_left(upper.h + 14), row
