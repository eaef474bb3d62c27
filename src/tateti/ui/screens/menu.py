"""The menu that the "…" button opens: the screen's own entries, then those of every screen."""

from collections.abc import Callable, Mapping
from functools import partial

from tateti.game.settings import CHOICES
from tateti.text.language import language_name, shipped_languages
from tateti.ui.screen import MenuEntry, Popup, Screen, ScreenStack
from tateti.ui.screens import sharing
from tateti.ui.toolkit.choosers import paint_track, segments
from tateti.ui.toolkit.events import Event, Key, key_text
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.heading import menu_rect
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Action, Control, moved_focus

_WIDTH = 320
_PADDING = 8
_ROW = 32  # the height of a row, where there is room
_BREAK = 9  # the gap between two groups


def entry_groups(screen: Screen) -> list[list[MenuEntry]]:
    """Return the menu's two groups of entries: about this screen, and about the window.

    The keys that the entries name also work while the menu is closed.
    """
    stack, translate = screen.stack, screen.translate
    mute = stack.controller.settings.mute
    toggle_sound = partial(stack.controller.preferences.change, mute=not mute)
    entries = [*screen.menu()]
    if screen.position:
        entries.append(MenuEntry("copy", translate("menu.copy"), stack.copy_position, "ctrl+c"))
    game = screen.shown_game
    if game and not game.bot:  # a game's text has no way to say that a program played it
        copy_game = partial(sharing.copy_game, stack, game)
        entries.append(
            MenuEntry("copy_game", translate("my_games.copy"), copy_game, sharing.COPY_KEY)
        )
    paste = partial(sharing.paste, stack)
    entries.append(MenuEntry("paste", translate("menu.paste"), paste, sharing.PASTE_KEY))
    if screen.name != "my_games":
        entries.append(MenuEntry("my_games", translate("my_games.title"), stack.show_my_games, "g"))
    toggle, full = stack.desktop.toggle_full_screen, stack.desktop.is_full_screen
    return [
        entries,
        [
            MenuEntry("sound", translate("menu.sound"), toggle_sound, "m", not mute),
            MenuEntry("full_screen", translate("menu.full_screen"), toggle, "f11", full),
            MenuEntry("help", translate("help.title"), partial(_toggle_help, stack), "f1"),
        ],
    ]


def _toggle_help(stack: ScreenStack) -> None:
    if stack.screens[-1].name == "help":
        stack.back()
    else:
        stack.open("help")


class Menu(Popup):
    """The open menu. Under the entries it has a row of themes and a row of languages."""

    dims = False
    default_focus = ""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.stack)
        self._screen = screen
        self.focus = next(control.name for control in self.controls() if control.action)

    def shortcuts(self) -> dict[str, Action]:
        return {"f10": self.go_back}

    def intercept(self, event: Event) -> bool:
        """Take an arrow that would pass one end of the menu, and move the focus to the other."""
        if not (isinstance(event, Key) and event.name in ("up", "down")):
            return False
        usable = [control for control in self.controls() if control.action]
        if moved_focus(usable, self.focus, event.name) != self.focus:
            return False
        self.focus = usable[0 if event.name == "down" else -1].name
        return True

    @property
    def area(self) -> Rect:
        return self._places(entry_groups(self._screen))[0]

    def _places(self, groups: list[list[MenuEntry]]) -> tuple[Rect, list[list[Rect]]]:
        """Return the menu's card, and the rows of each group.

        One more group than `groups` comes last, with the rows for the theme and the language.
        """
        counts = [*map(len, groups), 2]
        opener, room = menu_rect(self._screen.heading_rect), self.layout.page.inset(4)
        spacing = 2 * _PADDING + _BREAK * len(groups)
        row = min(_ROW, (room.h - spacing) / sum(counts))
        height = spacing + row * sum(counts)
        top = min(opener.bottom + 6, room.bottom - height)
        card = Rect(opener.right - _WIDTH, top, _WIDTH, height)
        remaining, rows = card.inset(_PADDING), []
        for count in counts:
            rows.append(remaining.top_part(count * row).rows(count))
            remaining = remaining.without_top(count * row + _BREAK)
        return card, rows

    def controls(self) -> list[Control]:
        groups, translate = entry_groups(self._screen), self.translate
        *rows, (theme_row, language_row) = self._places(groups)[1]
        themes = {name: translate(f"menu_theme.{name}") for name in CHOICES["theme"]}
        languages = {code: language_name(code) for code in shipped_languages()}
        change = self.controller.preferences.change
        return [
            *(
                self._entry_control(entry, rect)
                for entries, rects in zip(groups, rows, strict=True)
                for entry, rect in zip(entries, rects, strict=True)
            ),
            *_setting_row("theme", theme_row, themes, self.controller.settings.theme, change),
            *_setting_row("lang", language_row, languages, translate.code, change),
        ]

    def _entry_control(self, entry: MenuEntry, rect: Rect) -> Control:
        """Make the control for one entry: its tick box if it is a switch, its label and its key."""

        def choose(action: Action) -> None:
            self.stack.close_popup()
            action()

        def paint(painter: Painter, hovered: bool) -> None:
            theme = painter.theme
            if hovered:
                painter.canvas.box(rect, 7, theme.hover)
            mark = rect_around((rect.x + 15, rect.centre[1]), 16)
            if entry.checked:
                painter.canvas.box(mark, 4, theme.ink)
                painter.icon("check", mark, theme.card)
            elif entry.checked is not None:
                painter.canvas.box(mark, 4, theme.muted, stroke=1.25)
            room = rect.inset(10, 0).without_left(22)
            key = painter.note(key_text(self.translate, entry.key), room, 13, RIGHT)
            usable = entry.action is not None
            colour = theme.ink if usable else theme.muted
            painter.label(
                entry.label, room.without_right(key.w + 8), 14, bold=usable, colour=colour
            )

        action = entry.action and partial(choose, entry.action)
        return Control(entry.name, rect, paint, action, entry.key, radius=7, ring_gap=0)

    def draw(self, painter: Painter) -> None:
        rows = self._places(entry_groups(self._screen))[1]
        for first, *_ in rows[1:]:
            rule = Rect(first.x, first.y - (_BREAK + 1) / 2, first.w, 1)
            painter.canvas.box(rule, 0, painter.theme.lines)
        for row in rows[-1]:
            paint_track(painter, row.inset(0, 1))


def _setting_row(
    setting: str, row: Rect, labels: Mapping[str, str], chosen: str, change: Callable[..., None]
) -> list[Control]:
    """Return a row of choices that changes the setting with this name."""

    def choose(value: str) -> None:
        change(**{setting: value})

    return segments(setting, row.inset(0, 1), labels, chosen, choose, size=13)
