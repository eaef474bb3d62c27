"""Checks a program under a rule set too large to solve, by playing games against it."""

from random import Random

from tateti.learn.check import Ask, Progress, Tally
from tateti.players.base import NEVER_STOP, Player
from tateti.players.bots.failures import BotError, UnaskedError
from tateti.players.history import History
from tateti.position import Position

RESULTS = (WINS, DRAWS, LOSSES) = ("wins", "draws", "losses")


class GamesReport(Tally):
    def __init__(self, rules: str, sides: str, level: str) -> None:
        super().__init__(rules, sides)
        self.level = level

    @property
    def games(self) -> int:
        return sum(self.totals[result] for result in RESULTS)


def check_games(
    ask: Ask, rules: str, sides: str, games: int, rival: Player, progress: Progress
) -> GamesReport:
    """Raises BotError if the program never took its first question, or cannot play this game."""
    report = GamesReport(rules, sides, rival.name)
    for done in range(games):
        progress(report, done, games)
        side = sides[done % len(sides)]
        history = History.of(Position(rules=rules))
        rng = Random(done)  # so that every program meets the same rival
        try:
            while not (outcome := history.outcome):
                if history.position.turn == side:
                    history = history.after(ask(history.position))
                else:
                    history = history.after(rival.choose(history, rng, NEVER_STOP))
            report.counts[side][{side: WINS, None: DRAWS}.get(outcome.winner, LOSSES)] += 1
        except BotError as error:
            if error.is_wrong_game or (isinstance(error, UnaskedError) and not done):
                raise
            report.counts[side][LOSSES] += 1
            report.note_error(history.position, error)
            if report.gave_up:
                break
    return report
