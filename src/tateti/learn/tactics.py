"""What can be seen on one 3×3 board: threats, forks, and the best play after a move."""

from collections.abc import Mapping
from functools import reduce

from tateti.background import StopSignal
from tateti.learn.marks import Loop, Marks, Play
from tateti.line import Line
from tateti.players.ratings import RatedMove, best_rated, rate_moves
from tateti.position import Position, opponent, pieces, rules_of, state_of
from tateti.rules.base import MARKS, State
from tateti.rules.small_board import lines_of

Ratings = Mapping[str, RatedMove]  # of every legal move
Drawn = frozenset[State]  # the states that one more visit would draw by repetition

LONGEST_LINE = 7  # in plies: a move, and as many after it as a board can show clearly


def ratings_with_lines(line: Line, stop: StopSignal) -> Ratings:
    """Rate every legal move as Values does, each with the play that is expected to follow it."""
    if not rules_of(line.position).solved:
        return rate_moves(line, stop)
    return exact_ratings(line.position, line.states_seen_twice)


def exact_ratings(position: Position, drawn: Drawn = frozenset()) -> Ratings:
    """Rate every legal move of a solved game, each with the best play that follows it."""
    # Where no piece ever moves or goes, the board can show a whole game.
    longest = len(rules_of(position).cells) if rules_of(position).has_tree else LONGEST_LINE
    ratings = {}
    for move, rating in ratings_without_lines(position, drawn).items():
        line, reached = [move], position.play(move)
        while len(line) < longest and not reached.outcome and state_of(reached) not in drawn:
            line.append(natural_best(reached, ratings_without_lines(reached, drawn)).move)
            reached = reached.play(line[-1])
        ratings[move] = rating._replace(line=tuple(line))
    return ratings


def ratings_without_lines(position: Position, drawn: Drawn) -> Ratings:
    """Rate every legal move of a solved game, in reading order, and follow none of them."""
    values = rules_of(position).values(state_of(position), drawn)
    return {move: RatedMove.exact(move, value) for move, value in values.items()}


def natural_best(position: Position, ratings: Ratings) -> RatedMove:
    """Return the best move. Among equals it blocks, or else makes threats, as a person would."""
    top = best_rated(ratings.values())
    equals = [rating for rating in ratings.values() if rating.rank == top.rank]
    if len(equals) == 1:  # which saves looking for threats
        return top
    to_block = threats(position, opponent(position.turn))

    def appeal(rating: RatedMove) -> tuple[bool, int]:
        return rating.move[-2:] in to_block, len(threats(position.play(rating.move), position.turn))

    return max(equals, key=appeal)


def threats(position: Position, side: str) -> dict[str, Loop]:
    """Return each line with which `side` would win at once if it were to move, by its last cell."""
    rules = rules_of(position)
    their_turn = state_of(position)._replace(player=MARKS.index(side))
    found = {}
    for move in () if rules.line_loses else rules.moves(their_turn):
        cells = rules.after(their_turn, move).cells
        for line in lines_of(cells, their_turn.player, rules.lines):
            found[move[-2:]] = Loop(side, tuple(rules.cells[cell] for cell in line))
    return found


def marks_to_fork(position: Position, rating: RatedMove) -> Marks | None:
    """Mark a forced win or loss only as far as the fork that decides it, with all its lines.

    Return None if it ends in no fork, or if the board cannot show the moves up to it.
    """
    length = rating.depth - 2  # a fork is followed by one block, and the winning move
    if rating.proven == "draw" or not 1 <= length <= len(rating.line):
        return None
    line = rating.line[:length]
    forked, marks = reduce(Position.play, line, position), line_marks(position, line)
    fork = tuple(threats(forked, opponent(forked.turn)).values())
    return marks | Marks(loops=fork) if len(fork) > 1 and len(marks.plays) == length - 1 else None


def line_marks(position: Position, line: tuple[str, ...]) -> Marks:
    """Mark a move and those that follow it, and the three in a row that they end in, if any.

    It stops short where a move lands on a cell that the board shows as taken, unless that move ends
    the game and no other move is marked there.
    """
    marks = Marks(Play(position.turn, line[0]))
    position = position.play(line[0])
    taken = {cell for cell in rules_of(position).cells if position[cell]}
    for move in line[1:]:
        play, position = Play(position.turn, move), position.play(move)
        is_marked = any(one and one.cell == play.cell for one in (marks.origin, *marks.plays))
        if is_marked or (play.cell in taken and not position.outcome):
            return marks
        marks |= Marks(plays=(play,))
    rules, last_mover = rules_of(position), opponent(position.turn)
    made = lines_of(pieces(position), last_mover, rules.lines)
    loops = [Loop(last_mover, tuple(rules.cells[cell] for cell in cells)) for cells in made]
    return marks | Marks(loops=tuple(loops))
