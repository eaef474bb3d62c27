"""A game's moves as a tree, with side lines and comments, and that tree as text.

    1. b2 {the centre} b1 $2 (1... a1) 2. a1

As in chess, a side line stands in brackets after the move that it replaces.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

_TOKEN = re.compile(r"\{[^}]*\}|[()]|[^\s(){]+")


class Node:
    """One move, and the moves that have been tried after it. The root has no move.

    The tree does not know the rules, so whoever adds a move must have checked it.
    """

    def __init__(self, move: str = "", parent: "Node | None" = None) -> None:
        self.move = move
        self.parent = parent
        self.children: dict[str, Node] = {}  # by move, in the order that they were added
        self.comment = ""
        self.glyphs: list[str] = []  # chess's judgements of a move, such as "$2" or "!?"

    def add(self, move: str) -> "Node":
        """Return the child for this move, which is added if it is new."""
        if move not in self.children:
            self.children[move] = Node(move, self)
        return self.children[move]

    def follow(self, moves: Iterable[str]) -> "Node":
        """Return the node that these moves lead to, and add any of them that is new."""
        node = self
        for move in moves:
            node = node.add(move)
        return node

    def path(self) -> list[str]:
        """Return the moves that lead from the root to this node."""
        moves, node = [], self
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]

    def remove(self) -> None:
        """Take this move, and all that follows it, out of the tree."""
        if self.parent:
            del self.parent.children[self.move]


# A word of the text, or a side line's first move and its ply: 0 for X's first move, 1 for O's...
_Part = str | tuple[Node, int]


def read_tree(text: str, root: Node | None = None) -> Node:
    """Return the tree that `write_tree` wrote. If a `root` is given, the text is added to it."""
    root = node = root or Node()
    left_off: list[Node] = []  # where to go on from, when each open side line ends
    for token in _TOKEN.findall(text):
        if token == "(":
            left_off.append(node)
            node = node.parent or root
        elif token == ")":
            node = left_off.pop()
        elif token[0] == "{":
            # A friend's message repeats the comments that were sent, and those are not added again.
            if f" {token[1:-1]} " not in f" {node.comment} ":
                node.comment = f"{node.comment} {token[1:-1]}".strip()
        elif token[0] in "$!?":
            node.glyphs += [] if token in node.glyphs else [token]
        elif not token[0].isdigit():
            node = node.add(token)
    return root


def write_tree(root: Node, main_line: Sequence[str], first_side: str) -> str:
    """Return the tree as one line of text, in which `main_line` stands outside all brackets."""
    last, first_ply = root.follow(main_line), int(first_side == "O")
    parts: list[_Part] = [*_notes_on(root), *_parts(root, main_line, first_ply, is_side_line=False)]
    if last is root:
        parts += [(child, first_ply) for child in root.children.values()]
    elif last.children:  # a side line that goes on after the end has to repeat the last move
        parts.append((last, first_ply + len(main_line) - 1))
    # A stack in place of recursion, because side lines may be nested as deep as a game is long.
    words, waiting = [], parts[::-1]
    while waiting:
        part = waiting.pop()
        if isinstance(part, str):
            words.append(part)
        else:
            waiting += reversed(["(", *_side_line(*part), ")"])
    return " ".join(words).replace("( ", "(").replace(" )", ")")


def _side_line(first: Node, ply: int) -> Iterator[_Part]:
    """Give the parts of the side line that begins at `first`, and follows each first child."""
    moves, node = [first.move], first
    while node.children:
        node = next(iter(node.children.values()))
        moves.append(node.move)
    return _parts(first.parent or first, moves, ply, is_side_line=True)


def _parts(node: Node, moves: Sequence[str], first_ply: int, is_side_line: bool) -> Iterator[_Part]:
    """Give each move that leaves `node`, with its number, its notes and the rivals tried for it."""
    was_interrupted = True
    for ply, move in enumerate(moves, start=first_ply):
        if ply % 2 == 0 or was_interrupted:
            yield f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
        rivals = [(child, ply) for child in node.children.values() if child.move != move]
        if is_side_line and ply == first_ply:
            rivals = []  # they are written by the line that this one leaves
        node = node.children[move]
        yield from [move, *_notes_on(node)]
        yield from rivals
        was_interrupted = bool(rivals or node.comment)


def _notes_on(node: Node) -> list[str]:
    comment = " ".join(node.comment.replace("{", "(").replace("}", ")").split())
    return [*node.glyphs, f"{{{comment}}}"] if comment else [*node.glyphs]
