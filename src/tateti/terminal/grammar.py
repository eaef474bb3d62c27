"""Which commands there are, and which options each takes. The window's command has no name."""

from tateti.analysis import METHODS
from tateti.game.game import MOST_WINS
from tateti.game.settings import CHOICES, Settings
from tateti.terminal.options import Option, choice, seconds, whole
from tateti.text.language import shipped_languages

WINDOW = ""
COMMANDS = ("text", "analyse", "explore", "check", "shortcut")
SPELLINGS = {name: name for name in COMMANDS} | {"analyze": "analyse"}

DOT_DEPTH = 2
BOT_SECONDS = 60  # for each of a bot's moves


def _setting(name: str) -> Option:
    return choice(f"--{name}", CHOICES[name], getattr(Settings(), name))


LANGUAGE = choice("--lang", shipped_languages())
POSITION = Option("--position", ("TEXT",))
_RULES = _setting("rules")
_JSON = Option("--json")
_LOOKS = (_setting("theme"), Option("--mute"))
_PLAY = (
    _RULES,
    _setting("mode"),
    _setting("level"),
    _setting("first"),
    whole("--first-to", 1, MOST_WINS),
    Option("--symbols", ("A", "B"), default="x o"),
    Option("--names", ("A", "B")),
    Option("--opponent", ("BOT",)),
    POSITION,
    whole("--seed"),
    *_LOOKS,
)
_OWN_OPTIONS = {
    WINDOW: _PLAY,
    "text": _PLAY,
    "analyse": (_RULES, _JSON, seconds("--seconds")),
    "explore": (
        _RULES,
        choice("--method", METHODS, METHODS[0]),
        whole("--horizon", 1),
        Option("--dot"),
        whole("--depth", 0, default=DOT_DEPTH),
        Option("--output", ("FILE",)),
        *_LOOKS,
    ),
    "check": (
        _RULES,
        choice("--side", ("X", "O"), spelling=str.upper),
        seconds("--seconds", BOT_SECONDS),
        whole("--games", 1),
        choice("--level", CHOICES["level"]),
        _JSON,
    ),
    "shortcut": (Option("--remove"),),
}
OPTIONS = {
    command: (*own, LANGUAGE, Option("--version"), Option("--help"))
    for command, own in _OWN_OPTIONS.items()
}
