"""The commands that every screen has, and the menu, which lists them under the screen's own."""

from functools import partial

from tateti.game.settings import CHOICES
from tateti.text.language import language_name, shipped_languages
from tateti.ui.screen import LONGEST_SHORT_TEXT, Popup, Screen, ScreenStack
from tateti.ui.screens import sharing
from tateti.ui.toolkit.choosers import segments
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event, Key, key_text
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Control, moved_focus

_WIDTH = 320
_PADDING = 8
_ROW = 32  # the height of a row, where there is room


def all_commands(front: Screen) -> list[Command]:
    """Return every command that works while this screen or popup is in front, its own first."""
    screen = front.stack.screens[-1] if isinstance(front, Popup) else front
    back, menu = heading_commands(screen)
    common = [*_game_commands(screen), *_window_commands(screen)]
    if front is screen:
        return [*front.commands(), back, menu, *common]

    def paste() -> None:
        front.paste(front.stack.desktop.paste()[:LONGEST_SHORT_TEXT])

    # A popup takes Esc and a paste for itself, and keeps the keys from the screen under it.
    paste_here = Command("paste", front.translate("menu.paste"), paste, sharing.PASTE_KEY)
    return [*front.commands(), back._replace(action=front.go_back), paste_here, *common]


def heading_commands(screen: Screen) -> tuple[Command, Command]:
    """Return the commands of the heading's two buttons: Back, and the one that opens the menu."""
    stack, translate = screen.stack, screen.translate
    go_back = None if screen is stack.screens[0] else screen.go_back
    return (
        Command("back", translate("heading.back"), go_back, "esc", icon="left"),
        Command("menu", translate("heading.menu"), partial(stack.open, "menu"), "f10", icon="more"),
    )


def _game_commands(screen: Screen) -> list[Command]:
    """Return the commands that copy, paste and list games."""
    stack, translate, game = screen.stack, screen.translate, screen.shown_game
    commands = []
    can_copy_game = game is not None and not game.bot  # a game's text cannot name a program
    # The menu has one Copy. The other is left to its key.
    lists_game = can_copy_game and not screen.is_about_position
    if screen.position:
        label, copy = translate("menu.copy"), stack.copy_position
        commands.append(Command("copy", label, copy, "ctrl+c", in_menu=not lists_game))
    if game and can_copy_game:
        label, copy = translate("my_games.copy"), partial(sharing.copy_game, stack, game)
        commands.append(Command("copy_game", label, copy, sharing.COPY_KEY, in_menu=lists_game))
    label, paste = translate("menu.paste"), partial(sharing.paste, stack)
    commands.append(Command("paste", label, paste, sharing.PASTE_KEY, in_menu=True))
    if screen.name != "my_games":
        label = translate("my_games.title")
        commands.append(Command("my_games", label, stack.show_my_games, "g", in_menu=True))
    return commands


def _window_commands(screen: Screen) -> list[Command]:
    """Return the commands for the sound, the full screen, the settings, the help and quitting."""
    stack, translate = screen.stack, screen.translate
    mute, is_full = stack.controller.settings.mute, stack.desktop.is_full_screen
    toggle_sound = partial(stack.controller.preferences.change, mute=not mute)
    toggle_full = stack.desktop.toggle_full_screen
    open_settings = partial(stack.open, "settings")
    return [
        Command("sound", translate("menu.sound"), toggle_sound, "m", checked=not mute),
        Command("full_screen", translate("menu.full_screen"), toggle_full, "f11", checked=is_full),
        Command("settings", translate("menu.settings"), open_settings, in_menu=True),
        Command("help", translate("help.title"), partial(_toggle_help, stack), "f1", in_menu=True),
        Command("quit", translate("menu.quit"), stack.close_window, "ctrl+q"),
    ]


def _toggle_help(stack: ScreenStack) -> None:
    if stack.screens[-1].name == "help":
        stack.back()
    else:
        stack.open("help")


class Menu(Popup):
    """The open menu. It lists only the commands that can be used just now."""

    dims = False
    default_focus = ""
    _extra_rows = 0  # under the entries, for a subclass to fill

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._screen = stack.screens[-1]
        self.focus = self._entries[0].name

    @property
    def _entries(self) -> list[Command]:
        """The commands to list, each changed so that it closes the menu first."""
        return [
            command._replace(action=self.closing(command.action))
            for command in all_commands(self._screen)
            if command.in_menu and command.action
        ]

    @property
    def arrows_move_focus(self) -> bool:
        return True  # even if an arrow is the key of an entry

    def commands(self) -> list[Command]:
        close = Command("close", self.translate("heading.menu"), self.go_back, "f10")
        return [close, *self._entries]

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
        opener, room = self._screen.menu_rect, self.layout.page.inset(4)
        height = min(room.h, 2 * _PADDING + _ROW * (len(self._entries) + self._extra_rows))
        top = min(opener.bottom + 6, room.bottom - height)
        return Rect(opener.right - _WIDTH, top, _WIDTH, height)

    @property
    def _rows(self) -> list[Rect]:
        return self.area.inset(_PADDING).rows(len(self._entries) + self._extra_rows)

    def controls(self) -> list[Control]:
        return list(map(self._entry_control, self._entries, self._rows))

    def _entry_control(self, entry: Command, rect: Rect) -> Control:
        """Make the control for one entry: its tick box if it is a switch, its label and its key."""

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
            key = painter.note(key_text(self.translate, entry.main_key), room, 13, RIGHT)
            painter.label(entry.label, room.without_right(key.w + 8), 14, bold=True)

        return Control(entry.name, rect, paint, entry.action, radius=7, ring_gap=0)

    def draw(self, painter: Painter) -> None:
        """Rule off the last two rows, which are about the window and not the screen."""
        painter.canvas.box(self._rows[-2].top_part(1), 0, painter.theme.lines)


class SettingsMenu(Menu):
    """The menu's second page: the two switches, a row of themes and a row of languages."""

    _extra_rows = 2

    @property
    def _entries(self) -> list[Command]:
        return [one for one in _window_commands(self._screen) if one.checked is not None]

    def controls(self) -> list[Control]:
        translate, theme = self.translate, self.controller.settings.theme
        themes = {name: translate(f"menu_theme.{name}") for name in CHOICES["theme"]}
        languages = {code: language_name(code) for code in shipped_languages()}
        upper, lower = (row.inset(0, 1) for row in self._rows[-2:])
        return [
            *super().controls(),
            *segments("theme", upper, themes, theme, self.changing("theme"), 13),
            *segments("lang", lower, languages, translate.code, self.changing("lang"), 13),
        ]

    def draw(self, painter: Painter) -> None:
        return  # its last rows have frames of their own
