"""Each claim of each reason is checked against the naive referees, and so are its marks."""

import random
from collections import Counter

import pytest

from support import games, naive, naive_facts, naive_ultimate
from support.naive import OTHER
from tateti import Position
from tateti.learn.facts import IS_GOOD
from tateti.learn.reasons import CLEARLY_WORSE, explain_choice, explain_move, with_worth
from tateti.learn.tactics import exact_ratings
from tateti.learn.voice import Voice
from tateti.players.ratings import RatedMove, estimate_moves
from tateti.text.language import LowercasePhrase, load_language, shipped_languages

ENGLISH = Voice(load_language("en"))
VOICES = [
    Voice(load_language(code), {"X": "Ana", "O": LowercasePhrase("el rival")}, you)
    for code in shipped_languages()
    for you in ("X", None)
]


def check_it_can_be_said(reason):
    for voice in VOICES:
        sentence = reason.describe(voice)
        assert len(sentence) <= 130
        assert " a el " not in sentence
        assert " de el " not in sentence
    marks = reason.marks
    marked = {reason.move, marks.origin.move, *(play.cell for play in marks.plays)}
    words = reason.describe(ENGLISH).replace(",", " ").replace(".", " ").split()
    assert {word for word in words if word[0].isalpha() and word[-1].isdigit()} <= marked


# ---- Solved games -------------------------------------------------------------------------------


def solved_reason(text, move, rules="classic"):
    position = Position(text, rules=rules)
    return explain_move(position, move, exact_ratings(position, frozenset()))


def winning_cells(state, side, rules):
    """Return the cells on which a side would win at once, if it were to move."""
    moves = naive.successors((state[0], side, *state[2:]), rules).items()
    return {m[-2:] for m, after in moves if (naive.outcome(after, rules) or [0])[0] == side}


def forks(state, rules):
    """Return the moves that win by making two threats."""
    values = naive.values(state, rules)
    return [
        move
        for move, after in naive.successors(state, rules).items()
        if values[move] == ("win", 3) and len(winning_cells(after, state[1], rules)) > 1
    ]


def first_theme_that_holds(state, move, rules):
    values, after = naive.values(state, rules), naive.successors(state, rules)[move]
    if rules == "misere":
        return "own-line" if naive.lines_of(after[0], state[1]) else "line"
    themes = {
        "missed-win": ("win", 1) in values.values(),
        "missed-block": values[move] == ("loss", 2),
        "missed-fork": forks(state, rules),
        "allowed-fork": forks(after, rules),
        "line": True,
    }
    return next(theme for theme, holds in themes.items() if holds)


def claims(state, move, rules, details):
    """Return, for each sentence, a function that says whether it is true of this move."""
    side, other, after = state[1], OTHER[state[1]], naive.successors(state, rules)[move]
    values = naive.values(state, rules)
    (result, plies), cell = values[move], details.get("cell")
    moves_agree = plies and details.get("moves") == (plies + 1) // 2
    rival = details.get("rival")
    return {
        "good.wins_now": lambda: values[move] == ("win", 1),
        "good.only_move": lambda: len(values) == 1,
        "good.fork": lambda: move in forks(state, rules),
        "good.forces_win": lambda: result == "win",
        "good.to_fork": lambda: result == "win" and plies > 3,
        "good.forces_line": lambda: result == "win" and rules == "misere",
        "good.blocks": lambda: (
            move[-2:] in winning_cells(state, other, rules)
            and not winning_cells(after, other, rules)
        ),
        "good.resists": lambda: result == "loss" and move in naive.best(values),
        "good.threatens": lambda: result == "draw" and winning_cells(after, side, rules),
        "good.all_draw": lambda: set(values.values()) == {naive.DRAW},
        "avoids.own-line": lambda: result == "draw" and values[rival] == ("loss", 1),
        "avoids.missed-block": lambda: result == "draw" and values[rival] == ("loss", 2),
        "avoids.allowed-fork": lambda: (
            result == "draw" and forks(naive.successors(state, rules)[rival], rules)
        ),
        "avoids.line": lambda: result == "draw" and values[rival][0] == "loss",
        "bad.missed-win": lambda: ("win", 1) in values.values() and plies != 1,
        "bad.missed_forced_win": lambda: result == "draw" and "win" in dict(values.values()),
        "bad.missed-fork": lambda: forks(state, rules) and move not in forks(state, rules),
        "bad.missed-block": lambda: (
            cell in winning_cells(state, other, rules) & winning_cells(after, other, rules)
        ),
        "bad.opened": lambda: cell in winning_cells(after, other, rules),
        "bad.allowed-fork": lambda: forks(after, rules),
        "bad.own-line": lambda: rules == "misere" and naive.lines_of(after[0], side),
        "bad.forced_line": lambda: rules == "misere" and result == "loss",
        "bad.loses": lambda: result == "loss",
        "bad.to_fork": lambda: result == "loss" and plies > 4,
        "bad.draws": lambda: result == "draw",
        "bad.draws_at_once": lambda: naive.outcome(after, rules) == (None, ()),
        "bad.wins_later": lambda: result == "win" and moves_agree,
    }


