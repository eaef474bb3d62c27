"""Why a move is good or bad, in a sentence and in marks on the board, under every rule set.

This is the one source of reasons for the hint, the review, the exercises and "Why that move?".

    explain_choice    b2 makes two threats at once, and O cannot stop both.
    explain_mistake   You didn't block b3.

A mistake's reason never names the better move, so that a person can still look for it. Each rating
that these functions are given must have its line, as those of `tactics.ratings_with_lines` do.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from tateti.learn import tactics
from tateti.learn.facts import IS_GOOD, Fact, facts_about, gains
from tateti.learn.marks import Marks, Play
from tateti.learn.tactics import Ratings
from tateti.learn.voice import Phrase, Voice
from tateti.players.ratings import RatedMove, best_rated
from tateti.position import Position, boards_to_play, opponent, rules_of

CLEARLY_WORSE = 0.03  # two estimates that are closer than this differ mostly by noise
_THEMES = list(IS_GOOD)
_ABOUT_THE_GAME = _THEMES[: _THEMES.index("blocks-large-line")]
_ABOUT_BOARDS = _THEMES[: _THEMES.index("free-choice")]
_SLIGHT = _THEMES[_THEMES.index("sends-nowhere") :]
# What a line may be said to lead to, the weightiest first.
_WORTH_EXPECTING = ("wins-game", "wins-board", "free-choice", "two-in-a-row", "blocks-small-line")
_MOST_NUMBERED = 3  # of the moves that follow in Ultimate, where each one adds an arrow


class Reason(NamedTuple):
    """Something true about a move, to say and to draw."""

    theme: str  # such as "missed-block"; "line" is about the play that follows
    move: str
    phrases: tuple[Phrase, ...]  # each is a sentence, in which {move} is the move
    marks: Marks
    cells: tuple[str, ...]  # that it is about, even where the marks give only a clue to them
    is_against: bool = False  # whether it tells why the move is a mistake

    @property
    def is_bare(self) -> bool:
        """Whether nothing was found to say, except that the engine prefers one move."""
        return self.phrases[0].key.startswith("bare.")

    def describe(self, voice: Voice, **called: str) -> str:
        """Return the reason in words. `called` may give other words for `move` and `rival`."""
        said = [
            voice.say(key, side, **{"move": self.move, **details, **called})
            for key, side, details in self.phrases
        ]
        return " ".join(said)


def explain_move(position: Position, move: str, ratings: Ratings) -> Reason:
    """Say what is wrong with a move if another is clearly better, and else what is good in it."""
    if _is_clearly_worse(move, ratings):
        return explain_mistake(position, move, best_rated(ratings.values()).move, ratings)
    return explain_choice(position, move, ratings)


def _is_clearly_worse(move: str, ratings: Ratings) -> bool:
    """Say whether a move is so much worse than the best that it deserves a reason against it."""
    got, best = ratings[move], best_rated(ratings.values())
    if got.is_exact:  # a slower win is no fault, unless the game could have ended at once
        return got.rank < best.rank and (got.proven != "win" or best.depth == 1)
    loses_needlessly = got.proven == "loss" and best.proven != "loss"
    return loses_needlessly or best.chance - got.chance >= CLEARLY_WORSE


def explain_choice(
    position: Position, move: str, ratings: Ratings, rival: str | None = None
) -> Reason:
    """Say what is good in a move that is about as good as any.

    `rival` is a worse move to compare it with. Without one, the most telling is chosen.
    """
    outcome = position.play(move).outcome
    if outcome and outcome.winner == position.turn:
        return explain_line(position, (move,), "good.wins_now")._replace(theme="wins-game")
    if len(ratings) == 1:
        return saying("only-move", Marks(Play(position.turn, move)), "good.only_move")
    explain = _exact_choice if ratings[move].is_exact else _estimated_choice
    return explain(position, ratings[move], ratings[rival or _move_to_compare(move, ratings)])


def explain_mistake(position: Position, move: str, better: str, ratings: Ratings) -> Reason:
    """Say what is wrong with a move that is worse than the move `better`."""
    if ratings[move].is_exact:
        reason = _exact_mistake(position, ratings[move], ratings)
    else:
        reason = _estimated_mistake(position, ratings[move], ratings[better])
    return reason._replace(is_against=True)


def explain_line(position: Position, line: tuple[str, ...], key: str, **details: object) -> Reason:
    """Return the sentence `key` about a line's first move, with the moves that follow it marked."""
    mark = tactics.line_marks if rules_of(position).solved else _large_line_marks
    return saying("line", mark(position, line), key, **details)


