"""Why a move is good or bad, in a sentence and in marks on the board, under every rule set.

This is the one source of reasons for the hint, the review, the exercises and "Why that move?".

    explain_choice    b2 makes two threats at once, and O cannot stop both.
    explain_mistake   You didn't block b3.

A mistake's reason never names the better move, so that a person can still look for it.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tateti.learn import tactics
from tateti.learn.facts import IS_GOOD, Fact, facts_about, gains
from tateti.learn.marks import Marks, Play
from tateti.learn.tactics import Drawn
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
_ABOUT_ANOTHER_MOVE = ("reason.another", "would_lead_to.", "bad.missed_forced_win", "bare.worse")

Ratings = Mapping[str, RatedMove]


class Reason(NamedTuple):
    """Something true about a move, to say and to draw."""

    theme: str  # such as "missed-block"; "line" is about the play that follows
    move: str
    phrases: tuple[Phrase, ...]  # each is a sentence, in which {move} is the move
    marks: Marks
    cells: tuple[str, ...]  # that it is about, even where the marks give only a clue to them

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


def explain_move(
    position: Position, move: str, ratings: Ratings, drawn: Drawn = frozenset()
) -> Reason:
    """Say what is wrong with a move if another is clearly better, and else what is good in it."""
    got, best = ratings[move], best_rated(ratings.values())
    if is_clearly_worse(got, best):
        got = tactics.with_best_play(position, got, drawn)
        return explain_mistake(position, got, best.move, ratings)
    return explain_choice(position, move, ratings, drawn)


def is_clearly_worse(got: RatedMove, best: RatedMove) -> bool:
    """Say whether a move deserves a reason against it, beside the best one."""
    if got.is_exact:  # a slower win is no fault, unless the game could have ended at once
        return got.rank < best.rank and (got.proven != "win" or best.depth == 1)
    loses_needlessly = got.proven == "loss" and best.proven != "loss"
    return loses_needlessly or best.chance - got.chance >= CLEARLY_WORSE


def explain_choice(
    position: Position,
    move: str,
    ratings: Ratings,
    drawn: Drawn = frozenset(),
    rival: str | None = None,
) -> Reason:
    """Say what is good in a move that is about as good as any.

    `rival` is a worse move to compare it with. Without one, the most telling is chosen.
    """
    rating = tactics.with_best_play(position, ratings[move], drawn)
    after = position.play(move)
    if after.outcome and after.outcome.winner == position.turn:
        return _saying("wins-game", position, _line_marks(position, (move,)), "good.wins_now")
    if len(ratings) == 1:
        return _saying("only-move", position, Marks(Play(position.turn, move)), "good.only_move")
    rival = rival or _move_to_compare(move, ratings)
    if rating.is_exact:
        worse = tactics.with_best_play(position, ratings[rival], drawn)
        return _exact_choice(position, rating, worse)
    return _estimated_choice(position, rating, ratings[rival])


def explain_mistake(position: Position, got: RatedMove, better: str, ratings: Ratings) -> Reason:
    """Say what is wrong with the move `got`, which must have its line, and is worse than `better`.

    An exact rating gets its line from `tactics.with_best_play`.
    """
    if got.is_exact:
        return _exact_mistake(position, got, ratings)
    return _estimated_mistake(position, got, ratings[better])


def explain_line(position: Position, line: tuple[str, ...], key: str, **details: object) -> Reason:
    """Return the sentence `key` about a move, with the moves that follow it marked."""
    return _saying("line", position, _line_marks(position, line), key, **details)


def explain_fact(position: Position, fact: Fact) -> Reason:
    """Say that a fact holds for its move, as in "e5 wins the centre board"."""
    return _saying(fact.theme, position, fact.marks, "reason.does", does=_does(position, fact))


def explain_safer(position: Position, move: str, fault: Fact) -> Reason:
    """Say that a move does not have the fault of another, and show that fault."""
    assert fault.marks.origin is not None
    rival = fault.marks.origin.move
    marks, does = fault.marks._replace(worse=rival), _does(position, fault)
    reason = _saying(fault.theme, position, marks, "reason.safer", rival=rival, does=does)
    return reason._replace(move=move)


def explain_missed(position: Position, move: str, fact: Fact) -> Reason:
    """Say that a fact holds for another move than `move`, with only a clue to which."""
    phrase = Phrase("reason.another", position.turn, {"does": _does(position, fact)})
    return _missed(fact.theme, position, move, phrase, fact.marks)


def explain_sending(position: Position, marks: Marks) -> Reason:
    """Say to which small board the marks' move sends the other side."""
    board = _board_name(marks.sent_to[0])
    return _saying("line", position, marks, "reason.sends", board=board)