def check_solved_marks(state, marks, rules):
    """The numbered moves are best play, and each loop is a line that is made, or all but made."""
    before, state = state, naive.successors(state, rules)[marks.origin.move]
    for side, move in marks.plays:
        assert side == state[1]
        assert move in naive.best(naive.values(state, rules))
        state = naive.successors(state, rules)[move]
    for side, cells in marks.loops:
        line = tuple(map(naive.CELLS.index, cells))
        if len(line) == 1:
            assert before[0][line[0]] == side
        else:
            assert line in naive.LINES
            assert sum(state[0][cell] == side for cell in line) >= 2


def check_it_ends_in_a_fork(state, marks, rules):
    *lead, last = marks.origin, *marks.plays
    for play in lead:
        state = naive.successors(state, rules)[play.move]
    assert last.move in forks(state, rules)
    threats = winning_cells(naive.successors(state, rules)[last.move], last.side, rules)
    assert len(marks.loops) == len(threats)
    assert threats <= set(marks.cells)


@pytest.mark.parametrize("rules", games.SOLVED)
def test_every_reason_in_a_solved_game_is_true(rules, sweep):
    themes = Counter()
    states = list(naive.valid_states(rules))
    if rules == "vanishing":  # all of its states would take ten minutes
        states = states[::11]
    for state in sweep(states, 60):
        if naive.outcome(state, rules):
            continue
        position = Position(naive.text_of(state), rules=rules)
        ratings, values = exact_ratings(position, frozenset()), naive.values(state, rules)
        best = values[naive.best(values)[0]]
        for move in ratings:
            reason = explain_move(position, move, ratings)
            for key, side, details in reason.phrases:
                assert side == state[1]
                assert claims(state, move, rules, details)[key](), (position, move, key)
                if key.endswith("to_fork"):
                    check_it_ends_in_a_fork(state, reason.marks, rules)
            check_solved_marks(state, reason.marks, rules)
            check_it_can_be_said(reason)
            if values[move][0] != best[0]:
                assert reason.theme == first_theme_that_holds(state, move, rules), (position, move)
                themes[reason.theme] += 1
    expected = {
        "misere": {"own-line", "line"},
        "vanishing": {"missed-win", "missed-block", "line"},  # two pieces make only one line
    }
    usual = {"missed-win", "missed-block", "missed-fork", "allowed-fork"}
    assert set(themes) >= expected.get(rules, usual)


def test_a_missed_block_draws_the_line_and_the_move_that_completes_it():
    reason = solved_reason("XO./.O./..X X", "a3")
    assert reason.describe(ENGLISH._replace(you="X")).startswith("You didn't block b3")
    assert reason.describe(ENGLISH).startswith("X didn't block b3")
    assert reason.marks.loops == (("O", ("b1", "b2", "b3")),)
    assert reason.marks.plays == (("O", "b3"),)


