"""Going back over a finished game. It works on a copy, so the game and score stay as they are."""

from typing import NamedTuple

from tateti.play.game import Game


class Mistake(NamedTuple):
    """A person's move that worsened their exact result."""

    could_have: str
    got: str
    better_moves: tuple[str, ...]  # every move that kept the result


class Review:
    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.mistakes: dict[int, Mistake] = {}  # by move number, from 1
        for number, move in enumerate(self.game.moves, start=1):
            self.game.go_to(number - 1)
            if self.game.is_person(self.game.position.turn) and (mistake := self._judge(move)):
                self.mistakes[number] = mistake
        self.go_to(min(self.mistakes, default=len(self.game.moves)))

    def _judge(self, move: str) -> Mistake | None:
        values = self.game.values()
        best = max(values.values()).result
        if values[move].result == best:
            return None
        keeping = tuple(other for other, value in values.items() if value.result == best)
        return Mistake(best, values[move].result, keeping)

    def go_to(self, number: int) -> None:
        self.game.go_to(max(0, min(number, len(self.game.moves))))

    @property
    def mistake(self) -> Mistake | None:
        """What was wrong with the move just shown, if anything."""
        return self.mistakes.get(self.game.played)


class Retry:
    """Another go at the position before a mistake."""

    def __init__(self, review: Review) -> None:
        self.mistake = review.mistakes[review.game.played]
        self.game = review.game.copy()
        self.game.go_to(self.game.played - 1)
        self.wrong_result: str | None = None  # where the last guess would have led
        self.solved = False
        self.revealed = False

    def guess(self, move: str) -> None:
        self.game.position.play(move)  # an illegal move raises, with its reason
        self.solved = move in self.mistake.better_moves
        self.wrong_result = None if self.solved else self.game.values()[move].result
        if self.solved:
            self.game.play(move)

    def reveal(self) -> None:
        self.revealed, self.wrong_result = True, None
