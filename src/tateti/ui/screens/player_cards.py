"""The two players' cards on the set-up screen.

A card has a symbol, then a person's name or a line about the computer, and one row of choices. On
X's card that row chooses who starts. On O's it chooses the level, or the length of a match. In
Practice, X's card has only the person, and `practice_card.py` fills O's.
"""

from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from tateti.game.game import MOST_WINS, TWO_PLAYERS, WATCH
from tateti.game.matched import MATCHED
from tateti.game.person import name_key
from tateti.game.phrases import level_name
from tateti.game.settings import CHOICES
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import LEVELS, STEPS
from tateti.playing.controller import GameController
from tateti.position import opponent
from tateti.rules import RULE_SETS
from tateti.ui.screen import Screen
from tateti.ui.screens.people import PeoplePicker, typed_name
from tateti.ui.screens.pictograms import draw_level_bars
from tateti.ui.screens.popups import ask
from tateti.ui.screens.sharing import paste_game
from tateti.ui.toolkit.choosers import segments, stepper
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Action, Control, Field, button, text_field

PRACTICE = "practice"  # a mode of the set-up screen only: it starts no game, and is not saved

_NEARLY_THE_SAME = 0.75  # the share of two names that must match, as in "Sofai" and "Sofía"
_PADDING = 11
_LABEL = 50  # the width of the word "Plays", before the choice of who starts


class CardParts(NamedTuple):
    """The places on a card."""

    tile: Rect  # for the symbol
    beside: Rect
    row: Rect  # under both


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
        self._borrowed: tuple[str, dict[str, object], dict[str, object]] | None = None

    @property
    def mode(self) -> str:
        """The mode that is chosen on the screen."""
        return PRACTICE if self.practising else self._controller.settings.mode

    @property
    def by_message(self) -> bool:
        """Whether the second card is that of a friend at another computer."""
        return self.mode == TWO_PLAYERS and self._controller.settings.by_message

    def _is_person(self, player: str) -> bool:
        return self.mode == TWO_PLAYERS or (player == "X" and self.mode != WATCH)

    @property
    def _has_level(self) -> bool:
        """Whether the computer takes either side, so that there is a level to choose."""
        return not self._is_person("X") or not (self._is_person("O") or self._controller.bot)

    def controls(self, player: str, card: Rect) -> list[Control]:
        """Return the controls on the card of "X" or "O"."""
        tile, beside, row = card_parts(card, has_row=not self.practising)
        controls = [self._symbol_tile(player, tile)]
        if self._is_person(player):
            controls += self._name_controls(player, rect_around(beside.centre, beside.w, 36))
        if self.practising or (self.by_message and player == "X"):
            return controls
        if self.by_message:
            label = self._screen.translate("sharing.paste_game")
            paste = partial(paste_game, self._stack)
            return [*controls, button("paste_game", row, label, paste, icon="copy", size=13)]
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

        pick = partial(self._stack.open, "symbol_picker", player)
        return Control(
            f"symbol:{player}", tile, paint, pick, self._screen.translate("setup.symbol")
        )

    def _name_controls(self, player: str, rect: Rect) -> list[Control]:
        """Return the name's field and, once a name has played, the button that offers the names."""
        if not self._controller.preferences.people:
            return [self._name_field(player, rect)]
        tip, offer = self._screen.translate("people.who_plays"), partial(self._offer, player)
        return [
            self._name_field(player, rect.without_right(rect.h + 4)),
            button(f"people:{player}", rect.right_part(rect.h), "", offer, icon="people", tip=tip),
        ]

    def _offer(self, player: str) -> None:
        """List the people, the latest first. Choosing the one on the other card swaps the two."""
        translate, preferences = self._controller.translate, self._controller.preferences
        labels: dict[str | None, str] = {one.name: one.name for one in preferences.people.values()}
        labels[""] = translate("people.no_name")
        names = dict(zip("XO", preferences.settings.names, strict=True))

        def choose(name: str | None) -> None:
            if name and name == names[opponent(player)]:
                preferences.choose_name(opponent(player), names[player])
            preferences.choose_name(player, name or "")

        title = translate("people.who_plays")
        self._stack.pop_up(PeoplePicker(self._stack, title, labels, names[player], choose, True))

    def _name_field(self, player: str, rect: Rect) -> Control:
        """Make the field. While it is typed in, "sofia" is not yet turned into "Sofía"."""
        controller, typed, focus = self._controller, self._typed[player], self._screen.focus
        name = self._name_on(player)
        is_typing = focus == f"name:{player}" and name_key(typed.strip()) == name_key(name)
        field = Field(typed if is_typing else name, partial(self._type, player))
        placeholder = "setup.your_name"
        if self.by_message and player == "O":
            placeholder = "sharing.friends_name"
        elif self.mode == TWO_PLAYERS and not self.by_message:
            placeholder = "setup.name"
        return text_field(f"name:{player}", rect, field, controller.translate(placeholder), focus)

    def _type(self, player: str, text: str) -> None:
        if (typed := typed_name(self._stack, text)) is not None:
            self._typed[player] = typed
            self._take_typed_name(player, typed.strip())

    def check_names(self, go_on: Action, sides: str = "XO") -> None:
        """Ask whether each new name that is nearly a known one corrects it, and then `go_on`."""
        if not sides:
            go_on()
            return
        side, check_the_rest = sides[0], partial(self.check_names, go_on, sides[1:])
        translate, new = self._controller.translate, self._name_on(side)
        old = self._is_person(side) and self._name_like(new)
        if not old:
            check_the_rest()
            return

        def correct() -> None:
            self._controller.rename(old, new)
            self._controller.preferences.choose_name(side, new)
            check_the_rest()

        question = translate("people.similar", old=old, new=new)
        no = translate("people.someone_else"), check_the_rest
        ask(self._stack, question, translate("people.correct"), correct, no)

    def _name_on(self, player: str) -> str:
        return self._controller.settings.names["XO".index(player)]

    def _name_like(self, name: str) -> str | None:
        """If a name is new, return the closest that is nearly the same and is not now playing."""
        people = self._controller.preferences.people
        playing = [name_key(self._name_on(side)) for side in "XO" if self._is_person(side)]
        absent = [key for key in people if key not in playing]
        closest = get_close_matches(name_key(name), absent, n=1, cutoff=_NEARLY_THE_SAME)
        return people[closest[0]].name if closest and name_key(name) not in people else None

    def _take_typed_name(self, player: str, name: str) -> None:
        preferences = self._controller.preferences
        if self._borrowed:
            owner, borrowed, before = self._borrowed
            is_owners_card = self._name_on(player) == owner
            if is_owners_card and self._belongings == borrowed:
                preferences.change(**before)
        before = self._belongings
        preferences.choose_name(player, name)
        after = self._belongings
        self._borrowed = (preferences.person(name).name, after, before) if after != before else None

    @property
    def _belongings(self) -> dict[str, object]:
        """The settings that come with a name that has played before."""
        settings = self._controller.settings
        return {"symbols": settings.symbols, "level": settings.level}

    def _who_starts(self, row: Rect) -> list[Control]:
        labels = {
            value: self._screen.translate(f"setup_first.{value}") for value in CHOICES["first"]
        }
        choose = self._screen.changing("first")
        return segments("first", row, labels, self._controller.settings.first, choose, 13)

    def _levels(self, row: Rect) -> list[Control]:
        translate, rules = self._controller.translate, self._controller.settings.rules
        labels = {level: level_name(translate, rules, level) for level in CHOICES["level"]}
        chosen, choose = self._controller.settings.level, self._screen.changing("level")
        return segments("level", row, labels, chosen, choose, 13, sign=draw_level_bars)

    def draw(self, painter: Painter, player: str, card: Rect) -> None:
        """Draw what lies under the controls on the card of "X" or "O"."""
        _, beside, row = card_parts(card, has_row=not self.practising)
        painter.card(card, radius=12)
        if self.practising:
            return
        if player == "X" and self.by_message:
            painter.remark(self._screen.translate("sharing.setup_advice"), row, 13)
        elif player == "X":
            painter.note(self._screen.translate("setup.plays"), row.left_part(_LABEL - 4))
        if self._is_person(player):
            return
        if player == "O" and (bot := self._controller.bot):
            draw_words(painter, beside, bot.name, self._screen.translate("setup.guest"))
        else:
            draw_words(
                painter, beside, self._screen.translate("player.computer"), self._level_line()
            )
            bars = Rect(beside.right - 25, beside.centre[1] - 25, 25, 16)
            level, colour = self._controller.settings.level, painter.theme.player(player)
            draw_level_bars(painter, level, bars, colour)

    def _level_line(self) -> str:
        """Return the sentence that describes the chosen level under the chosen rules."""
        settings = self._controller.settings
        if settings.level in (MATCHED, *STEPS):
            follows = settings.level == MATCHED and settings.mode != WATCH
            standing = self._controller.standing(settings.names[0], settings.rules)
            step = standing.step if settings.level == MATCHED else settings.level
            key = "level_line.matched" if follows else "level_line.step"
            return self._screen.translate(key, step=step, top=TOP_STEP)
        if settings.level == LEVELS[-1]:
            section = "watched_line" if settings.mode == WATCH else "top_line"
            return self._screen.translate(f"{section}.{settings.rules}")
        rules = RULE_SETS[settings.rules]
        if not rules.solved:
            kind = "estimating"
        elif rules.line_loses:
            kind = "avoiding"
        else:
            kind = "lining"
        return self._screen.translate(f"level_line.{kind}_{settings.level}")


