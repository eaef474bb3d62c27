import re
from collections import Counter
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from threading import Event

import pytest

from support import naive, naive_ultimate
from tateti import IllegalMoveError, Position, estimate
from tateti.errors import StoppedError
from tateti.learn.puzzle_attempt import Attempt, Verdict
from tateti.learn.puzzles import (
    USUAL_LENGTHS,
    NoSuchLengthError,
    Puzzle,
    make_puzzle,
    puzzle_lengths,
    seed_of_day,
    shortest_win,
)
from tateti.rules import RULES
from tateti.text.language import load_language, shipped_languages

SOLVED = [rules for rules in RULES if not rules.startswith("ultimate")]
ENGLISH = load_language("en")

cached_puzzle = cache(make_puzzle)


def every_turn(puzzle):
    """Yield the turn that each legal move gives, all along the computer's defence."""
    attempt = Attempt(puzzle)
    while not attempt.is_solved:
        yield from map(attempt.judge, attempt.position.legal_moves)
        assert attempt.play(attempt.show_answer()).is_right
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
    for state in sweep(naive.valid_states(rules), 2000):
        wins = naive_wins(naive.values(state, rules))
        if len(wins) == 1:
            assert set(wins.values()) <= set(puzzle_lengths(rules))


@pytest.mark.parametrize("rules", SOLVED)
def test_every_verdict_and_reply_is_the_naive_solvers(rules, sweep):
    for moves in puzzle_lengths(rules):
        for seed in sweep(range(20), 1):
            for turn in every_turn(cached_puzzle(rules, seed, moves)):
                result, plies = naive_values(turn.before)[turn.move]
                if result != "win":
                    assert turn.verdict is (Verdict.DRAWS if result == "draw" else Verdict.LOSES)
                elif (plies + 1) // 2 > turn.moves_left + 1:
                    assert turn.verdict is Verdict.SLOWER
                else:
                    assert turn.verdict is (Verdict.SOLVED if plies <= 2 else Verdict.RIGHT)
                replies = naive_values(turn.before.play(turn.move))
                assert turn.reply in (naive.best(replies) if replies else [None])


def test_no_position_repeats_in_the_longest_puzzle_of_an_endless_game():
    puzzle = cached_puzzle("vanishing", 0, puzzle_lengths("vanishing")[-1])
    right = [turn for turn in every_turn(puzzle) if turn.is_right]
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


def ultimate_puzzles(sweep):
    cases = [(seed, moves) for moves in puzzle_lengths("ultimate") for seed in sweep(range(8), 1)]
    return [cached_puzzle("ultimate", *case) for case in cases]


def test_in_ultimate_only_the_answer_wins_and_in_exactly_that_many_moves(sweep):
    for position, moves, answer in ultimate_puzzles(sweep):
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
    for seed in sweep(range(100), 15):
        for state in naive_ultimate.random_game(Random(seed))[-5:-1]:
            position = Position(naive_ultimate.text_of(state), rules="ultimate-majority")
            lengths = [n for n in (1, 2) if wins(state, state[1], 2 * n)]
            assert shortest_win(position, 2) == min(lengths, default=None)
            without_line += bool(lengths) and not can_force_a_win(state, state[1], 3)
    assert without_line


def test_in_ultimate_every_verdict_and_reply_holds(sweep):
    for puzzle in ultimate_puzzles(sweep):
        side = puzzle.position.turn
        for turn in every_turn(puzzle):
            moved, replied = naive_state(turn.before.play(turn.move)), naive_state(turn.after)
            assert turn.is_right == can_force_a_win(moved, side, 2 * turn.moves_left)
            if turn.verdict in (Verdict.SLOWER, Verdict.TOO_LATE):
                assert not can_force_a_win(replied, side, max(0, 2 * turn.moves_left - 1))
            if turn.before == puzzle.position and not turn.is_right:
                assert turn.verdict in (Verdict.LOSES, Verdict.DRAWS)
                assert not can_force_a_win(replied, side)


def test_an_unproven_move_is_only_said_not_to_win_in_time(monkeypatch):
    monkeypatch.setattr("tateti.learn.puzzle_attempt.QUICK_NODES", 1)
    puzzle = cached_puzzle("ultimate", 0, 3)
    turns = map(Attempt(puzzle).judge, puzzle.position.legal_moves)
    turn = next(turn for turn in turns if turn.verdict is Verdict.TOO_LATE)
    assert turn.explain(ENGLISH).startswith(f"{turn.move} does not win within 3 moves")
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
            "X.O.XO..X/O...X.OOO/..OOO..../.OX..O.../X.X.XOOXX/"
            "..X.XOOXX/O..XXXXOX/...O.O..O/XXXOO..XO X *",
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


def test_a_puzzle_solved_at_the_first_try_is_unaided():
    attempt = Attempt(FORK)
    assert attempt.play("b2").explain(ENGLISH) == "Right. One move to go."
    assert attempt.moves_left == 1
    assert not attempt.is_solved
    assert attempt.play("a3").explain(ENGLISH) == "Solved!"
    assert attempt.is_solved_unaided
    with pytest.raises(IllegalMoveError, match="over"):
        attempt.show_answer()


def test_a_wrong_move_stays_with_its_refutation_until_the_next_try():
    attempt = Attempt(FORK)
    assert attempt.play("b1").explain(ENGLISH) == "b1 loses: O wins with b2."
    assert attempt.position == FORK.position.play("b1").play("b2")
    with pytest.raises(IllegalMoveError, match="try again"):
        attempt.play("a2")
    attempt.try_again()
    assert attempt.position == FORK.position
    assert attempt.moves_left == 2
    assert attempt.mistakes == 1


def test_trying_again_keeps_the_right_moves():
    attempt = Attempt(FORK)
    reached = attempt.play("b2").after
    attempt.play("a2")
    attempt.try_again()
    attempt.try_again()
    assert attempt.position == reached
    attempt.play("a3")
    assert attempt.is_solved
    assert not attempt.is_solved_unaided


def test_the_answer_takes_back_a_wrong_move_and_counts_as_help():
    attempt = Attempt(FORK)
    attempt.play("b1")
    assert attempt.show_answer() == "b2"
    assert attempt.position == FORK.position
    assert attempt.saw_answer


def test_an_illegal_move_is_no_mistake():
    attempt = Attempt(FORK)
    with pytest.raises(IllegalMoveError, match="taken"):
        attempt.play("a1")
    assert attempt.mistakes == 0


def test_a_slower_win_is_told_as_one():
    attempt = Attempt(Puzzle(Position("XX./O../O.. X"), 1, "c1"))
    assert attempt.play("b2").explain(ENGLISH).startswith("b2 wins too, but more slowly.")
    assert attempt.is_refuted


@pytest.mark.parametrize("code", shipped_languages())
def test_every_turn_has_a_whole_sentence(code):
    for rules in SOLVED:
        for moves in puzzle_lengths(rules):
            for turn in every_turn(cached_puzzle(rules, 0, moves)):
                sentence = turn.explain(load_language(code), defender="Ana")
                assert "None" not in sentence
                assert turn.is_right or turn.move in sentence
