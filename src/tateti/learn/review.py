"""Going back over a game: its tree of moves, the place in it that is shown, and the verdicts.

The moves that were played are the tree's main line, and a side line is any other branch.
`mistakes.py` does the judging, and `review_text.py` the wording.
"""

from tateti.background import StopSignal
from tateti.game.game import Game
from tateti.game.tree import Node
from tateti.learn.mistakes import Judgement, Mistake
from tateti.learn.reasons import Reason, explain_move, with_worth
from tateti.learn.tactics import Ratings, ratings_with_lines
from tateti.line import Line


class Review:
    """A game's tree with a cursor, and what has been found out about the game so far."""

    node: Node  # the last move on the board
    line: Line  # the moves that lead to it

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.root = game.tree()
        self.main = [self.root]  # the node after 0, 1, 2... moves of the game
        for move in game.standing_moves:
            self.main.append(self.main[-1].add(move))
        self._ply_of = {node: ply for ply, node in enumerate(self.main)}
        self.go_to(self.main[-1])
        self.judgement = Judgement([], {}, None)
        self.progress = 0.0  # the share of the judging that is done, from 0 to 1

    @property
    def total(self) -> int:
        """The number of moves in the game."""
        return len(self.main) - 1

    def note_progress(self, chances: list[float], progress: float) -> None:
        """Take the chances that are known so far. The judging calls this, on its own thread."""
        self.judgement, self.progress = Judgement(chances, {}, None), progress

    # ---- Moving about the tree ------------------------------------------------------------------

    def is_main(self, node: Node) -> bool:
        return node in self._ply_of

    @property
    def main_ply(self) -> int:
        """How many of the moves on the board are the game's own."""
        node = self.node
        while node.parent and not self.is_main(node):
            node = node.parent
        return self._ply_of[node]

    def line_to(self, node: Node) -> Line:
        """Return a new line of the moves that lead to a node. It has no resignation."""
        return Line(self.game.start, node.path())

    def go_to(self, node: Node) -> None:
        """Show the position after a node's move."""
        self.node, self.line = node, self.line_to(node)

    def following(self, node: Node) -> Node | None:
        """Return the move that comes next in a node's own line, if it has one."""
        if self.is_main(node):
            ply = self._ply_of[node]
            return self.main[ply + 1] if ply < self.total else None
        return next(iter(node.children.values()), None)

    def play(self, after: Node, move: str) -> None:
        """Go to a move that is played after a node. A new move begins a side line.

        Raises IllegalMoveError, and then changes nothing.
        """
        self.line_to(after).play(move)
        self.go_to(after.add(move))

    # ---- The mistakes ---------------------------------------------------------------------------

    def mistake_at(self, node: Node | None) -> Mistake | None:
        return self.judgement.mistakes.get(self._ply_of.get(node or self.root, 0))

    @property
    def mistake(self) -> Mistake | None:
        """What was wrong with the last move on the board, if it is a mistake of the game."""
        return self.mistake_at(self.node)

    @property
    def next_mistake(self) -> Node | None:
        """The node of the next mistake or, after the last one, of the first."""
        plies, shown = self.judgement.mistakes, self.main_ply
        in_turn = [ply for ply in plies if ply > shown] or list(plies)
        return self.main[in_turn[0]] if in_turn else None

    @property
    def opening(self) -> Node:
        """Where to open the review: at the first mistake of a person here, or else at the end."""
        for ply, mistake in self.judgement.mistakes.items():
            seat = self.game.seats[mistake.player]
            if seat.is_person and not seat.is_remote:
                return self.main[ply]
        return self.main[-1]


def judge_move(before: Line, move: str, ratings: Ratings | None, stop: StopSignal) -> Reason:
    """Say what is good or bad in a move that is tried at the end of a line. Raises StoppedError.

    `ratings` are those of that position, if they are known already.
    """
    ratings = ratings or ratings_with_lines(before, stop)
    return with_worth(explain_move(before.position, move, ratings), ratings[move])