def match_length(controller: GameController, rect: Rect) -> list[Control]:
    """Return the controls that set how many wins take a match. Zero means no match."""
    translate, wins = controller.translate, controller.settings.first_to
    label = translate("setup.first_to", wins=wins) if wins else translate("setup.no_match")
    tips = translate("setup.shorter"), translate("setup.longer")
    change = controller.preferences.change
    row, span = rect_around(rect.centre, rect.w, min(rect.h, 34)), range(MOST_WINS + 1)
    return stepper("match", row, label, tips, wins, span, lambda n: change(first_to=n), bool(wins))


def card_parts(card: Rect, has_row: bool = True) -> CardParts:
    """Divide a card. With no row, the other two parts lie in its middle."""
    inside = card.inset(_PADDING)
    row = inside.bottom_part(min(42, max(37, inside.h * 0.34)))
    upper = inside.without_bottom(row.h + _PADDING)
    if not has_row:
        upper = rect_around(card.centre, upper.w, upper.h)
    return CardParts(upper.left_part(upper.h), upper.without_left(upper.h + 14), row)


def draw_words(painter: Painter, beside: Rect, title: str, line: str) -> None:
    """Write a title, and a sentence under it, in the room beside a card's tile."""
    room = rect_around(beside.centre, beside.w, 58)
    painter.label(title, room.top_part(24), 17, bold=True)
    painter.remark(line, room.without_top(24), 13, top=True)
