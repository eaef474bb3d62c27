"""What `tateti text` prints about the game as it goes: the moves, the board and the score."""

from tateti.game import phrases
from tateti.game.game import COMPUTER, WATCH
from tateti.game.matched import MATCHED
from tateti.game.seat import Seats
from tateti.playing.controller import GameController
from tateti.terminal.board_text import BoardText, marks_for
from tateti.terminal.dialogue import move_in_words, reminders


class Commentary:
    """Prints sentences about the controller's current game, in the player's language."""

    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        self._translate = controller.translate
        self._marks = marks_for(controller.settings.symbols)
        self._board = BoardText(self._translate, self._marks, self._name_of)

    @property
    def seats(self) -> Seats:
        """The game's seats, with the symbols that the board is printed with."""
        seats = zip(
            self._controller.game.seats.items(), self._controller.settings.symbols, strict=True
        )
        return {side: seat._replace(symbol=symbol) for (side, seat), symbol in seats}

    def say(self, key: str, **details: object) -> None:
        """Print one entry of the catalogue."""
        print(self._translate(key, **details))

    def print_beginning(self) -> None:
        """Print the rules of a new game, and which mark each player has."""
        game = self._controller.game
        self.say("text.new_game", setup=phrases.setup_text(self._translate, game))
        self.say(f"rules_line.{game.start.rules}")
        for side, mark in self._marks.items():
            if game.mode == COMPUTER and game.is_person(side):
                self.say("text.you_are", mark=mark)
            elif self._name_of(side) != mark:
                self.say("text.player_is", player=self._name_of(side), mark=mark)
        self._print_match_score()

    def print_last_move(self) -> None:
        """Print who has just played where, and which piece vanished, if one did."""
        game = self._controller.game
        move = game.moves[game.played - 1]
        before = game.positions[game.played - 1]
        print(*move_in_words(before, move, self._translate, self._name_of), sep="\n")

    def print_undone_or_redone(self, played_before: int) -> None:
        """Print the moves that an undo took back or a redo made again, in that order.

        `played_before` is the number of moves that stood before the undo or the redo.
        """
        game = self._controller.game
        if game.played < played_before:
            key, indexes = "text.undone", range(played_before - 1, game.played - 1, -1)
        else:
            key, indexes = "text.redone", range(played_before, game.played)
        moves = [f"{game.moves[i]} ({self._name_of(game.positions[i].turn)})" for i in indexes]
        print(self._translate.plural(key, len(moves)))
        print(self._translate.plural("text.crossed", len(moves), moves=", ".join(moves)))

    def print_state(self) -> None:
        """Print whose turn it is, or how the game ended."""
        state = phrases.state_text(self._translate, self.seats, self._controller.game)
        print(f"{state}.")

    def print_board(self, in_words: bool = False) -> None:
        """Print the board, drawn or told row by row, and then how the game stands."""
        game = self._controller.game
        if in_words:
            lines = self._board.in_words(game.position)
        else:
            closed_boards = self._board.closed_boards(game.position)
            lines = ["", self._board.drawn(game.position), "", *closed_boards]
        print(*lines, sep="\n")
        if ending := phrases.ending_text(self._translate, self.seats, game):
            print(ending)
        self.print_state()
        if game.outcome:
            self._print_ending()
        else:
            self._print_reminders()

    def print_score(self) -> None:
        """Print the score of the two players, and that of the match if there is one."""
        game = self._controller.game
        if game.mode != WATCH and not game.bot:
            self._print_wins_and_draws()
        if not game.scored:
            self.say("text.not_scored")
        self._print_match_score()

    def _print_reminders(self) -> None:
        """Print what the side to move must know that the board does not show."""
        game = self._controller.game
        sentences = reminders(game.position, self._translate, self._name_of, game.person_to_move)
        for sentence in sentences:
            print(sentence)

    def _print_ending(self) -> None:
        """Print the scores, how to play again, and any level that may suit the person better."""
        game = self._controller.game
        if game.scored:
            self._print_wins_and_draws()
        self._print_match_score()
        self.say("text.again")
        if level := self._controller.suggested_level:
            key = "text.offer_harder" if game.series.streak > 0 else "text.offer_easier"
            key = "text.offer_matched" if level == MATCHED else key
            name = phrases.level_name(self._translate, game.start.rules, level)
            self.say(key, level=name.lower())

    def _print_wins_and_draws(self) -> None:
        score = self._controller.score
        wins = ", ".join(f"{self._name_of(side)} {score[side]}" for side in "XO")
        self.say("text.score", wins=wins, draws=score["draw"])

    def _print_match_score(self) -> None:
        series = self._controller.game.series
        if series.winner:
            lost, won = sorted(series.wins)
            self.say("text.match_won", player=self._name_of(series.winner), won=won, lost=lost)
        elif series.first_to:
            wins = ", ".join(f"{self._name_of(side)} {series.wins_of(side)}" for side in "XO")
            self.say("text.match", first_to=series.first_to, wins=wins)

    def _name_of(self, side: str) -> str:
        return phrases.side_name(self._translate, self.seats, side)
