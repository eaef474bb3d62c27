import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support import games, naive
from support.practising import (
    MISSED_BLOCK,
    MISSED_WIN,
    TODAY,
    ask,
    day,
    keep,
    learner,
    play,
    solve,
    title,
    visit,
)
from support.reviewed import random_ultimate, small_searches
from support.saved_window import asked as in_store
from tateti.background import NEVER_STOP
from tateti.learn import own_mistakes
from tateti.learn.mistakes import judge_game
from tateti.learn.own_mistakes import MISTAKES_IN_HAND, exercise_for, find_own_mistakes
from tateti.learn.puzzles import make_puzzle
from tateti.learn.voice import Voice
from tateti.saving import library
from tateti.saving.practice import Progress, due_mistakes, keep_reviews, read_progress
from tateti.saving.storage import Storage
from tateti.text.language import load_language, shipped_languages

DAILY, YESTERDAYS = "Today's puzzle", "From your game yesterday"


def titles(practice, count):
    return [title(solve(practice, ask(practice))) for _ in range(count)]


def played_in(asked):
    """Return the move that the exercise asks to do better than."""
    return asked.marks.worse


def days_solved(home, later=0):
    (due,) = in_store(home, due_mistakes, "Ana", "classic", day(later))
    return due.days_solved


def in_database(home, statement):
    with closing(sqlite3.connect(home / "games.sqlite")) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def reviewed(monkeypatch):
    """The moves of each game that Practice has reviewed."""
    seen = []

    def find(game, *rest):
        seen.append(" ".join(game.moves))
        return find_own_mistakes(game, *rest)

    monkeypatch.setattr(own_mistakes, "find_own_mistakes", find)
    return seen


def test_mistakes_come_first_then_todays_puzzle_once_then_endless_ones(home):
    keep(home, MISSED_BLOCK)
    assert titles(visit(home), 4) == [YESTERDAYS, DAILY, "Puzzle 1", "Puzzle 2"]
    assert title(ask(visit(home))) == "Puzzle 3"
    assert titles(visit(home, later=1), 3) == ["From your game of 9 March", DAILY, "Puzzle 3"]


def test_todays_puzzle_is_the_terminals(home):
    assert ask(visit(home)).position == make_puzzle("classic", 20260310).position


def test_todays_puzzle_returns_on_the_next_visit_if_it_was_skipped(home):
    practice = visit(home)
    practice.finish(ask(practice))
    assert title(ask(practice)) == "Puzzle 1"
    assert title(ask(visit(home))) == DAILY


def test_a_mistake_returns_until_it_is_solved_on_two_different_days(home):
    keep(home, MISSED_BLOCK)
    assert titles(visit(home), 1) == [YESTERDAYS]
    assert title(ask(visit(home))) == DAILY
    assert days_solved(home, later=5) == 1
    assert titles(visit(home, later=5), 1) != [DAILY]
    assert title(ask(visit(home, later=6))) == DAILY


def test_a_learned_mistake_returns_if_it_is_made_again(home):
    keep(home, MISSED_BLOCK)
    for later in (0, 1):
        titles(visit(home, later), 1)
    keep(home, MISSED_BLOCK, later=2)
    ask(visit(home, later=2))
    assert days_solved(home, later=2) == 0


@pytest.mark.parametrize(
    "slip", [lambda one: play(one, "c3"), lambda one: setattr(one, "saw_answer", True)]
)
def test_a_wrong_or_shown_answer_does_not_count_and_is_not_asked_again_at_once(home, slip):
    keep(home, MISSED_BLOCK)
    practice = visit(home)
    exercise = ask(practice)
    slip(exercise)
    solve(practice, exercise)
    assert title(ask(practice)) == DAILY
    assert days_solved(home) == 0


def test_the_newest_game_comes_first_and_a_position_comes_once(home):
    keep(home, MISSED_BLOCK, later=-9)
    keep(home, MISSED_WIN, later=-5)
    keep(home, MISSED_BLOCK, later=-2)
    practice = visit(home)
    first, second, third = (ask(practice) for _ in range(3))
    assert title(first) == "From your game of 8 March"
    assert title(second) == "From your game of 5 March"
    assert title(third) == DAILY


