"""Turns what the user named, a file, a folder or a command, into the right kind of bot."""

import os
from pathlib import Path

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.bots.codingame import CodinGameBot
from tateti.checking.bots.command import CommandBot
from tateti.checking.bots.source import SourceBot
from tateti.checking.failures import BotError, CannotStartError, excerpt
from tateti.checking.python.outline import functions_in
from tateti.checking.runner import find_program, split_command
from tateti.checking.source.files import SUFFIXES, Sources
from tateti.checking.source.outline import Outline
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.text.language import Sentence

_RUN_BY = {".java": "java", ".js": "node"}  # languages that can only be checked as a command
_HEADER_SUFFIXES = (".h", ".hpp")
# Tools and libraries keep their files in folders whose names begin so.
_NOT_THE_STUDENTS = (".", "__", "venv", "site-packages", "cmakefiles", "sdl2")
_MOST_FILES = 100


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
        if os.path.isfile(spec) and not os.access(spec, os.X_OK):
            raise BotError(Sentence("bot.not_a_program"))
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


def find_sources(path: Path) -> Sources:
    """Return the program that is the file `path`, or is in that folder. Raises BotError."""
    path = Path(os.path.abspath(path))
    if not path.is_dir():
        return Sources(path.parent, [path], [])
    files = _files_under(path)
    python_files = [file for file in files if file.suffix.lower() == ".py"]
    headers = [file for file in files if file.suffix.lower() in _HEADER_SUFFIXES]
    c_files = [file for file in files if file not in python_files and file not in headers]
    if c_files:
        return Sources(path, c_files, sorted({header.parent for header in headers}))
    if not python_files:
        raise BotError(Sentence("bot.empty_folder"))
    candidates = [file for file in python_files if _holds_a_search(file)] or python_files
    if len(candidates) > 1:
        names = ", ".join(file.relative_to(path).as_posix() for file in candidates)
        raise BotError(Sentence("bot.which_file", {"files": excerpt(names)}))
    return Sources(candidates[0].parent, candidates, [])


def _files_under(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [sub for sub in subfolders if not sub.lower().startswith(_NOT_THE_STUDENTS)]
        for name in names:
            if name.lower().endswith((*SUFFIXES, *_HEADER_SUFFIXES)) and not name.startswith("."):
                files.append(Path(parent, name))
        if len(files) > _MOST_FILES:
            raise BotError(Sentence("bot.too_many_files", {"most": _MOST_FILES}))
    return sorted(files)


def _holds_a_search(file: Path) -> bool:
    return bool(Outline(functions_in(file), []).searches)
