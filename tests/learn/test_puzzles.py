import re
from collections import Counter
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from threading import Event

import pytest

from support import naive, naive_ultimate
from tateti import Position, estimate
from tateti.errors import StoppedError
from tateti.learn.exercise import WinIn
from tateti.learn.puzzles import (
    USUAL_LENGTHS,
    NoSuchLengthError,
    Puzzle,
    make_puzzle,
    puzzle_lengths,
    seed_of_day,
    shortest_win,
)
from tateti.learn.voice import Voice
from tateti.rules import RULES
from tateti.text.language import load_language

SOLVED = [rules for rules in RULES if not rules.startswith("ultimate")]
ENGLISH = Voice(load_language("en"))

cached_puzzle = cache(make_puzzle)


def attempt_at(puzzle):
    return WinIn(puzzle.position, puzzle.moves)


def verdict(turn):
    """Return the key of the sentence that says what a wrong move comes to."""
    return turn.reason.phrases[-1].key


def every_turn(puzzle):
    """Yield each legal move's turn and the moves left after it, along the computer's defence."""
    attempt = attempt_at(puzzle)
    while not attempt.is_solved:
        for move in attempt.position.legal_moves:
            yield attempt.judge(move), attempt.moves_left - 1
        assert attempt.record(attempt.find_answer()).is_right
    assert len(attempt.turns) == puzzle.moves  # so the defence was the longest
    assert attempt.position.outcome.winner == puzzle.position.turn


# ---- The solved games, against the naive solver -------------------------------------------------


def naive_values(position):
    return naive.values(naive.state_from(str(position)), position.rules)


