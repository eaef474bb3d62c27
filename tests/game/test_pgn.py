import random
import re
from datetime import date

import pytest

from support.games import DRAWN, O_WINS, X_WINS, game, played
from tateti import Position
from tateti.game.game import Game, SavedGame
from tateti.game.person import clean_name
from tateti.game.pgn import GameTextError, read_games, read_one_game, write_game
from tateti.game.scanning import looks_like_a_game, straightened
from tateti.game.tree import Node, read_tree, write_tree
from tateti.line import Line
from tateti.position import empty_board
from tateti.rules import RULES
from tateti.text.language import load_language

EXAMPLE = """\
[Rules "ultimate"]
[Id "5f0c2a9be1d34477"]
[Date "2026.12.25"]
[X "Ana"]
[O "Computer"]
[Level "hard"]
[Result "*"]

1. e5 d4 2. b1
"""
NAME_PARTS = [*"\"\\[]{}*;.1 ñé“”«'-?", "Computer", '"]', "”]", "1-0", "\N{GRINNING FACE}"]


def read(text, rules="classic"):
    return list(read_games(text, rules, load_language("en")))


def saved(text, rules="classic"):
    (one,) = read(text, rules)
    return one.as_saved


def through_a_chat(text):
    """Join the lines, and curl the quotes as a phone's keyboard does."""
    text = re.sub(r'(?<=\s)"', "“", " ".join(text.split())).replace('"', "”")
    return text.replace("...", "…").replace("1/2", "½").replace("1-0", "1–0")


def random_game(rng):
    names = [clean_name("".join(rng.choices(NAME_PARTS, k=rng.randrange(3))).strip()) for _ in "XO"]
    start = empty_board(rng.choice("XO"), rng.choice(RULES))
    for _ in range(rng.choice([0, 0, 2])):
        start = start.play(rng.choice(start.legal_moves))
    day = rng.choice([None, date(2026, 1, 2), date(987, 6, 5)])
    blank = SavedGame("two-players", "perfect", start, names=tuple(names), date=day)
    if rng.random() < 0.5:
        side, level = rng.choice("XO"), rng.choice(["easy", "7", "matched"])
        blank = blank._replace(mode="computer", level=level, person_side=side)
        blank = blank._replace(names=(names[0], "") if side == "X" else ("", names[0]))
        blank = blank._replace(step=9 * (level == "matched"), seed=123 * (level != "easy"))
    one = Game(blank)
    for _ in range(rng.randrange(60)):
        if not one.outcome:
            one.play(rng.choice(one.position.legal_moves))
    if not one.outcome and rng.random() < 0.3:
        one.resign(rng.choice("XO"))
    return one


def test_a_game_is_written_as_the_manual_shows_it():
    start, day = Position(rules="ultimate"), date(2026, 12, 25)
    example = Game(
        SavedGame("computer", "hard", start, names=("Ana", ""), date=day, id="5f0c2a9be1d34477")
    )
    assert write_game(played(example, "e5 d4 b1")) == EXAMPLE
    assert saved(EXAMPLE) == example.as_saved


@pytest.mark.parametrize(
    ("moves", "result"), [(X_WINS, "1-0"), (O_WINS, "0-1"), (DRAWN, "1/2-1/2"), ("a1", "*")]
)
def test_results(moves, result):
    assert f'[Result "{result}"]' in write_game(game(moves))


def test_a_game_that_o_begins_says_so():
    text = write_game(game("a1 b2 c3", start=".../.../... O"))
    assert '[Start ".../.../... O"]' in text
    assert text.endswith("\n1... a1 2. b2 c3\n")


def test_moves_that_were_undone_are_not_written():
    undone = game("a1 b2 c3")
    undone.go_to(1)
    assert saved(write_game(undone)).moves == ("a1",)


def test_any_games_and_names_come_back_whole_from_one_file(sweep):
    games = [random_game(random.Random(seed)) for seed in sweep(range(300), 50)]
    text = "\n".join(map(write_game, games))
    assert [one.as_saved for one in read(text)] == [one.as_saved for one in games]


def test_they_survive_a_chat_too(sweep):
    rng = random.Random(1)
    for _ in sweep(range(300), 50):
        sent = random_game(rng).as_saved
        if any("1-0" in name or ".." in name for name in sent.names):
            continue  # the chat changes such a name, and nobody could tell that it had
        received = saved(through_a_chat(write_game(Game(sent))))
        assert received._replace(names=sent.names) == sent
        assert list(map(straightened, received.names)) == list(map(straightened, sent.names))


