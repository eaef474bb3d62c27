"""What the game screen leads to. Each screen is imported when it is first opened."""

from functools import partial

from tateti.position import Position
from tateti.ui.screen import Entry, Stage
from tateti.ui.toolkit.widgets import Action


class Links:
    """An action is None while there is nothing for it to do."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._match = stage.match

    def entries(self, with_why: bool) -> list[Entry]:
        words, game = self._match.words, self._match.game
        can_reset = game.scored and self._match.score.total() > 0
        return [
            *([Entry("why", words("game.why"), self.why, "w")] if with_why else []),
            Entry("explore", words("game.explore"), self._explore, "e"),
            Entry("edit", words("game.edit"), self._edit),
            Entry("reset", words("game.reset"), self._ask_to_reset if can_reset else None),
        ]

    @property
    def why(self) -> Action | None:
        from tateti.learn.why import last_computer_move

        number = last_computer_move(self._match.game)
        return None if number is None else partial(self._open_why, number)

    def _open_why(self, number: int) -> None:
        from tateti.ui.screens.explorer.why import open_why

        open_why(self._stage, self._match.game, number)

    @property
    def review(self) -> Action | None:
        return self._open_review if self._match.game.played else None

    def _open_review(self) -> None:
        from tateti.ui.screens.review.screen import ReviewScreen

        self._stage.open(ReviewScreen(self._stage))

    @property
    def _explore(self) -> Action | None:
        """The present position, or the last one that had a move to find."""
        game = self._match.game
        played = game.played - 1 if game.outcome and not game.forfeit else game.played
        return partial(self._open_explorer, game.positions[played]) if played >= 0 else None

    def _open_explorer(self, position: Position) -> None:
        from tateti.ui.screens.explorer.screen import open_explorer

        open_explorer(self._stage, position, finished=True)

    def _edit(self) -> None:
        from tateti.ui.screens.explorer.editor import open_editor

        open_editor(self._stage, self._match.game.position)

    def _ask_to_reset(self) -> None:
        words = self._match.words
        self._stage.ask(
            words("game.reset_question"), words("game.reset_yes"), self._match.reset_score
        )
