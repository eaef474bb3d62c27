"""What `tateti text` says about the game as it goes."""

from tateti.game.controller import GameController
from tateti.game.game import COMPUTER, WATCH
from tateti.learn import phrases
from tateti.position import rules_of, state_of
from tateti.rules.base import MARKS, other
from tateti.terminal.board_text import BoardText, marks_for


class Commentary:
    def __init__(self, controller: GameController) -> None:
        self._controller, self._translate = controller, controller.translate
        self._marks = marks_for(controller.settings.symbols)
        self._board = BoardText(self._translate, self._marks, self._name)

    def say(self, key: str, **details: object) -> None:
        print(self._translate(key, **details))

    def beginning(self) -> None:
        game = self._controller.game
        self.say("text.new_game", setup=phrases.setup_text(self._translate, game))
        self.say(f"rules_line.{game.start.rules}")
        for player, mark in self._marks.items():
            if game.mode == COMPUTER and game.is_person(player):
                self.say("text.you_are", mark=mark)
            elif self._name(player) != mark:
                self.say("text.player_is", player=self._name(player), mark=mark)
        self._match_score()

    def last_move(self) -> None:
        game = self._controller.game
        move, player = game.moves[game.played - 1], self._mover(game.played - 1)
        if len(move) == 2:
            self.say("text.places", player=player, cell=move)
        else:
            self.say("text.slides", player=player, source=move[:2], cell=move[2:])
        before = game.positions[game.played - 1]
        if gone := rules_of(before).vanishing_cell(state_of(before), state_of(before).player):
            self.say("text.vanishes", cell=gone)

    def moves_crossed(self, played_before: int) -> None:
        """By an undo or a redo, in the order in which they were crossed."""
        game = self._controller.game
        back = range(played_before - 1, game.played - 1, -1)
        crossed = back or range(played_before, game.played)
        moves = ", ".join(f"{game.moves[index]} ({self._mover(index)})" for index in crossed)
        print(self._translate.plural("text.undone" if back else "text.redone", len(crossed)))
        print(self._translate.plural("text.crossed", len(crossed), moves=moves))

    def state(self) -> None:
        print(
            phrases.state_text(self._translate, self._controller.settings, self._controller.game)
            + "."
        )

    def board(self, in_words: bool = False) -> None:
        """And how the game stands."""
        game, board = self._controller.game, self._board
        if in_words:
            print(*board.in_words(game.position), sep="\n")
        else:
            print("", board.drawn(game.position), "", *board.closed_boards(game.position), sep="\n")
        if ending := phrases.ending_text(self._translate, self._controller.settings, game):
            print(ending)
        self.state()
        if game.outcome:
            self._ending()
        else:
            self._what_to_know()

    def _what_to_know(self) -> None:
        game = self._controller.game
        rules, state = rules_of(game.position), state_of(game.position)
        if remark := rules.remark(state):
            print(remark.explain(self._translate))
        if oldest := rules.vanishing_cell(state, other(state.player)):
            self.say("text.oldest", player=self._name(MARKS[other(state.player)]), cell=oldest)
        if game.person_to_move and rules.must_slide(state):
            self.say("text.slide", example=game.position.legal_moves[0])

    def _ending(self) -> None:
        game = self._controller.game
        if game.scored:
            self._tally()
        self._match_score()
        self.say("text.again")
        if level := self._controller.suggested_level:
            key = "text.offer_harder" if game.series.streak > 0 else "text.offer_easier"
            self.say(
                key, level=phrases.level_name(self._translate, game.start.rules, level).lower()
            )

    def score(self) -> None:
        game = self._controller.game
        if game.mode != WATCH and not game.bot:
            self._tally()
        if not game.scored:
            self.say("text.not_scored")
        self._match_score()

    def _tally(self) -> None:
        score = self._controller.score
        wins = ", ".join(f"{self._name(player)} {score[player]}" for player in "XO")
        self.say("text.score", wins=wins, draws=score["draw"])

    def _match_score(self) -> None:
        series = self._controller.game.series
        if series.winner:
            lost, won = sorted(series.wins)
            self.say("text.match_won", player=self._name(series.winner), won=won, lost=lost)
        elif series.first_to:
            wins = ", ".join(f"{self._name(player)} {series.wins_of(player)}" for player in "XO")
            self.say("text.match", first_to=series.first_to, wins=wins)

    def _mover(self, index: int) -> str:
        return self._name(self._controller.game.positions[index].turn)

    def _name(self, player: str) -> str:
        return phrases.name_in_game(
            self._translate, self._controller.settings, self._controller.game, player
        )
