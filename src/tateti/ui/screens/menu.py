"""The commands that every screen has, and the menu, which lists them under the screen's own."""

from collections.abc import Callable, Mapping
from functools import partial

from tateti.game.settings import CHOICES
from tateti.text.language import language_name, shipped_languages
from tateti.ui.screen import LONGEST_SHORT_TEXT, Popup, Screen, ScreenStack
from tateti.ui.screens import sharing
from tateti.ui.toolkit.choosers import paint_track, segments
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event, Key, key_text
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.heading import menu_rect
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Action, Control, moved_focus

_WIDTH = 320
_PADDING = 8
_ROW = 32  # the height of a row, where there is room
_BREAK = 9  # the gap between two groups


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
        Command("back", translate("heading.back"), go_back, "esc"),
        Command("menu", translate("heading.menu"), lambda: stack.pop_up(Menu(screen)), "f10"),
    )


def _game_commands(screen: Screen) -> list[Command]:
    """Return the commands that copy, paste and list games."""
    stack, translate, game = screen.stack, screen.translate, screen.shown_game
    commands = []
    if screen.position:
        copy = stack.copy_position
        commands.append(Command("copy", translate("menu.copy"), copy, "ctrl+c", in_menu=True))
    if game and not game.bot:  # a game's text has no way to say that a program played it
        label, copy_game = translate("my_games.copy"), partial(sharing.copy_game, stack, game)
        commands.append(Command("copy_game", label, copy_game, sharing.COPY_KEY, in_menu=True))
    label, paste = translate("menu.paste"), partial(sharing.paste, stack)
    commands.append(Command("paste", label, paste, sharing.PASTE_KEY, in_menu=True))
    if screen.name != "my_games":
        label = translate("my_games.title")
        commands.append(Command("my_games", label, stack.show_my_games, "g", in_menu=True))
    return commands


def _window_commands(screen: Screen) -> list[Command]:
    """Return the commands for the sound, the full screen, the help and quitting."""
    stack, translate = screen.stack, screen.translate
    mute, is_full = stack.controller.settings.mute, stack.desktop.is_full_screen
    sound = partial(stack.controller.preferences.change, mute=not mute)
    fill, help_ = stack.desktop.toggle_full_screen, partial(_toggle_help, stack)
    return [
        Command("sound", translate("menu.sound"), sound, "m", in_menu=True, checked=not mute),
        Command(
            "full_screen", translate("menu.full_screen"), fill, "f11", in_menu=True, checked=is_full
        ),
        Command("help", translate("help.title"), help_, "f1", in_menu=True),
        Command("quit", translate("menu.quit"), stack.close_window, "ctrl+q"),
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

    @property
    def _groups(self) -> list[list[Command]]:
        """The menu's two groups of entries: those about the screen, and those about the window."""
        screen = self._screen
        groups = [*screen.commands(), *_game_commands(screen)], _window_commands(screen)
        return [[self._closing(entry) for entry in group if entry.in_menu] for group in groups]

    def _closing(self, command: Command) -> Command:
        """Return the same command, changed so that it closes the menu first."""

        def close_and_run(action: Action) -> None:
            self.stack.close_popup()
            action()

        return command._replace(action=command.action and partial(close_and_run, command.action))

    @property
    def arrows_move_focus(self) -> bool:
        return True  # even if an arrow is the key of an entry

    def commands(self) -> list[Command]:
        close = Command("close", self.translate("heading.menu"), self.go_back, "f10")
        return [close, *(entry for group in self._groups for entry in group)]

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
        return self._places(self._groups)[0]

    def _places(self, groups: list[list[Command]]) -> tuple[Rect, list[list[Rect]]]:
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
        groups, translate = self._groups, self.translate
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
            usable = entry.action is not None
            colour = theme.ink if usable else theme.muted
            painter.label(
                entry.label, room.without_right(key.w + 8), 14, bold=usable, colour=colour
            )

        return Control(entry.name, rect, paint, entry.action, radius=7, ring_gap=0)

    def draw(self, painter: Painter) -> None:
        rows = self._places(self._groups)[1]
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
