"""`tateti explore`: which search is asked for, and its tree as a file for Graphviz."""

import io
import sys
from pathlib import Path
from types import SimpleNamespace

from tateti.analysis import METHODS
from tateti.errors import FatalError, quoted
from tateti.learn.exploration import Exploring, first_example
from tateti.learn.recording import Recording
from tateti.position import rules_of
from tateti.rules import DEFAULT_RULES
from tateti.terminal.dot import tree_as_dot
from tateti.terminal.grammar import DOT_DEPTH
from tateti.terminal.options import UsageError, position_argument
from tateti.text.language import Language


def asked_search(options: SimpleNamespace, words: Language) -> Exploring:
    for name in ("depth", "output"):
        if getattr(options, name) is not None and not options.dot:
            raise UsageError.because("usage.needs_dot", flag=f"--{name}")
    rules = options.rules or DEFAULT_RULES
    if options.operands:
        position = position_argument(options.operands[0], rules, words)
    else:
        position = first_example(rules)
    if position.outcome:
        raise UsageError.because("usage.over", position=position)
    return position, options.method or METHODS[0], options.horizon


def write_tree(options: SimpleNamespace, words: Language) -> None:
    position, method, horizon = asked_search(options, words)
    if not rules_of(position).has_tree:
        key = "usage.no_tree" if rules_of(position).solved else "usage.tree_too_large"
        raise UsageError.because(key, rules=position.rules)
    depth = DOT_DEPTH if options.depth is None else options.depth
    try:
        tree = tree_as_dot(Recording(position, method, horizon), depth, words)
    except ValueError as error:
        raise UsageError.because("usage.too_deep") from error

    if options.output is None:
        _print_in_utf8(tree)
    else:
        _write_file(options.output, f"{tree}\n".encode())


def _print_in_utf8(text: str) -> None:
    """Graphviz reads nothing else, whatever the console's own encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(text)


def _write_file(name: str, content: bytes) -> None:
    try:
        Path(name).write_bytes(content)
    except OSError as error:
        details = {"file": quoted(name, limit=200), "cause": error.strerror}
        raise FatalError.because("usage.cannot_write", **details) from error