def with_worth(reason: Reason, rating: RatedMove) -> Reason:
    """Add a sentence on what an estimated move is worth, unless the reason has said that."""
    if rating.is_exact or (rating.proven and reason.theme in ("line", *_ABOUT_THE_GAME)):
        return reason
    assert reason.marks.origin is not None
    side, said = reason.marks.origin.side, reason.phrases[0].key
    chance = "chance_named" if said.startswith(_ABOUT_ANOTHER_MOVE) else "chance"
    key = f"worth.{rating.proven or chance}"
    return reason._replace(
        phrases=(*reason.phrases, Phrase(key, side, {"percent": rating.percent}))
    )


def _move_to_compare(move: str, ratings: Ratings) -> str:
    """Return a move to compare a good one with: a clearly worse one if there is any.

    Among estimates it is the best of those, and in a solved game the one that loses soonest.
    """
    others = [rating for rating in ratings.values() if rating.move != move]
    if ratings[move].is_exact:
        return min(others, key=lambda rating: rating.rank).move
    limit = ratings[move].chance - CLEARLY_WORSE
    return best_rated([rating for rating in others if rating.chance <= limit] or others).move


def _saying(theme: str, position: Position, marks: Marks, key: str, **details: object) -> Reason:
    """Make a reason of one sentence, about the move from which the marks follow."""
    assert marks.origin is not None
    phrase = Phrase(key, position.turn, details)
    return Reason(theme, marks.origin.move, (phrase,), marks, marks.cells)


def _missed(theme: str, position: Position, move: str, phrase: Phrase, marks: Marks) -> Reason:
    """Make the reason that `move` lacks what another has. Its `marks` become a mere clue.

    If they leave no clue, the board shows where `move` sends the other side, to compare with.
    """
    after = position.play(move)
    clue = marks.as_clue(position, after)
    if clue == Marks() and rules_of(position).has_small_boards and not after.outcome:
        clue = Marks(sent_to=boards_to_play(after))
    return Reason(theme, move, (phrase,), Marks(Play(position.turn, move)) | clue, marks.cells)


def _line_marks(position: Position, line: tuple[str, ...]) -> Marks:
    return (tactics.line_marks if rules_of(position).solved else _large_line_marks)(position, line)


# ---- In a solved game ---------------------------------------------------------------------------


def _exact_choice(position: Position, rating: RatedMove, rival: RatedMove) -> Reason:
    side, move = position.turn, rating.move
    origin, after = Marks(Play(side, move)), position.play(move)
    if rating.proven == "win":
        if fork := tactics.marks_to_fork(position, rating):
            return _saying("fork", position, fork, "good.to_fork" if fork.plays else "good.fork")
        key = "good.forces_line" if rules_of(position).line_loses else "good.forces_win"
        return explain_line(position, rating.line, key)

    theirs = tactics.threats(position, opponent(side)).get(move[-2:])
    if theirs and not tactics.threats(after, opponent(side)):
        return _saying("block", position, origin | Marks(loops=(theirs,)), "good.blocks")
    if rating.proven == "loss":
        marks = tactics.marks_to_fork(position, rating) or tactics.line_marks(position, rating.line)
        return _saying("line", position, marks, "good.resists")
    if made := tuple(tactics.threats(after, side).values()):
        return _saying("threat", position, origin | Marks(loops=made), "good.threatens")
    if rival.proven != "loss":
        return _saying("line", position, origin, "good.all_draw")
    fault = _what_follows(position, rival)
    marks = fault.marks if fault.theme != "line" else Marks(fault.marks.origin)
    marks, key = marks._replace(worse=rival.move), f"avoids.{fault.theme}"
    return _saying(fault.theme, position, marks, key, rival=rival.move)._replace(move=move)