def test_a_person_gets_only_their_own_moves_and_each_game_is_reviewed_once(home, reviewed):
    keep(home, MISSED_WIN)
    assert played_in(ask(visit(home))) == "c3"
    assert played_in(ask(visit(home, person="Beto"))) == "b1"
    assert title(ask(visit(home, person=""))) == DAILY
    assert title(ask(visit(home, rules="misere"))) == DAILY
    assert reviewed == [MISSED_WIN]


@pytest.mark.parametrize(
    ("fields", "played"),
    [({"mode": "computer"}, "c3"), ({"mode": "computer", "person_side": "O"}, "b1"), ({}, "c3")],
)
def test_someone_with_no_name_gets_neither_the_computers_moves_nor_a_guests(home, fields, played):
    keep(home, MISSED_WIN, names=("", ""), **fields)
    practice = visit(home, person="")
    assert played_in(ask(practice)) == played
    assert title(ask(practice)) == DAILY


def test_an_unfinished_game_gives_nothing_away(home):
    keep(home, "a1 b2 b1 c1 a2")
    assert title(ask(visit(home))) == DAILY


def test_deleting_a_game_removes_its_mistakes_even_during_its_review(home):
    keep(home, MISSED_BLOCK)
    practice, storage = visit(home), Storage(home)
    asked = ask(practice)
    mistake = in_store(home, due_mistakes, "Ana", "classic", TODAY)[0].mistake
    solve(practice, asked)
    (row,) = in_store(home, library.newest)
    storage.write(lambda database: library.delete(database, row.saved))
    storage.write_and_wait(lambda database: keep_reviews(database, {row.number: [mistake]}))
    for table in ("reviewed", "mistakes", "solved"):
        assert in_database(home, f"SELECT * FROM {table}") == []


@pytest.mark.parametrize("new", ["Anita", ""])
def test_a_review_does_not_bring_back_a_name_that_was_changed_meanwhile(home, new):
    keep(home, MISSED_BLOCK)
    (row,) = in_store(home, library.newest)
    found = {row.number: find_own_mistakes(row.game, judge_game(row.game), TODAY)}
    storage = Storage(home)
    storage.write(lambda database: library.rename(database, "Ana", new))
    storage.write_and_wait(lambda database: keep_reviews(database, found))
    assert in_database(home, "SELECT person FROM mistakes") == [(new,)] * bool(new)
    assert in_database(home, "SELECT * FROM people WHERE name = 'Ana'") == []


def test_a_removed_persons_mistakes_are_not_asked_of_whoever_has_no_name(home):
    keep(home, MISSED_BLOCK, mode="computer", names=("Ana", ""))
    Storage(home).write_and_wait(lambda database: library.rename(database, "Ana", ""))
    assert title(ask(visit(home, person=""))) == DAILY


def test_someone_with_no_name_keeps_their_mistakes_against_a_removed_person(home):
    keep(home, MISSED_WIN, names=("Ana", ""))
    Storage(home).write_and_wait(lambda database: library.rename(database, "Ana", ""))
    assert played_in(ask(visit(home, person=""))) == "b1"


def test_endless_puzzles_grow_as_they_are_solved_and_not_as_they_are_skipped(home):
    practice = visit(home)
    titles(practice, 1)
    for _ in range(4):
        practice.finish(ask(practice))
    lengths = []
    for _ in range(10):
        practice = visit(home)
        exercise = solve(practice, ask(practice))
        practice.finish(exercise)  # as the screen does again on Next
        lengths.append(len(exercise.turns))
    assert lengths == [1, 1, 1, 2, 2, 2, 3, 3, 3, 3]
    assert in_store(home, read_progress, "Ana", "classic") == Progress(14, 10, "2026-03-10")
    assert in_store(home, read_progress, "Beto", "classic") == Progress()


def test_a_missed_win_is_played_to_the_end(home):
    keep(home, MISSED_WIN)
    practice = visit(home)
    exercise = solve(practice, ask(practice))
    assert len(exercise.turns) == 3
    assert exercise.position.outcome.winner == "X"