def explain_fact(position: Position, move: str, fact: Fact) -> Reason:
    """Explain a move by a fact, which is either its own or that of another move.

    Another move's fault makes this move safer, and another move's gain is one that it missed.
    """
    origin = fact.marks.origin
    assert origin is not None
    does = Phrase(f"does.{fact.theme}", origin.side, {"board": board_name(fact.board)})
    if origin.move == move:
        return saying(fact.theme, fact.marks, "reason.does", does=does)
    if IS_GOOD[fact.theme]:
        return _missed(position, move, saying(fact.theme, fact.marks, "reason.another", does=does))
    marks = fact.marks._replace(worse=origin.move)
    safer = saying(fact.theme, marks, "reason.safer", rival=origin.move, does=does)
    return safer._replace(move=move)


def with_worth(reason: Reason, rating: RatedMove) -> Reason:
    """Add a sentence on what an estimated move is worth, unless the reason has said that."""
    if rating.is_exact or (rating.proven and reason.theme in ("line", *_ABOUT_THE_GAME)):
        return reason
    assert reason.marks.origin is not None
    key, side = f"worth.{rating.proven or 'chance'}", reason.marks.origin.side
    worth = Phrase(key, side, {"percent": rating.percent})
    return reason._replace(phrases=(*reason.phrases, worth))


def saying(theme: str, marks: Marks, key: str, about: str = "", /, **details: object) -> Reason:
    """Make a reason of one sentence, for the move from which the marks follow.

    The sentence is about the side that makes that move, unless `about` names a side.
    """
    assert marks.origin is not None
    phrase = Phrase(key, about or marks.origin.side, details)
    return Reason(theme, marks.origin.move, (phrase,), marks, marks.cells)


def board_name(board: int) -> Phrase:
    """Return the words for one of Ultimate's small boards, numbered from 0, as in "top left"."""
    return Phrase(f"small_board.{board + 1}")


def _move_to_compare(move: str, ratings: Ratings) -> str:
    """Return a move to compare a good one with: a clearly worse one if there is any.

    Among estimates it is the best of those, and in a solved game the one that loses soonest.
    """
    others = [rating for rating in ratings.values() if rating.move != move]
    if ratings[move].is_exact:
        return min(others, key=lambda rating: rating.rank).move
    limit = ratings[move].chance - CLEARLY_WORSE
    return best_rated([rating for rating in others if rating.chance <= limit] or others).move


def _missed(position: Position, move: str, of_better: Reason) -> Reason:
    """Turn a better move's reason into one against `move`, whose marks are only a clue to it.

    If they leave no clue, the board shows where `move` sends the other side, to compare with.
    """
    after = position.play(move)
    clue = of_better.marks.as_clue(position, after)
    if clue == Marks() and rules_of(position).has_small_boards and not after.outcome:
        clue = Marks(sent_to=boards_to_play(after))
    return of_better._replace(move=move, marks=Marks(Play(position.turn, move)) | clue)


# ---- In a solved game ---------------------------------------------------------------------------


def _exact_choice(position: Position, rating: RatedMove, rival: RatedMove) -> Reason:
    """Say how a move wins, blocks, resists or threatens, or else how it avoids its rival's loss."""
    side, move = position.turn, rating.move
    origin, after = Marks(Play(side, move)), position.play(move)
    fork = tactics.marks_to_fork(position, rating)
    if rating.proven == "win" and fork:
        return saying("fork", fork, "good.to_fork" if fork.plays else "good.fork")
    if rating.proven == "win":
        key = "good.forces_line" if rules_of(position).line_loses else "good.forces_win"
        return explain_line(position, rating.line, key)

    theirs = tactics.threats(position, opponent(side)).get(move[-2:])
    if theirs and not tactics.threats(after, opponent(side)):
        return saying("block", origin | Marks(loops=(theirs,)), "good.blocks")
    if rating.proven == "loss":
        return saying("line", fork or tactics.line_marks(position, rating.line), "good.resists")
    if made := tuple(tactics.threats(after, side).values()):
        return saying("threat", origin | Marks(loops=made), "good.threatens")
    if rival.proven != "loss":
        return saying("line", origin, "good.all_draw")
    fault = _what_follows(position, rival)
    marks = fault.marks if fault.theme != "line" else Marks(fault.marks.origin)
    marks, key = marks._replace(worse=rival.move), f"avoids.{fault.theme}"
    return saying(fault.theme, marks, key, rival=rival.move)._replace(move=move)