def _exact_mistake(position: Position, got: RatedMove, ratings: Ratings) -> Reason:
    follows = _what_follows(position, got)
    if rules_of(position).line_loses:
        return follows
    wins = [rating for rating in ratings.values() if rating.proven == "win"]
    at_once = [rating for rating in wins if rating.depth == 1]
    forks = [tactics.fork_lines(position, one.move) for one in wins if one.depth == 3]
    if at_once:
        theme, marks = "missed-win", tactics.line_marks(position, (at_once[0].move,))
    elif any(forks) and follows.theme != "missed-block":
        theme, marks = "missed-fork", Marks(loops=next(filter(None, forks)))
    else:
        return follows
    missed = _missed(theme, position, got.move, Phrase(f"bad.{theme}", position.turn), marks)
    return missed._replace(
        phrases=missed.phrases + follows.phrases, marks=missed.marks | follows.marks
    )


def _what_follows(position: Position, got: RatedMove) -> Reason:
    """Say what the other side can do after a move that is not the best."""
    after = position.play(got.move)
    if got.proven == "win":
        return explain_line(position, got.line[:1], "bad.wins_later", moves=got.moves_to_end)
    if got.proven == "draw":
        key = "bad.draws" if got.line[1:] else "bad.draws_at_once"
        return explain_line(position, got.line[:2], key)

    marks = tactics.line_marks(position, got.line)
    if got.depth == 1:
        return _saying("own-line", position, marks, "bad.own-line")
    if got.depth == 2:
        cell = got.line[1][-2:]
        was_there = cell in tactics.threats(position, after.turn)
        key = "bad.missed-block" if was_there else "bad.opened"
        return _saying("missed-block", position, marks, key, cell=cell)
    if fork := tactics.marks_to_fork(position, got):
        if got.depth == 4:
            return _saying("allowed-fork", position, fork, "bad.allowed-fork")
        return _saying("line", position, fork, "bad.to_fork")
    key = "bad.forced_line" if rules_of(position).line_loses else "bad.loses"
    return _saying("line", position, marks, key)


# ---- In Ultimate --------------------------------------------------------------------------------


def _estimated_choice(position: Position, rating: RatedMove, rival: RatedMove) -> Reason:
    move, line = rating.move, _searched_line(rating)
    if rating.proven == "loss":
        return explain_line(position, line, "good.worth_a_try")
    if rating.proven == "win" and _ends_the_game(position, line):
        return explain_line(position, line, "good.forces_win")

    # 1. A fact that sets the two moves apart, if it is not a slight one.
    own = facts_about(position, move)
    apart = _facts_apart(own, facts_about(position, rival.move))
    if rival.chance >= rating.chance:  # then to call the move safer would claim too much
        apart = [fact for fact in apart if IS_GOOD[fact.theme]]
    # 2. What the move does, although its rival does that too.
    telling = [fact for fact in apart if fact.theme not in _SLIGHT]
    good = [fact for fact in own.values() if IS_GOOD[fact.theme]]
    telling += sorted(good, key=lambda fact: fact.theme in _SLIGHT and fact not in apart)
    # 3. What its line leads to.
    if not telling and (expected := _expected_gains(position, line, position.turn)):
        return _expecting(expected[0], position.turn)
    for fact in telling + apart:
        is_its_own = IS_GOOD[fact.theme]
        return explain_fact(position, fact) if is_its_own else explain_safer(position, move, fact)
    key = {"win": "good.forces_win", "draw": "good.forces_draw", None: "bare.best"}[rating.proven]
    return explain_line(position, line[:3], key)


