"""The lines of `_minimax.pyx` that a step of a recorded search is running.

A line is found by what it says and not by its number, so a student can add lines and change them.
If they reword one beyond recognition, its step marks nothing.
"""

import re
import zlib
from pathlib import Path
from typing import NamedTuple

from tateti import _minimax
from tateti.learn.trace import Step

SOURCE = Path(_minimax.__file__).with_name("_minimax.pyx")
_FUNCTIONS = {"minimax": "minimax", "alpha-beta": "alpha_beta", "cached": "cached"}

# What a step does, and a pattern for the lines that do it. An `if` brings its body with it.
_PATTERNS = {
    "start": r"best_value = -UNBEATEN",
    "try": r"add_piece\(|= (minimax|alpha_beta|cached)\(",
    "won": r"if .*\b(is_winner|check_winner)\(",
    "stopped": r"if .*\bis_full\(",
    "table": r"if .*\bsettles\(",
    "pass_max": r"= max\(|^ *if value >=? best_value",
    "pass_min": r"\b(best_value|beta) = .*\bmin\(",
    "cut_off": r"if (alpha >=? beta|beta <=? alpha)",
    "return": r"^    (return best_value|remember\()",
}


class SourceLine(NamedTuple):
    """One line of the file."""

    number: int  # from 1, as an editor counts
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def code(self) -> str:
        """The text without its comment."""
        return self.text.partition("#")[0]


class Listing(NamedTuple):
    """The function that a step is in."""

    lines: list[SourceLine]
    marked: set[int]  # the numbers of the lines that the step runs


def compiled_source() -> str | None:
    """Read `_minimax.pyx`. Return None if it is missing, or has changed since it was compiled."""
    try:
        source = SOURCE.read_bytes()
    except OSError:
        return None
    is_compiled = zlib.crc32(source) == _minimax.CHECKSUM
    return source.decode("utf-8-sig", errors="replace") if is_compiled else None


def listing(source: str, step: Step) -> Listing:
    """Return the function of `source` that `step` is in, with the step's lines marked."""
    kind, node = step
    # A move is tried, and its score is taken, in the call for the position before that move.
    call = node if kind == "settle" else node.parent or node
    method = call.trace.method
    is_ia_move = method == "minimax" and call.parent is None
    lines = function_lines(source, "ia_move" if is_ia_move else _FUNCTIONS[method])
    return Listing(lines, _matching(lines, _PATTERNS[_pattern_name(step)]))


def function_lines(source: str, name: str) -> list[SourceLine]:
    """Return the lines of the function with this name, but for its docstring."""
    # It runs from its `cdef` to its last indented line, and its header may close with a ")".
    found = re.search(rf"^cdef [^\n(]*\b{name}\(.*\n(([ \t)#].*|\r)?\n)*", source, re.M)
    if found is None:
        return []
    first = source.count("\n", 0, found.start()) + 1
    lines = [SourceLine(number, text) for number, text in enumerate(found[0].splitlines(), first)]
    if quoted := [line.number for line in lines if '"""' in line.text]:
        lines = [line for line in lines if not quoted[0] <= line.number <= quoted[-1]]
    while not lines[-1].code.strip():
        lines.pop()
    return lines


def _pattern_name(step: Step) -> str:
    """Return what the step does, as a key of `_PATTERNS`."""
    kind, node = step
    if kind == "try":
        return "try" if node.parent else "start"
    if kind == "pass" and node.parent:
        return "pass_max" if node.parent.is_max else "pass_min"
    if node.size > 1:
        # A cut-off after the last move skips nothing, but it still leaves by that line.
        alpha, beta = node.window(node.settled_at)
        return "cut_off" if node.trace.prunes and alpha >= beta else "return"
    if node.from_table:
        return "table"
    outcome = node.position.outcome
    return "won" if outcome and outcome.winner else "stopped"


def _matching(lines: list[SourceLine], pattern: str) -> set[int]:
    """Return the numbers of the lines that match, and of the lines in the body of each."""
    numbers, body_from = set(), None
    for line in lines:
        if not line.code.strip():
            continue
        if body_from is not None and line.indent >= body_from:
            numbers.add(line.number)
        elif re.search(pattern, line.code):
            numbers.add(line.number)
            body_from = line.indent + 1
        else:
            body_from = None
    return numbers