@pytest.mark.parametrize("rules", games.SOLVED)
def test_the_accepted_moves_are_better_than_the_one_played(rules):
    rng, found = random.Random(3), []
    while len(found) < 4:
        game = games.game(rules=rules)
        while not game.outcome:
            game.play(rng.choice(game.position.legal_moves))
        found += find_own_mistakes(game, judge_game(game), TODAY)
    order = ["loss", "draw", "win"]
    for mistake in found:
        values, exercise = games.cached_values(mistake.position), exercise_for(mistake)
        for move in mistake.position.legal_moves:
            assert exercise.judge(move).is_right == (move in mistake.better)
        for move in mistake.better:
            assert order.index(values[move].result) > order.index(values[mistake.played].result)


def test_in_ultimate_it_waits_for_one_review_and_only_when_no_mistake_is_waiting(home, reviewed):
    for later in (-3, -2, -1):
        keep(home, random_ultimate().moves, later, rules="ultimate")
    practice = visit(home, rules="ultimate")
    with small_searches():
        assert [title(ask(practice)) for _ in range(2)] == [YESTERDAYS] * 2
        assert len(reviewed) == 1
        while title(ask(practice)) == YESTERDAYS:
            pass
        ask(practice)
    assert len(reviewed) == 2  # the second had nothing new, and then the puzzles began


def test_every_guess_in_ultimate_gets_a_verdict_that_keeps_the_answer_secret():
    game = games.game(" ".join(random_ultimate().moves[:30]), rules="ultimate")
    game.resign("X")
    with small_searches():
        found = find_own_mistakes(game, judge_game(game), TODAY)
        rated = [mistake for mistake in found if not mistake.win_in]
        assert rated
        for mistake in rated:
            for move in mistake.position.legal_moves:
                exercise = exercise_for(mistake)
                turn = exercise.judge(move)
                assert turn.is_right == (move in mistake.better)
                for code in shipped_languages():
                    text = exercise.comment(Voice(load_language(code)), turn)
                    assert turn.is_right or mistake.better[0] not in text


def test_the_review_rests_once_enough_is_waiting_but_a_newer_game_wakes_it(home, monkeypatch):
    monkeypatch.setattr(own_mistakes, "_EXACT_REVIEWS_AT_ONCE", 1)
    for later, cell in enumerate(naive.CELLS[1:], start=-20):
        game = games.game(f"{cell} a1")
        while not game.outcome:
            game.play(game.position.legal_moves[0])
        keep(home, game.moves, later)
    learner(home).count_waiting(NEVER_STOP)
    assert len(in_store(home, due_mistakes, "Ana", "classic", TODAY, limit=99)) >= MISTAKES_IN_HAND
    assert in_store(home, library.unreviewed, "classic", "Ana", 1)
    keep(home, MISSED_BLOCK)
    assert title(ask(visit(home))) == YESTERDAYS


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE mistakes SET details = '[]'",
        "UPDATE mistakes SET position = 'nonsense'",
        "PRAGMA user_version = 99",
    ],
)
def test_puzzles_go_on_whatever_is_wrong_with_the_library(home, damage):
    keep(home, MISSED_BLOCK)
    ask(visit(home))
    in_database(home, damage)
    practice = visit(home)
    learner(home).count_waiting(NEVER_STOP)
    assert titles(practice, 3) == [DAILY, "Puzzle 1", "Puzzle 2"]


def test_the_practice_in_the_librarys_format_1_opens_whole(home, reviewed):
    shutil.copytree(Path(__file__).parents[1] / "samples/format-3", home)
    practice = visit(home, later=300)
    assert played_in(ask(practice)) == "a2"
    (due,) = in_store(home, due_mistakes, "Ana", "classic", day(300))
    ask(practice)
    assert due.mistake.played == "a2"
    assert due.mistake.better == ("a3",)
    assert due.mistake.ratings["a2"].proven == "loss"
    assert due.days_solved == 1
    assert in_store(home, read_progress, "Ana", "classic") == Progress(5, 4, "2026-12-22")
    assert reviewed == []
