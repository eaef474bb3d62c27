"""An outside program as a player. It runs in a process of its own, with the user's rights."""

import os
from pathlib import Path

from tateti.checking.bot import Bot
from tateti.checking.c_file import CBot
from tateti.checking.command import CommandBot, split_command
from tateti.checking.failures import BotError, CannotStartError
from tateti.checking.python_file import PythonBot
from tateti.rules import DEFAULT_RULES
from tateti.text.language import Sentence

_FILE_FORMS = {".py": PythonBot, ".c": CBot}


def open_bot(
    spec: str,
    seconds: float,
    *,
    call: str | None = None,
    protocol: str | None = None,
    rules: str = DEFAULT_RULES,
) -> Bot:
    """Start a Python file, a C file or a command, which gets `seconds` for each answer.

    Raises FatalError. Use the bot in a `with`.
    """
    try:
        bot = _bot_for(spec, seconds)
        bot.open()
    except BotError as error:
        raise CannotStartError(spec, error) from error
    return bot


def _bot_for(spec: str, seconds: float) -> Bot:
    words = [spec] if os.path.isfile(spec) else split_command(spec)
    form = _FILE_FORMS.get(Path(words[0]).suffix.lower())
    if form is None or len(words) > 1:
        return CommandBot(words, seconds)
    if not os.path.isfile(words[0]):
        raise BotError(Sentence("bot.no_file"))
    return form(Path(words[0]).absolute(), seconds)