def _exact_mistake(position: Position, got: RatedMove, ratings: Ratings) -> Reason:
    """Say what the other side can do after a move, and first any win or fork that it missed."""
    follows = _what_follows(position, got)
    wins = [rating for rating in ratings.values() if rating.proven == "win"]
    at_once = [tactics.line_marks(position, win.line) for win in wins if win.depth == 1]
    forks = [tactics.marks_to_fork(position, win) for win in wins if win.depth == 3]
    if at_once:
        theme, marks = "missed-win", at_once[0]
    elif any(forks) and follows.theme != "missed-block":
        theme, marks = "missed-fork", next(filter(None, forks))
    elif got.proven == "draw":  # a draw is a mistake only because there was a win
        had_a_win = Phrase("bad.missed_forced_win", position.turn)
        return follows._replace(phrases=(had_a_win, *follows.phrases))
    else:
        return follows
    missed = _missed(position, got.move, saying(theme, marks, f"bad.{theme}"))
    phrases = missed.phrases + follows.phrases
    return missed._replace(phrases=phrases, marks=missed.marks | follows.marks)


def _what_follows(position: Position, got: RatedMove) -> Reason:
    """Say what the other side can do after a move that is not the best."""
    if got.proven == "win":
        return explain_line(position, got.line[:1], "bad.wins_later", moves=got.moves_to_end)
    if got.proven == "draw":
        key = "bad.draws" if got.line[1:] else "bad.draws_at_once"
        return explain_line(position, got.line[:2], key)

    marks = tactics.line_marks(position, got.line)
    if got.depth == 1:
        return saying("own-line", marks, "bad.own-line")
    if got.depth == 2:
        cell = got.line[1][-2:]
        was_there = cell in tactics.threats(position, opponent(position.turn))
        key = "bad.missed-block" if was_there else "bad.opened"
        return saying("missed-block", marks, key, cell=cell)
    fork = tactics.marks_to_fork(position, got)
    if fork and got.depth == 4:
        return saying("allowed-fork", fork, "bad.allowed-fork")
    if fork:
        return saying("line", fork, "bad.to_fork")
    key = "bad.forced_line" if rules_of(position).line_loses else "bad.loses"
    return saying("line", marks, key)


# ---- In Ultimate --------------------------------------------------------------------------------


def _estimated_choice(position: Position, rating: RatedMove, rival: RatedMove) -> Reason:
    """Say what is good in a move of Ultimate: a proof, a fact about it, or what it leads to."""
    move, line = rating.move, _searched_line(rating)
    if rating.proven == "loss":
        return explain_line(position, line, "good.worth_a_try")
    if rating.proven == "win" and reduce(Position.play, line, position).outcome:
        return explain_line(position, line, "good.forces_win")

    # 1. A fact that sets the two moves apart, if it is not a slight one.
    apart = _facts_apart(position, move, rival.move)
    if rival.chance >= rating.chance:  # then to call the move safer would claim too much
        apart = [fact for fact in apart if IS_GOOD[fact.theme]]
    telling = [fact for fact in apart if fact.theme not in _SLIGHT]
    # 2. What the move does, although its rival does that too.
    good = [fact for fact in facts_about(position, move).values() if IS_GOOD[fact.theme]]
    telling += sorted(good, key=lambda fact: fact.theme in _SLIGHT and fact not in apart)
    # 3. What its line leads to.
    if not telling and (expected := _expected_gains(position, rating, position.turn)):
        return _expecting("leads_to", expected[0], position.turn)
    if telling or apart:
        return explain_fact(position, move, (telling + apart)[0])
    key = {"win": "good.forces_win", "draw": "good.forces_draw", None: "bare.best"}[rating.proven]
    return explain_line(position, line[:3], key)