def test_a_fork_has_its_two_lines():
    reason = solved_reason("X../.O./..X O", "c1")
    assert reason.theme == "allowed-fork"
    assert {loop.cells for loop in reason.marks.loops} == {("a1", "a2", "a3"), ("a3", "b3", "c3")}


def test_a_forced_line_is_drawn_only_as_far_as_its_fork():
    reason = solved_reason(".X./.O./... X", "b3")
    assert reason.marks.plays == (("O", "a1"), ("X", "c3"), ("O", "a3"))
    assert {loop.cells for loop in reason.marks.loops} == {("a1", "a2", "a3"), ("c1", "b2", "a3")}
    assert reason.describe(ENGLISH).endswith("lead to two threats at once.")


@pytest.mark.parametrize(
    ("text", "rules", "move"), [("XO./.../... X", "classic", "c1"), (None, "vanishing", "a1")]
)
def test_a_move_that_only_draws_says_that_there_was_a_win(text, rules, move):
    assert solved_reason(text, move, rules).describe(ENGLISH) == (
        f"Another move wins, whatever O does. After {move}, O can hold the draw."
    )


def test_a_missed_win_gives_a_clue_and_not_the_answer():
    reason = solved_reason("XX./O../O.. X", "c3")
    assert reason.cells == ("a1", "b1", "c1")
    assert [loop.cells for loop in reason.marks.loops] == [("a1",), ("b1",)]
    assert "c1" not in reason.describe(ENGLISH)


# ---- Ultimate -----------------------------------------------------------------------------------


def played_out(state, marks):
    """Return the state before the last of the marked moves, and that move."""
    move = marks.origin.move
    for play in marks.plays:
        state, move = naive_ultimate.after(state, move), play.move
        assert play.side == state[1]
    return state, move


def check_estimated(state, reason, ratings, by_majority):
    ((key, side, details),) = reason.phrases
    section, _, name = key.partition(".")
    own, best = ratings[reason.move], next(iter(ratings.values()))

    def themes(move):
        return naive_facts.themes(state, move, by_majority)

    if key == "reason.does":
        assert reason.theme in themes(reason.move)
        assert IS_GOOD[reason.theme] or reason.theme not in themes(best.move)
    elif key == "reason.safer":
        assert reason.theme in themes(details["rival"]) - themes(reason.move)
        assert ratings[details["rival"]].chance < own.chance
        assert reason.marks.worse == details["rival"]
    elif key == "reason.another":
        assert reason.theme in themes(best.move) - themes(reason.move)
    elif section == "leads_to" and name in ("wins-game", "wins-board"):
        board, won = int(details["board"].key[-1]) - 1, set()  # it may be past the numbered moves
        for move in own.line[:7]:
            if state[1] == side and naive_facts.BOARD_OF[move] == board:
                won |= naive_facts.gains(state, move, by_majority)
            state = naive_ultimate.after(state, move)
        assert name in won
        assert name == "wins-game" or (side, board) in reason.marks.won_boards
    elif section == "leads_to":
        before, move = played_out(state, reason.marks)
        assert before[1] == side
        if name == "free-choice":
            assert len(naive_facts.open_boards(before)) > 1
        else:
            assert name in naive_facts.gains(before, move, by_majority)
            assert details["board"].key == f"small_board.{naive_facts.BOARD_OF[move] + 1}"
    elif section == "would_lead_to":
        gained = set()
        for move in best.line[:7]:
            if state[1] == side:
                gained |= naive_facts.gains(state, move, by_majority)
                gained |= {"free-choice"} if len(naive_facts.open_boards(state)) > 1 else set()
            state = naive_ultimate.after(state, move)
        assert name in gained
    elif name == "missed_forced_win":
        assert best.proven == "win"
        assert not reason.marks.plays
    elif name == "only_move":
        assert len(ratings) == 1
    elif section != "bare":
        after = naive_ultimate.after(state, reason.move)
        if name.endswith(("_now", "_at_once")):
            assert naive_ultimate.outcome(after, by_majority)
        result = 1 if "win" in name else 0 if "draw" in name else -1
        assert own.proven == ("draw", "win", "loss")[result]
        if naive_ultimate.room(after) <= 8:
            assert -naive_ultimate.solve(after, by_majority) == result
        assert name != "worth_a_try" or best.proven == "loss"
        played_out(state, reason.marks)
    if section == "would_lead_to" or key == "reason.another":
        assert not reason.marks.plays
        assert all(len(loop.cells) == 1 for loop in reason.marks.loops)
        assert best.move not in reason.describe(ENGLISH)