@pytest.mark.parametrize(
    "text",
    [
        "a1 b2 c3",
        "1.A1 B2\r\n2.C3 *",
        "1. a1 1... b2\n\n2. c3",
        '[rules "CLASSIC"][Event "a match"] a1, b2, c3',
        "\ufeff1. a1\N{NO-BREAK SPACE}b2 2. c3",
        '[Date "????.??.??"] [Result ""] a1 b2 c3',
        '[Date "2025"] a1 b2 c3',
        '[Date "2025.??.??"] a1 b2 c3',
    ],
)
def test_tags_numbers_case_and_line_breaks_do_not_matter(text):
    assert saved(text) == game("a1 b2 c3").as_saved


def test_the_rules_default_to_those_given_and_with_no_level_both_sides_are_people():
    assert saved("e5", "ultimate").start.rules == "ultimate"
    assert saved('[O "Computer"] b2').mode == "two-players"


def test_games_without_tags_are_told_apart_by_their_numbers_or_results():
    assert [one.moves for one in read("1. a1 b2 1. c3 * b1")] == [["a1", "b2"], ["c3"], ["b1"]]


@pytest.mark.parametrize(("text", "loser"), [('[Result "1-0"] a1', "O"), ("a1 b2 0-1", "X")])
def test_a_win_on_an_unfinished_board_is_a_resignation(text, loser):
    assert saved(text).resigned == loser


def test_a_last_move_typed_under_a_star_ends_the_game():
    assert Game(saved(f'[Result "*"] {X_WINS}')).winner == "X"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a1 b2 a1", "Move 3, a1, cannot be played. Cell a1 is already taken."),
        (f"{X_WINS} c3", "Move 6, c3, cannot be played. The game is over."),
        ("a1 z9", "Move 2, z9"),
        ("a1 hello b2", "'hello' is neither a move"),
        ("[Rules misere] 1. a1", "'[' is neither a move"),
        ("1. 5 1 9", "'5' is neither a move"),
        ('[X "Ana] a1', "'[X \"' is neither a move"),
        ('[Rules "chess"] e4', "Rules cannot be 'chess'"),
        ('[Level "21"] a1', "Level cannot be '21'"),
        ('[Level "7"] [Seed "-1"] a1', "Seed cannot be '-1'"),
        ('[Date "01/02/2026"] a1', "year first"),
        ('[Start "XXX/.../... O"]', "X has 3 pieces"),
        ('[X "seventeen letters"] a1', "more than 16"),
        ('[Reglas "misere"] a1', 'Write [Rules "misere"]'),
        ('[Id "no/id"] a1', "Id cannot be"),
        ("1. a1 (1. b2 b2) b2", "In a side line, move 2, b2"),
        ('[X "Ana"] 1. a1 b22 2. c3', "'b22' is neither"),
        ('[X "Ana"] 1. a1 b2 2. c', "'c' is neither"),
        ('[X "Ana"] 1. a1 and then\n2. c3', "'and' is neither"),
        ('[X "Ana"] 1. a1\nb2 is what I would play', "'is' is neither"),
        (f'[Result "0-1"] {X_WINS}', "given as 0-1, but the moves give 1-0"),
        ('[Result "1/2-1/2"] a1', "given as 1/2-1/2, but the moves give *"),
        pytest.param("a1 " * 10_001, "at most 10,000 moves", id="too many moves"),
    ],
)
def test_a_bad_game_is_named_with_its_cause_and_costs_only_itself(text, cause):
    first, bad, last = read(f"1. b2 *\n\n{text} *\n\n1. c3")
    assert str(bad).startswith("game 2, at line 3: ")
    assert cause in str(bad)
    assert [first.moves, last.moves] == [["b2"], ["c3"]]


def test_a_word_before_a_game_with_no_tags_is_an_error_in_that_game():
    (error,) = read("hello 1. a1")
    assert "'hello' is neither a move" in str(error)


def test_a_blank_line_parts_games_that_have_no_tags():
    assert [one.moves for one in read("b2 a1\n\nc3 a2 b1")] == [["b2", "a1"], ["c3", "a2", "b1"]]


CHATS = {
    "greeting": "Hola! Te mando la partida ;) (¿vas con b2?)\n{}",
    "words after": "{}\nYour turn :) I nearly played a1, 1-0 to me",
    "WhatsApp": "[12/29, 10:31] Ana: {}",
    "WhatsApp's export": "29/12/26, 10:31 - Ana: {}29/12/26, 10:32 - Beto: ok",
    "Telegram": "Ana, [29.12.2026 10:31]\n{}",
    "a German date": "29. Dez. 2026, Ana: {}",
    "quoted": None,
    "fences": "```pgn\n{}```",
    "quote marks": "«{}»",
    "a time": "{} 10:31 PM ✓✓",
    "a time with a dot": "{}10.31",
    "a remark": "{}(sent from my phone)",
    "the message before it": EXAMPLE.replace(" d4 2. b1", "") + "Beto wrote:\n{}",
}


