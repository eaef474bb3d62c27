"""Turns what the user named, a file, a folder or a command, into the right kind of bot."""

import os
from pathlib import Path

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.bot import Bot
from tateti.checking.codingame import CodinGameBot
from tateti.checking.command import CommandBot, find_program, split_command
from tateti.checking.failures import BotError, CannotStartError, excerpt
from tateti.checking.source_bot import SourceBot
from tateti.checking.sources import SUFFIXES, find_sources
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
    stop: StopSignal = NEVER_STOP,
) -> Bot:
    """Start the program that `spec` names, which gets `seconds` for each answer.

    It runs in a process of its own, with the user's rights. `call` and `protocol` are the options
    of those names. Raises CannotStartError, or StoppedError soon after `stop` is set.
    """
    try:
        bot = _bot_for(spec, seconds, call, protocol, rules)
        bot.open(stop)
    except BotError as error:
        raise CannotStartError(spec, error) from error
    return bot


def _bot_for(spec: str, seconds: float, call: str | None, protocol: str | None, rules: str) -> Bot:
    words = [spec] if os.path.exists(spec) else split_command(spec)
    path = Path(words[0])
    suffix = path.suffix.lower()
    if protocol and call is not None:
        raise BotError(Sentence("bot.call_and_protocol"))
    if protocol and rules != DEFAULT_RULES and RULE_SETS[rules].solved:
        raise BotError(Sentence("bot.not_on_codingame"))
    if len(words) == 1 and suffix in _RUN_BY and not os.path.isdir(path):
        command = excerpt(f"{_RUN_BY[suffix]} {words[0]}")
        raise BotError(Sentence("bot.other_language", {"command": command}))

    is_source = len(words) == 1 and (suffix in SUFFIXES or os.path.isdir(words[0]))
    if not is_source:
        if call is not None:
            raise BotError(Sentence("bot.call_needs_source"))
        if protocol:
            name = " ".join(map(os.path.basename, words))
            return CodinGameBot(name, [find_program(words[0]), *words[1:]], seconds)
        return CommandBot(words, seconds)

    if not os.path.exists(path):
        raise BotError(Sentence("bot.no_file"))
    name, sources = os.path.basename(os.path.abspath(path)), find_sources(path)
    if protocol:
        return CodinGameBot(name, sources, seconds)
    return SourceBot(name, sources, seconds, call, rules)
