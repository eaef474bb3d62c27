"""Turns what the user named, a file, a folder or a command, into the right kind of bot."""

import os
from pathlib import Path

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.bots.codingame import CodinGameBot
from tateti.checking.bots.command import CommandBot
from tateti.checking.bots.source import SourceBot
from tateti.checking.commands import find_program, split_command
from tateti.checking.copying import SUFFIXES
from tateti.checking.failures import BotError, BuildError, CannotStartError, excerpt
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.text.language import Sentence

_RUN_BY = {".java": "java", ".js": "node"}  # languages that can only be checked as a command


def open_bot(
    spec: str,
    seconds: float,
    *,
    call: str | None = None,
    protocol: str | None = None,
    rules: str = DEFAULT_RULES,
    sides: str | None = None,
    stop: StopSignal = NEVER_STOP,
) -> Bot:
    """Start the program that `spec` names, which gets `seconds` for each answer.

    It runs in a process of its own, with the user's rights. `call` and `protocol` are the options
    of those names, and `sides` are those that the user asked for. Raises CannotStartError,
    or StoppedError soon after `stop` is set.
    """
    try:
        bot = _bot_for(spec, seconds, call, protocol, rules, sides)
        bot.open(stop)
    except BotError as error:
        raise CannotStartError(spec, error) from error
    return bot


def _bot_for(
    spec: str, seconds: float, call: str | None, protocol: str | None, rules: str, sides: str | None
) -> Bot:
    words = [spec] if os.path.exists(spec) else split_command(spec)
    path = Path(words[0])
    suffix = path.suffix.lower()
    if protocol and call is not None:
        raise BuildError(Sentence("bot.call_and_protocol"))
    if protocol and rules != DEFAULT_RULES and RULE_SETS[rules].solved:
        raise BuildError(Sentence("bot.not_on_codingame"))
    if len(words) == 1 and suffix in _RUN_BY and not os.path.isdir(path):
        command = excerpt(f"{_RUN_BY[suffix]} {words[0]}")
        raise BuildError(Sentence("bot.other_language", {"command": command}))

    is_source = len(words) == 1 and (suffix in (*SUFFIXES, ".zip") or os.path.isdir(words[0]))
    if not is_source:
        if os.path.isfile(spec) and not os.access(spec, os.X_OK):
            raise BuildError(Sentence("bot.not_a_program"))
        if call is not None:
            raise BuildError(Sentence("bot.call_needs_source"))
        if protocol:
            name = " ".join(map(os.path.basename, words))
            return CodinGameBot(name, [find_program(words[0]), *words[1:]], seconds)
        return CommandBot(words, seconds)

    if not os.path.exists(path):
        raise BuildError(Sentence("bot.no_file"))
    name = os.path.basename(os.path.abspath(path))
    if protocol:
        return CodinGameBot(name, path, seconds)
    return SourceBot(name, path, seconds, call, rules, sides)
