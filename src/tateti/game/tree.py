"""A game's moves as a tree: the moves that were played, with side lines and comments."""

from collections.abc import Iterable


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