@pytest.mark.parametrize("form", CHATS)
def test_what_a_chat_adds_around_a_game_is_passed_over(form):
    quoted = "".join(f"> {line}\n" for line in EXAMPLE.splitlines())
    text = CHATS[form].format(EXAMPLE) if CHATS[form] else quoted
    assert looks_like_a_game(text)
    for pasted in (text, text.replace("\n", "\r\n")):
        assert read_one_game(pasted, "classic", load_language("en")).as_saved == saved(EXAMPLE)


def test_a_mistyped_move_never_gives_a_shorter_game(sweep):
    rng = random.Random(2)
    for _ in sweep(range(200), 40):
        sent = random_game(rng)
        tags, _, moves = write_game(sent).partition("\n\n")
        if places := list(re.finditer(r"([a-i][1-9])+", moves)):
            start, end = rng.choice(places).span()
            typo = rng.choice([moves[start:end] + "3", moves[start] + "0"])
            assert isinstance(
                read(f"{tags}\n\n{moves[:start]}{typo}{moves[end:]}")[0], GameTextError
            )


def test_notes_are_read_and_written_again_around_the_main_line():
    (one,) = read("1. b2 {centre} b1 $2 (1... a1) 2. a1 c3 ; forced")
    assert one.moves == ["b2", "b1", "a1", "c3"]
    assert write_game(one).endswith("\n1. b2 {centre} 1... b1 $2 (1... a1) 2. a1 c3 {forced}\n")


def outline(root):
    """Return every path of a tree, with its notes."""
    nodes = [root]
    for node in nodes:
        nodes += node.children.values()
    return {tuple(node.path()): (node.comment, node.glyphs) for node in nodes}


def test_any_tree_comes_back_whole_even_with_a_side_line_after_a_resignation(sweep):
    rng = random.Random(3)
    for _ in sweep(range(150), 25):
        one = random_game(rng)
        root = one.tree()
        for _ in range(rng.randrange(6)):
            line = Line(one.start, rng.choice(list(outline(root))))
            for _ in range(rng.randrange(4)):
                if not line.outcome:
                    line.play(rng.choice(line.position.legal_moves))
            node = root.follow(line.moves)
            node.comment = rng.choice(["", "2. a1; (no)", 'see [X "Ana"]', "1-0 *"])
            node.glyphs = rng.choice([[], ["$2"], ["!?"]])
        one.notes = write_tree(root, one.moves, one.start.turn)
        (back,) = read(write_game(one))
        assert (back.moves, back.resigned) == (one.moves, one.resigned)
        assert outline(back.tree()) == outline(root)


def test_a_new_comment_is_kept_even_if_its_letters_are_in_an_old_one():
    root = read_tree("b2 {no}", read_tree("b2 {not sure}"))
    assert read_tree("b2 {not sure}", root).children["b2"].comment == "not sure no"


def test_side_lines_may_be_nested_deeper_than_python_recurses():
    root = node = Node()
    for _ in range(1100):
        node.add("a1")
        node = node.add("b2")
    assert len(outline(read_tree(write_tree(root, ["a1"], "X")))) == 2201


@pytest.mark.parametrize("text", ["XO./.X./... O", '[["X", "", ""]]', "120000000", "", "x o"])
def test_a_position_does_not_look_like_a_game(text):
    assert not looks_like_a_game(text)


@pytest.mark.parametrize("text", [EXAMPLE, " 1. a1", "b2 a1", through_a_chat(EXAMPLE)])
def test_a_game_does(text):
    assert looks_like_a_game(text)


def test_whatever_a_fuzzed_text_gives_is_an_error_or_a_game_that_can_be_written(sweep):
    outcomes = set()
    for seed in sweep(range(20_000), 250):
        rng, text = random.Random(seed), list(EXAMPLE)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text))
            junk = rng.choices(
                [*EXAMPLE, *NAME_PARTS, "\0", "\ud800", "²", "İ1"], k=rng.randrange(3)
            )
            text[at : at + rng.randrange(4)] = junk
        for one in read("".join(text)):
            outcomes.add(type(one))
            if isinstance(one, Game):
                again = saved(write_game(one))
                assert again._replace(notes=one.notes) == one.as_saved
    assert outcomes == {Game, GameTextError}
