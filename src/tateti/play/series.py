"""What the games before this one add up to: a match to so many wins, and a streak."""

from typing import NamedTuple

from tateti.position import Outcome

MOST_WINS = 9  # that a match can ask for


class Series(NamedTuple):
    first_to: int = 0  # the wins that take the match; 0 for no match
    wins: tuple[int, int] = (0, 0)  # X's and O's, in the match
    streak: int = 0  # X's wins in a row, or if negative, its losses

    def after(self, outcome: Outcome | None) -> "Series":
        if outcome is None:
            return self
        x_won, o_won = outcome.winner == "X", outcome.winner == "O"
        wins = (self.wins[0] + x_won, self.wins[1] + o_won) if self.first_to else self.wins
        streak = max(self.streak, 0) + 1 if x_won else min(self.streak, 0) - 1 if o_won else 0
        return Series(self.first_to, wins, streak)

    def wins_of(self, player: str) -> int:
        return self.wins["XO".index(player)]

    @property
    def is_under_way(self) -> bool:
        """A match with a win in it, that nobody has taken yet."""
        return any(self.wins) and not self.winner

    @property
    def winner(self) -> str | None:
        """Who has taken the match."""
        return next((p for p in "XO" if self.first_to and self.wins_of(p) >= self.first_to), None)
