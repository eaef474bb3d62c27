"""`--help`, in the user's language."""

import textwrap

from tateti.game.symbols import BUILT_IN, LONGEST_NAME
from tateti.terminal.grammar import COMMANDS, OPTIONS, POSITION, WINDOW
from tateti.terminal.options import Option
from tateti.text.language import Translator

WIDTH = 79
INDENT = 22  # where what an option means begins


def help_text(command: str, translate: Translator) -> str:
    page = f"usage_{command or 'window'}"
    parts = [translate(f"{page}.line"), _wrapped(translate(f"{page}.about"))]
    if command == WINDOW:
        commands = [
            _entry(f"tateti {name}", translate(f"usage_{name}.summary")) for name in COMMANDS
        ]
        parts.append("\n".join([translate("usage.commands"), *commands]))
    options = [_option_entry(option, page, translate) for option in OPTIONS[command]]
    parts.append("\n".join([translate("usage.options"), *options]))
    if POSITION in OPTIONS[command]:
        parts.append(_wrapped(translate("usage.notation"), translate("usage.dash_in_option")))
    elif command in ("analyse", "explore"):
        parts.append(_wrapped(translate("usage.notation"), translate("usage.dash_in_operand")))
    return "\n\n".join(parts)


def _option_entry(option: Option, page: str, translate: Translator) -> str:
    name = option.flag.removeprefix("--")
    key = f"{page}.{name}" if f"{page}.{name}" in translate.entries else f"usage_option.{name}"
    meaning = translate(key, symbols=", ".join(BUILT_IN), longest=LONGEST_NAME)
    if option.default is not None:
        meaning = translate("usage.default", meaning=meaning, default=option.default)
    values = [translate.entries.get(f"usage_value.{value}", value) for value in option.values]
    return _entry(" ".join(["-h, --help" if name == "help" else option.flag, *values]), meaning)


def _entry(term: str, meaning: str) -> str:
    lines = _lines(meaning, " " * INDENT)
    heading = f"  {term}  "
    if len(heading) > INDENT:
        return "\n".join([heading.rstrip(), *lines])
    return "\n".join([heading + lines[0][len(heading) :], *lines[1:]])


def _wrapped(*paragraphs: str) -> str:
    return "\n".join(line for paragraph in paragraphs for line in _lines(paragraph))


def _lines(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