@pytest.mark.parametrize("rules", ["ultimate", "ultimate-majority"])
def test_every_reason_in_ultimate_is_true_and_nearly_every_move_has_one(rules, sweep):
    rng, sections = random.Random(0), Counter()
    anywhere = [state for game in games.ultimate_games() for state in game[:-1]]
    endings = [state for game in games.ultimate_games() for state in game[-4:-1]]
    for state in sweep(anywhere, 25) + sweep(endings, 25):
        position = Position(naive_ultimate.text_of(state), rules=rules)
        ratings = estimate_moves(position, 1500)
        some = next(iter(ratings)), rng.choice(position.legal_moves)
        for move in ratings if state in endings else some:
            reason = explain_move(position, move, ratings)
            check_estimated(state, reason, ratings, by_majority=rules != "ultimate")
            check_it_can_be_said(reason)
            assert len(reason.marks.plays) <= 3
            sections[reason.phrases[0].key.partition(".")[0]] += 1
    assert {"reason", "good", "bad"} <= set(sections)
    assert sections["bare"] < 0.1 * sections.total()


def rated(**chances):
    return {move: RatedMove(move, chance, None, 1, 1, (move,)) for move, chance in chances.items()}


def test_a_move_that_makes_two_in_a_row_says_so_even_if_the_next_best_does_too():
    position = games.game("d4 b2", rules="ultimate").position
    reason = explain_choice(position, "f4", rated(f4=0.6, d6=0.6 - CLEARLY_WORSE))
    assert reason.describe(ENGLISH) == "f4 makes two in a row in the centre board."
    assert reason.marks.loops == (("X", ("d4", "e4", "f4")),)


def test_the_board_on_the_right_cannot_be_read_as_the_correct_one():
    names = [load_language("en")(f"small_board.{number}") for number in range(1, 10)]
    assert "right" not in names
    assert len(set(names)) == 9


def test_the_answer_tells_the_fact_that_its_clue_promised():
    position, ratings = Position(rules="ultimate"), rated(e5=0.6, c1=0.5)
    assert explain_move(position, "c1", ratings).theme == "keeps-in-board"
    assert explain_choice(position, "e5", ratings, rival="c1").theme == "keeps-in-board"


def test_a_missed_fact_with_no_clue_shows_where_the_move_sent_them():
    reason = explain_move(Position(rules="ultimate"), "c1", rated(e5=0.6, c1=0.5))
    assert "in the centre board, where the new piece is in the way" in reason.describe(ENGLISH)
    assert reason.marks.sent_to == (2,)


def test_the_chances_say_whose_they_are_even_after_a_sentence_about_the_other_side():
    position, ratings = games.game("a1 b1", rules="ultimate").position, rated(f3=0.6, f2=0.3)
    ratings["f2"] = ratings["f2"]._replace(depth=4, line=("f2", "h5", "d4", "b2"))
    reason = with_worth(explain_move(position, "f2", ratings), ratings["f2"])
    assert reason.describe(ENGLISH).startswith("After f2, O is expected to")
    assert reason.describe(ENGLISH).endswith("Chances for X with f2: about 30%.")
    assert reason.describe(ENGLISH._replace(you="X")).endswith("Your chances with f2: about 30%.")