def naive_wins(values):
    """Return each winning move with the length of its win, in the winner's own moves."""
    return {move: (plies + 1) // 2 for move, (result, plies) in values.items() if result == "win"}


@pytest.mark.parametrize("rules", SOLVED)
def test_only_the_answer_wins_and_in_exactly_that_many_moves(rules, sweep):
    for moves in puzzle_lengths(rules):
        for seed in sweep(range(20), 1):
            puzzle = cached_puzzle(rules, seed, moves)
            assert puzzle.moves == moves
            assert len(puzzle.position.legal_moves) > 1
            assert naive_wins(naive_values(puzzle.position)) == {puzzle.answer: moves}


@pytest.mark.parametrize("rules", SOLVED)
def test_no_length_is_left_out(rules, sweep):
    for state in sweep(naive.valid_states(rules), 500):
        wins = naive_wins(naive.values(state, rules))
        if len(wins) == 1:
            assert set(wins.values()) <= set(puzzle_lengths(rules))


@pytest.mark.parametrize("rules", SOLVED)
def test_every_verdict_and_reply_is_the_naive_solvers(rules, sweep):
    for moves in sweep(puzzle_lengths(rules), 3):
        for seed in sweep(range(20), 1):
            for turn, moves_left in every_turn(cached_puzzle(rules, seed, moves)):
                result, plies = naive_values(turn.before)[turn.move]
                assert turn.is_right == (result == "win" and (plies + 1) // 2 <= moves_left + 1)
                if not turn.is_right:
                    assert ("draws" in verdict(turn)) == (result == "draw")
                    assert ("wins_later" in verdict(turn)) == (result == "win")
                replies = naive_values(turn.before.play(turn.move))
                assert turn.reply in (naive.best(replies) if replies else [None])


def test_no_position_repeats_in_the_longest_puzzle_of_an_endless_game():
    puzzle = cached_puzzle("vanishing", 0, puzzle_lengths("vanishing")[-1])
    right = [turn for turn, _ in every_turn(puzzle) if turn.is_right]
    assert max(Counter(turn.before.play(turn.move) for turn in right).values()) == 1


# ---- Ultimate, by brute force with the naive referee --------------------------------------------


@cache
def children(state):
    """Return the states after each move. The engine's choice comes first, only to save time."""
    moves = naive_ultimate.legal_moves(state)
    if len(moves) > 1:
        hint = estimate(Position(naive_ultimate.text_of(state), rules="ultimate"), nodes=3000).move
        moves.sort(key=lambda move: move != hint)
    return [naive_ultimate.after(state, move) for move in moves]


@cache
def can_force_a_win(state, side, plies=None):
    """Say whether `side` wins against every defence: within `plies`, if that is given."""
    if outcome := naive_ultimate.outcome(state):
        return outcome[0] == side
    if plies == 0:
        return False
    later = None if plies is None else plies - 1
    wins = (can_force_a_win(child, side, later) for child in children(state))
    return any(wins) if state[1] == side else all(wins)


def naive_state(position):
    return naive_ultimate.state_from(str(position))


@pytest.fixture
def ultimate_puzzles(request):
    """Puzzles of every length or, by default, only those that brute force can check quickly."""
    is_whole = request.config.getoption("--whole")
    lengths, seeds = (puzzle_lengths("ultimate"), 8) if is_whole else ((1, 2, 3), 1)
    return [cached_puzzle("ultimate", seed, moves) for moves in lengths for seed in range(seeds)]


def test_in_ultimate_only_the_answer_wins_and_in_exactly_that_many_moves(ultimate_puzzles):
    for position, moves, answer in ultimate_puzzles:
        state, side = naive_state(position), position.turn
        assert can_force_a_win(naive_ultimate.after(state, answer), side, 2 * moves - 2)
        assert moves == 1 or not can_force_a_win(state, side, 2 * moves - 3)
        for move in set(naive_ultimate.legal_moves(state)) - {answer}:
            assert not can_force_a_win(naive_ultimate.after(state, move), side)


def test_the_shortest_win_is_that_of_brute_force(sweep):
    found = set()
    for seed in sweep(range(100), 8):
        for state in naive_ultimate.random_game(Random(seed))[-5:]:
            position = Position(naive_ultimate.text_of(state), rules="ultimate")
            lengths = [n for n in (1, 2) if can_force_a_win(state, state[1], 2 * n - 1)]
            assert shortest_win(position, 2) == min(lengths, default=None)
            found.add(shortest_win(position, 2))
    assert found == {1, 2, None}


def test_by_majority_the_shortest_win_may_be_one_with_no_line(sweep):
    def wins(state, side, plies):
        if outcome := naive_ultimate.outcome(state, by_majority=True):
            return outcome[0] == side
        later = (wins(child, side, plies - 1) for child in children(state))
        return plies > 0 and (any(later) if state[1] == side else all(later))

    without_line = 0
    for seed in sweep(range(100), 8):
        for state in naive_ultimate.random_game(Random(seed))[-5:-1]:
            position = Position(naive_ultimate.text_of(state), rules="ultimate-majority")
            lengths = [n for n in (1, 2) if wins(state, state[1], 2 * n)]
            assert shortest_win(position, 2) == min(lengths, default=None)
            without_line += bool(lengths) and not can_force_a_win(state, state[1], 3)
    assert without_line


def test_in_ultimate_every_verdict_and_reply_holds(ultimate_puzzles):
    for puzzle in ultimate_puzzles:
        side = puzzle.position.turn
        for turn, moves_left in every_turn(puzzle):
            moved, replied = naive_state(turn.before.play(turn.move)), naive_state(turn.after)
            assert turn.is_right == can_force_a_win(moved, side, 2 * moves_left)
            if verdict(turn) in ("bad.slower", "bad.too_late"):
                assert not can_force_a_win(replied, side, max(0, 2 * moves_left - 1))
            if turn.before == puzzle.position and not turn.is_right:
                assert verdict(turn) not in ("bad.slower", "bad.too_late")
                assert not can_force_a_win(replied, side)


def test_an_unproven_move_is_only_said_not_to_win_in_time(monkeypatch):
    monkeypatch.setattr("tateti.players.ratings.QUICK_NODES", 1)
    puzzle = cached_puzzle("ultimate", 0, 3)
    turns = map(attempt_at(puzzle).judge, puzzle.position.legal_moves)
    turn = next(turn for turn in turns if verdict(turn) == "bad.too_late")
    assert turn.reason.describe(ENGLISH).startswith(f"{turn.move} does not win in time")
    assert not can_force_a_win(naive_state(turn.after), puzzle.position.turn, 3)


# ---- Seeds and lengths --------------------------------------------------------------------------


@pytest.mark.parametrize(
    ("rules", "moves", "position"),
    [
        ("classic", 3, ".X./O../.X. O"),
        ("misere", 2, "X.O/XOX/... O"),
        ("three-pieces", 5, "O.X/.XX/OO. O"),
        ("vanishing", 9, ".../XXO/OOX O b3,c3,c2,a2,a3,b2"),
        (
            "ultimate",
            6,
            "OX.OOX.OO/XXXOX..../.O.X....X/XO.OX.X../X..OO.O.O/"
            "XX..XX..X/O...XX.../O.X.OX..O/O...O.XOO O 6",
        ),
    ],
)
def test_a_seed_gives_the_same_puzzle_on_every_machine(rules, moves, position):
    assert str(cached_puzzle(rules, 0, moves).position) == position


@pytest.mark.parametrize("rules", RULES)
def test_each_day_has_a_puzzle_of_its_own_and_of_a_usual_length(rules):
    puzzles = [make_puzzle(rules, seed_of_day(date(2026, 1, day))) for day in (1, 2, 3)]
    assert len(set(puzzles)) == 3
    assert {puzzle.moves for puzzle in puzzles} <= set(USUAL_LENGTHS)
    assert make_puzzle(rules, 20260101, puzzles[0].moves) == puzzles[0]


@pytest.mark.parametrize("rules", RULES)
def test_a_length_that_the_rule_set_lacks_names_those_that_it_has(rules):
    lengths = puzzle_lengths(rules)
    for moves in (0, lengths[-1] + 1, 10**30):
        with pytest.raises(NoSuchLengthError, match=", ".join(map(str, lengths)) + "$"):
            make_puzzle(rules, 0, moves)


@pytest.mark.parametrize("rules", RULES)
def test_the_manual_gives_the_real_lengths(rules):
    manual = (Path(__file__).parents[2] / "docs/puzzles.md").read_text("utf-8")
    longest = int(re.search(rf"`{rules}` \| 1 to (\d+)", manual)[1])
    assert puzzle_lengths(rules) == tuple(range(1, longest + 1))


@pytest.mark.parametrize("rules", RULES)
def test_the_search_for_a_puzzle_can_be_stopped(rules):
    stop = Event()
    stop.set()
    with pytest.raises(StoppedError):
        make_puzzle(rules, 0, stop=stop)


# ---- An attempt ---------------------------------------------------------------------------------

FORK = Puzzle(Position("O.X/.../.XO X"), 2, "b2")


def said(attempt, move):
    return attempt.comment(ENGLISH, attempt.record(attempt.judge(move)))


def test_a_puzzle_solved_at_the_first_try_is_unaided():
    attempt = attempt_at(FORK)
    assert said(attempt, "b2") == "Right. One move to go."
    assert not attempt.is_solved
    assert said(attempt, "a3") == "Solved!"
    assert attempt.is_solved_unaided


def test_a_wrong_move_is_refuted_and_leaves_the_right_ones():
    attempt = attempt_at(FORK)
    assert said(attempt, "b1").endswith("X didn't block b2, so O can win there.")
    assert attempt.position == FORK.position
    said(attempt, "b2")
    reached = attempt.position
    said(attempt, "a2")
    assert (attempt.position, attempt.moves_left) == (reached, 1)
    said(attempt, "a3")
    assert attempt.is_solved
    assert not attempt.is_solved_unaided


def test_a_slower_win_is_told_as_one():
    attempt = WinIn(Position("XX./O../O.. X"), 1)
    assert said(attempt, "b2") == "X could have won at once. b2 wins too, but it takes 2 moves."
