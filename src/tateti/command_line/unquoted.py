"""A position needs no quotes: the shell splits `XO./.X./... O` in two, and we join it again."""

import os
import re
from collections.abc import Sequence

from tateti.rules import RULE_SETS

_BOARD_CHARACTERS = r"[-._XxOob012/|,;\s]+"


def for_argparse(arguments: Sequence[str]) -> list[str]:
    """Rewrite two forms that argparse does not read: `--position ROWS O` and `--names=A B`."""
    rewritten: list[str] = []
    for word in arguments:
        previous = rewritten[-1] if rewritten else ""
        if previous == "--position" and not is_flag(word):
            rewritten[-1] += f"={word}"
        elif previous.startswith("--position=") and _continues(previous.partition("=")[2], word):
            rewritten[-1] += f" {word}"
        elif word.startswith(("--names=", "--symbols=")):
            rewritten += word.split("=", 1)
        else:
            rewritten.append(word)
    return rewritten


def is_flag(word: str) -> bool:
    """Say whether an argument looks like an option. `-`, `-4` and `-........` do not."""
    return word.startswith("-") and not re.fullmatch(r"-[\d.]*", word)


def could_be_a_board(word: str) -> bool:
    """Say whether an argument has only the characters that a 3×3 board is written with."""
    return bool(re.fullmatch(_BOARD_CHARACTERS, word))


def join_positions(words: Sequence[str]) -> list[str]:
    """Join the parts of each position: `["XO.", ".X.", "...", "O"]` gives `["XO. .X. ... O"]`."""
    joined: list[str] = []
    for word in words:
        if joined and _continues(joined[-1], word) and not os.path.isfile(joined[-1]):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _continues(position: str, word: str) -> bool:
    """Say whether `word` is the position's side to move, its last field, or more of its cells."""
    last_fields = [rules.last_field for rules in RULE_SETS.values() if rules.last_field]
    if any(re.fullmatch(field, word) for field in ["[XOxo]", *last_fields]):
        return True
    return _is_part_of_a_board(position) and _is_part_of_a_board(word)


def _is_part_of_a_board(text: str) -> bool:
    """Say whether `text` is some of a board's nine cells, but not all of them."""
    cell_count = len(re.findall(r"[^/|,;\s]", text))
    has_unwritten_cells = re.search(r"\s\s|[,;|]\s*[,;|]", text)  # as in X,O,,,X
    return could_be_a_board(text) and cell_count < 9 and not has_unwritten_cells
