"""Looks two plies ahead, which is not enough: `tateti check` finds the games that beat it."""

from tateti import Position


def winner(position: Position) -> str | None:
    return position.outcome.winner if position.outcome else None


def move(position: Position) -> str:
    def merit(candidate: str) -> int:
        after = position.play(candidate)
        if winner(after) == position.turn:
            return 1
        endings = [after, *map(after.play, after.legal_moves)]
        return -1 if after.turn in map(winner, endings) else 0

    return max(position.legal_moves, key=merit)
