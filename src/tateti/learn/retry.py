"""Another go at the position before a mistake."""

from tateti.learn.phrases import rating_text
from tateti.learn.ratings import Rating, sure_result
from tateti.learn.review import Review
from tateti.rules.results import Value, best_moves
from tateti.text.language import Language


class Retry:
    """`game` shows the last guess, and after a wrong one, the reply that beats it."""

    def __init__(self, review: Review) -> None:
        self.mistake = review.mistakes[review.game.played]
        self.game = review.game.copy()
        self.revealed = False
        self.number = review.game.played  # of the mistaken move
        self._is_exact = review.is_exact
        self.take_back()
        self.puzzle = self.game.position

    def take_back(self) -> None:
        self.guessed: str | None = None
        self.reply: str | None = None
        self.game.go_to(self.number - 1)

    @property
    def solved(self) -> bool:
        return self.guessed in self.mistake.better_moves

    def guess(self, move: str) -> None:
        self.puzzle.play(move)  # an illegal move raises, with its reason
        self.take_back()
        self.guessed = move
        self.game.play(move)
        if not self.solved and not self.game.outcome:
            self.reply = self._best_reply(self.mistake.ratings[move])
        if self.reply:
            self.game.play(self.reply)

    def _best_reply(self, rating: Rating) -> str | None:
        if isinstance(rating, Value):
            return best_moves(self.game.values())[0]
        return rating.line[1] if len(rating.line) > 1 else None

    def reveal(self) -> None:
        self.take_back()
        self.revealed = True

    def comment(self, words: Language) -> str:
        goal = sure_result(self.mistake.could_have) if self._is_exact else "better"
        if self.solved:
            return words(f"retry.keeps_{goal}")
        if self.guessed:
            return self._why_not(words, self.mistake.ratings[self.guessed])
        if self.revealed:
            key = "retry.answer" if self._is_exact else "retry.likely_answer"
            return words.counted(key, len(self.mistake.better_moves))
        return words(f"retry.find_{goal}")

    def _why_not(self, words: Language, rating: Rating) -> str:
        kind = sure_result(rating) or "worse"
        verdict = words(f"retry.only_{kind}", worth=rating_text(words, rating).lower())
        if not self.reply:
            return verdict
        return f"{verdict} {words(f'retry.reply_{kind}', reply=self.reply)}"
