"""Every screen, by name.

A screen asks for another with `stack.open("review", game)`, and never imports it. Screens lead to
each other in circles, and this table, which stands above them all, keeps imports from doing so.
"""

from importlib import import_module

from tateti.ui.screen import Screen

SCREENS = {
    "setup": (".setup", "SetupScreen"),
    "game": (".game.screen", "GameScreen"),
    "my_games": (".my_games.screen", "MyGamesScreen"),
    "practice": (".practice", "PracticeScreen"),
    "review": (".review.screen", "ReviewScreen"),
    "exercise": (".exercise", "ExerciseScreen"),
    "explorer": (".explorer.screen", "make_explorer"),
    "why": (".explorer.why", "WhyScreen"),
    "editor": (".editor", "EditorScreen"),
    "symbol_picker": (".symbol_picker", "SymbolPicker"),
    "menu": (".menu", "Menu"),
    "settings": (".menu", "SettingsMenu"),
    "help": (".help", "HelpScreen"),
}


def make_screen(name: str, *arguments: object, **options: object) -> Screen:
    """Make the screen with this name. Its module is imported only now, to keep the launch quick."""
    module, maker = SCREENS[name]
    screen: Screen = getattr(import_module(module, __package__), maker)(*arguments, **options)
    screen.name = name
    return screen
