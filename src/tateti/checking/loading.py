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
from tateti.checking.failures import BuildError, excerpt
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.text.language import Sentence

_RUN_BY = {".java": "java", ".js": "node"}  # languages that can only be checked as a command


def open_bot(
    spec: str,
    seconds: float,
    call: str | None = None,
    protocol: str | None = None,
    rules: str = DEFAULT_RULES,
    sides: str = "",
    stop: StopSignal = NEVER_STOP,
) -> Bot:
    """Start the program that `spec` names, which gets `seconds` for each answer.

    It runs in a process of its own, with the user's rights. `call`, `protocol` and `sides` are the
    user's options. Raises BotError, or StoppedError soon after `stop` is set.
    """
    if protocol and call is not None:
        raise BuildError(Sentence("bot.call_and_protocol"))
    if protocol and rules != DEFAULT_RULES and RULE_SETS[rules].solved:
        raise BuildError(Sentence("bot.not_on_codingame"))
    name, program = _find(spec)
    if protocol:
        bot: Bot = CodinGameBot(name, program, seconds)
    elif isinstance(program, Path):
        bot = SourceBot(name, program, seconds, call, rules, sides)
    elif call is None:
        bot = CommandBot(name, program, seconds)
    else:
        raise BuildError(Sentence("bot.call_needs_source"))
    bot.open(stop)
    return bot


def _find(spec: str) -> tuple[str, Path | list[str]]:
    """Return a program's short name, and the path of its source code or else its command."""
    words = [spec] if os.path.exists(spec) else split_command(spec)
    if not words:
        raise BuildError(Sentence("bot.no_command"))
    path = Path(os.path.abspath(words[0]))
    suffix = path.suffix.lower() if len(words) == 1 else ""
    if os.path.isdir(spec) or suffix in (*SUFFIXES, ".zip"):
        if not os.path.exists(path):
            raise BuildError(Sentence("bot.no_file"))
        return path.name, path
    if suffix in _RUN_BY:
        command = excerpt(f"{_RUN_BY[suffix]} {words[0]}")
        raise BuildError(Sentence("bot.other_language", {"command": command}))
    if os.path.isfile(spec) and not os.access(spec, os.X_OK):
        raise BuildError(Sentence("bot.not_a_program"))
    return " ".join(map(os.path.basename, words)), [find_program(words[0]), *words[1:]]
