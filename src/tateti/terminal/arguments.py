"""Sorts the command line's words into a command, options and operands."""

import os
import re
from collections import deque
from collections.abc import Sequence
from types import SimpleNamespace

from tateti.errors import quoted
from tateti.rules import RULE_SETS
from tateti.terminal.grammar import COMMANDS, LANGUAGE, OPTIONS, POSITION, SPELLINGS, WINDOW
from tateti.terminal.options import Option, UsageError

_VALUE_COUNTS = {option.flag: len(option.values) for own in OPTIONS.values() for option in own}
_PART_OF_A_BOARD = r"[-._XxOob012/|,;\s]+"

Given = list[tuple[str, list[str]]]  # each flag, with its values


def parse(arguments: Sequence[str]) -> SimpleNamespace:
    """The `command`, its `operands`, and every option: None if it was not given."""
    command, given, operands = _sorted_out(arguments)
    known = {option.flag: option for option in OPTIONS[command]}
    fields = map(_field, _VALUE_COUNTS)
    options = SimpleNamespace(command=command, operands=[], **dict.fromkeys(fields))
    for flag, _ in given:
        if flag in ("--help", "--version"):  # they answer whatever else the line holds
            setattr(options, _field(flag), True)
            return options
    for flag, values in given:
        if flag not in known:
            raise _unknown(flag, command)
        setattr(options, _field(flag), _read(known[flag], values))
    options.operands = operands if command == "check" else _joined(operands)
    _check_count(command, options.operands)
    return options


def chosen_language(arguments: Sequence[str]) -> str | None:
    """Known even if the rest of the line is wrong, so that the error can be in it."""
    chosen = dict(_sorted_out(arguments)[1]).get(LANGUAGE.flag, [])
    try:
        return str(_read(LANGUAGE, chosen)) if chosen else None
    except UsageError:
        return None


def _sorted_out(arguments: Sequence[str]) -> tuple[str, Given, list[str]]:
    """The command may stand after options, but is never an option's value."""
    command, words = WINDOW, deque(arguments)
    given: Given = []
    operands: list[str] = []
    while words and (word := words.popleft()) != "--":
        if _is_flag(word) and not (operands and _continues(operands[-1], word)):
            given.append(_with_values(word, words))
        elif command == WINDOW and word in SPELLINGS:
            command = SPELLINGS[word]
        else:
            operands.append(word)
    return command, given, [*operands, *words]


def _is_flag(word: str) -> bool:
    return word.startswith("-") and not re.fullmatch(r"-[\d.]*", word)


def _with_values(word: str, rest: deque[str]) -> tuple[str, list[str]]:
    flag, equals, value = ("--help" if word == "-h" else word).partition("=")
    values = [value] if equals else []
    while rest and len(values) < _VALUE_COUNTS.get(flag, 0) and not _is_flag(rest[0]):
        values.append(rest.popleft())
    while flag == POSITION.flag and values and rest and _continues(values[0], rest[0]):
        values[0] += f" {rest.popleft()}"
    return flag, values


def _joined(words: list[str]) -> list[str]:
    """A position needs no quotes, so it may come in several words."""
    operands: list[str] = []
    for word in words:
        if operands and _continues(operands[-1], word) and not os.path.isfile(operands[-1]):
            operands[-1] += f" {word}"
        else:
            operands.append(word)
    return operands


def _continues(position: str, word: str) -> bool:
    """Is the word the position's side to move, its last field, or more of its rows?"""
    fields = ["[XOxo]", *(rules.last_field for rules in RULE_SETS.values() if rules.last_field)]
    if any(re.fullmatch(field, word) for field in fields):
        return True
    return word != "--" and _is_part_of_a_board(position) and _is_part_of_a_board(word)


def _is_part_of_a_board(text: str) -> bool:
    cells = len(re.findall(r"[^/|,;\s]", text))
    has_blanks_unwritten = re.search(r"\s\s|[,;|]\s*[,;|]", text)
    return bool(re.fullmatch(_PART_OF_A_BOARD, text)) and cells < 9 and not has_blanks_unwritten


def _field(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def _read(option: Option, values: list[str]) -> object:
    if len(values) != len(option.values):
        if option == POSITION:
            raise UsageError.because("usage.no_position")
        form = " ".join([option.flag, *option.values])
        raise UsageError.because("usage.values", flag=option.flag, form=form)
    read = [option.read(value) for value in values]
    return read[0] if len(read) == 1 else read or True


def _unknown(flag: str, command: str) -> UsageError:
    if command in ("analyse", "explore") and re.match(_PART_OF_A_BOARD + r"\Z", flag):
        return UsageError.because("usage.dash", text=quoted(flag))
    return UsageError.because("usage.unknown", text=quoted(flag))


def _check_count(command: str, operands: list[str]) -> None:
    most = {"analyse": len(operands), "check": len(operands), "explore": 1}.get(command, 0)
    if len(operands) > most:
        key = "usage.unexpected" if command else "usage.no_such_command"
        raise UsageError.because(key, text=quoted(operands[most]), commands=", ".join(COMMANDS))
    if command == "check" and not operands:
        raise UsageError.because("usage.no_bot")