def _estimated_mistake(position: Position, got: RatedMove, better: RatedMove) -> Reason:
    side, move, line = position.turn, got.move, _searched_line(got)
    apart = _facts_apart(facts_about(position, better.move), facts_about(position, move))
    is_proven = got.proven in ("loss", "draw")
    if is_proven or better.proven == "win":  # beside a proof, a fact about one cell would mislead
        weighty = _ABOUT_THE_GAME if _ends_the_game(position, line) else _ABOUT_BOARDS
        apart = [fact for fact in apart if fact.theme in weighty]
    for fact in apart:
        is_missed = IS_GOOD[fact.theme]
        return explain_missed(position, move, fact) if is_missed else explain_fact(position, fact)
    if is_proven:
        ending = "_at_once" if position.play(move).outcome else ""
        verb = "loses" if got.proven == "loss" else "draws"
        return explain_line(position, line, f"bad.{verb}{ending}")
    if better.proven == "win":
        phrase = Phrase("bad.missed_forced_win", side)
        return _missed(
            "line", position, move, phrase, _large_line_marks(position, _searched_line(better))
        )

    # No fact sets the two moves apart, so we look for something that only one line leads to.
    def only_in(one: RatedMove, another: RatedMove, gainer: str) -> list[Fact]:
        shared = {fact[:2] for fact in _expected_gains(position, _searched_line(another), gainer)}
        found = _expected_gains(position, _searched_line(one), gainer)
        return [fact for fact in found if fact[:2] not in shared]

    theirs, own = only_in(got, better, opponent(side)), only_in(better, got, side)
    for theme in _WORTH_EXPECTING:
        for fact in (fact for fact in theirs if fact.theme == theme):
            return _expecting(fact, opponent(side))
        for fact in (fact for fact in own if fact.theme == theme):
            phrase = Phrase(f"would_lead_to.{theme}", side, {"board": _board_name(fact.board)})
            return _missed("line", position, move, phrase, fact.marks)
    return explain_line(position, line[:3], "bare.worse")


def _facts_apart(of_better: Mapping[str, Fact], of_worse: Mapping[str, Fact]) -> list[Fact]:
    """Return what is good only in the better move or bad only in the worse, weightiest first."""
    apart = []
    for theme, is_good in IS_GOOD.items():
        has_it, lacks_it = (of_better, of_worse) if is_good else (of_worse, of_better)
        if theme in has_it and theme not in lacks_it:
            apart.append(has_it[theme])
    return apart


def _does(position: Position, fact: Fact) -> Phrase:
    return Phrase(f"does.{fact.theme}", position.turn, {"board": _board_name(fact.board)})


def _board_name(board: int) -> Phrase:
    return Phrase(f"small_board.{board + 1}", "X")


def _searched_line(rating: RatedMove) -> tuple[str, ...]:
    """Return the start of an estimate's line, as far as the search saw and a person can follow."""
    return rating.line[: max(1, min(rating.depth, tactics.LONGEST_LINE))]


def _steps(position: Position, line: tuple[str, ...]) -> Iterator[tuple[Position, str]]:
    """Yield each move of a line with the position in which it is played."""
    for move in line:
        yield position, move
        position = position.play(move)


def _ends_the_game(position: Position, line: tuple[str, ...]) -> bool:
    *_, (before, last_move) = _steps(position, line)
    return before.play(last_move).outcome is not None


def _large_line_marks(position: Position, line: tuple[str, ...]) -> Marks:
    """Mark a move and the first few that follow it, every board that is won, and a winning line."""
    plays = [Play(before.turn, move) for before, move in _steps(position, line)]
    marks = Marks(plays[0], tuple(plays[1 : 1 + _MOST_NUMBERED]))
    for ply, (before, move) in enumerate(_steps(position, line)):
        won = [gain for gain in gains(before, move) if gain.theme in ("wins-game", "wins-board")]
        if won:
            marks |= won[0].marks if ply <= _MOST_NUMBERED else won[0].marks._replace(loops=())
    return marks


def _expected_gains(position: Position, line: tuple[str, ...], side: str) -> list[Fact]:
    """Return what a side gains in a line after its first move: the weightiest, soonest, first.

    Past the moves that are numbered only a won board counts, since nothing less can be shown.
    """
    found = []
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


def _expecting(gain: Fact, gainer: str) -> Reason:
    """Say what a side is expected to gain after a move."""
    assert gain.marks.origin is not None
    phrase = Phrase(f"leads_to.{gain.theme}", gainer, {"board": _board_name(gain.board)})
    return Reason("line", gain.marks.origin.move, (phrase,), gain.marks, gain.marks.cells)