def _estimated_mistake(position: Position, got: RatedMove, better: RatedMove) -> Reason:
    """Say what sets a move apart from a better one: a fact, a proof, or what it leads to."""
    side, move, line = position.turn, got.move, _searched_line(got)
    apart = _facts_apart(position, better.move, move)
    is_proven = got.proven in ("loss", "draw")
    if is_proven or better.proven == "win":  # beside a proof, a fact about one cell would mislead
        ends_game = reduce(Position.play, line, position).outcome
        weighty = _ABOUT_THE_GAME if ends_game else _ABOUT_BOARDS
        apart = [fact for fact in apart if fact.theme in weighty]
    if apart:
        return explain_fact(position, move, apart[0])
    if is_proven:
        ending = "_at_once" if position.play(move).outcome else ""
        verb = "loses" if got.proven == "loss" else "draws"
        return explain_line(position, line, f"bad.{verb}{ending}")
    if better.proven == "win":
        win = explain_line(position, _searched_line(better), "bad.missed_forced_win")
        return _missed(position, move, win)

    # No fact sets the two moves apart, so we look for something that only one line leads to.
    def only_in(one: RatedMove, another: RatedMove, gainer: str) -> list[Fact]:
        shared = {fact[:2] for fact in _expected_gains(position, another, gainer)}
        return [fact for fact in _expected_gains(position, one, gainer) if fact[:2] not in shared]

    theirs, own = only_in(got, better, opponent(side)), only_in(better, got, side)
    gain = min(theirs + own, key=lambda fact: _WORTH_EXPECTING.index(fact.theme), default=None)
    if gain is None:
        return explain_line(position, line[:3], "bare.worse")
    if gain in theirs:
        return _expecting("leads_to", gain, opponent(side))
    return _missed(position, move, _expecting("would_lead_to", gain, side))


def _facts_apart(position: Position, better: str, worse: str) -> list[Fact]:
    """Return what is good only in the better move or bad only in the worse, weightiest first."""
    of_better, of_worse, apart = facts_about(position, better), facts_about(position, worse), []
    for theme, is_good in IS_GOOD.items():
        has_it, lacks_it = (of_better, of_worse) if is_good else (of_worse, of_better)
        if theme in has_it and theme not in lacks_it:
            apart.append(has_it[theme])
    return apart


def _searched_line(rating: RatedMove) -> tuple[str, ...]:
    """Return an estimate's expected moves, cut to the depth searched and to a few plies."""
    return rating.line[: max(1, min(rating.depth, tactics.LONGEST_LINE))]


def _steps(position: Position, line: tuple[str, ...]) -> Iterator[tuple[Position, str]]:
    """Yield each move of a line with the position in which it is played."""
    for move in line:
        yield position, move
        position = position.play(move)


def _large_line_marks(position: Position, line: tuple[str, ...]) -> Marks:
    """Mark a move and the first few that follow it, every board that is won, and a winning line."""
    plays = [Play(before.turn, move) for before, move in _steps(position, line)]
    marks = Marks(plays[0], tuple(plays[1 : 1 + _MOST_NUMBERED]))
    for ply, (before, move) in enumerate(_steps(position, line)):
        won = [gain for gain in gains(before, move) if gain.theme in ("wins-game", "wins-board")]
        if won:
            marks |= won[0].marks if ply <= _MOST_NUMBERED else won[0].marks._replace(loops=())
    return marks


def _expected_gains(position: Position, rating: RatedMove, side: str) -> list[Fact]:
    """Return what a side gains in the line that follows a move: the weightiest, soonest, first.

    Past the moves that are numbered only a won board counts, since nothing less can be shown.
    """
    line, found = _searched_line(rating), []
    for ply, (before, move) in enumerate(_steps(position, line)):
        if ply == 0 or before.turn != side:
            continue
        marks = _large_line_marks(position, line[: ply + 1])
        for gain in gains(before, move):
            if gain.theme in _WORTH_EXPECTING and (ply <= _MOST_NUMBERED or gain.marks.won_boards):
                loop = Marks() if gain.marks.won_boards else gain.marks  # or the line has it
                found.append(gain._replace(marks=marks | loop))
        if len(boards_to_play(before)) > 1 and ply <= _MOST_NUMBERED:
            found.append(Fact("free-choice", 0, marks))
    return sorted(found, key=lambda fact: _WORTH_EXPECTING.index(fact.theme))


def _expecting(section: str, gain: Fact, gainer: str) -> Reason:
    """Say what the side `gainer` is expected to gain, with a sentence of a catalogue section."""
    key = f"{section}.{gain.theme}"
    return saying("line", gain.marks, key, gainer, board=board_name(gain.board))
