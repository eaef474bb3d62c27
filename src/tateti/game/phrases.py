"""What the sides are called, and the sentences about a game that the window and terminal share."""

from tateti.game.game import TWO_PLAYERS, Game
from tateti.game.seat import Seats, lone_person
from tateti.line import Line
from tateti.players.levels import LEVELS, STEPS
from tateti.players.ratings import RatedMove
from tateti.position import opponent, rules_of, small_board_results
from tateti.rules import RULE_SETS
from tateti.rules.results import Value
from tateti.text.language import LowercasePhrase, Translator


def side_name(translate: Translator, seats: Seats, side: str) -> str:
    """Return what a sentence calls a side: the person's name, or else their symbol's.

    A picture has no name, so its side is "your side", "the computer", or "Player 1" or 2.
    """
    seat = seats[side]
    if seat.name:
        return seat.name
    if not seat.symbol.png:
        symbol = seat.symbol
        return symbol.name if symbol.is_character else translate(f"symbol.{symbol.name}")
    if seat.program:
        return seat.program
    if lone_person(seats) and not seat.is_remote:
        return LowercasePhrase(translate("player.yours" if seat.is_person else "player.machine"))
    return translate(f"player.{side}")


def side_label(translate: Translator, seats: Seats, side: str) -> str:
    """Return what a card or a list calls a side, such as "Ana", "You" or "Computer"."""
    seat, person = seats[side], lone_person(seats)
    if seat.name or seat.program or not person:
        return seat.name or seat.program or side_name(translate, seats, side)
    if seat.is_remote:
        return translate("sharing.friend")
    return translate("player.you" if side == person else "player.computer")


def sentence_about(
    translate: Translator, seats: Seats, key: str, side: str, /, **details: object
) -> str:
    """Return the entry `key`, in which {player} is `side` and {other} is its opponent.

    A person who would be called "your side" is spoken to as "you", with the entry `key_you`.
    """
    player, other = side_name(translate, seats, side), side_name(translate, seats, opponent(side))
    is_you = seats[side].is_person and isinstance(player, LowercasePhrase)
    return translate(f"{key}_you" if is_you else key, player=player, other=other, **details)


def state_text(translate: Translator, seats: Seats, line: Line) -> str:
    """Return whose turn it is or how the game ended, such as "X to move" or "Draw"."""
    if line.outcome and not line.winner:
        return translate("state.draw")
    side = line.winner or line.position.turn
    name = side_name(translate, seats, side)
    if isinstance(name, LowercasePhrase):  # it cannot begin a sentence
        name = translate(f"player.{side}")
    return translate("state.wins", player=name) if line.winner else turn_text(translate, side, name)


def turn_text(translate: Translator, side: str, name: str) -> str:
    """Return that it is the turn of `side`, who is called `name`."""
    # "Player 1" has a sentence of its own, because in Spanish it needs an article.
    is_number = name == translate(f"player.{side}")
    return translate(f"game.{side}_to_move" if is_number else "state.to_move", player=name)


def ending_text(translate: Translator, seats: Seats, line: Line) -> str | None:
    """Return why the game ended, if the board does not make that plain, or else None."""
    if line.drawn_by_repetition:
        return translate("state.repetition")
    if not line.winner:
        return None
    loser = opponent(line.winner)
    if line.resigned:
        return sentence_about(translate, seats, "state.resigned", loser)
    if line.forfeit:
        program = side_label(translate, seats, loser)
        return translate("game.forfeit", player=program, reason=line.forfeit)
    if rules_of(line.start).by_majority and line.outcome and not line.outcome.cells:
        won, lost = map(small_board_results(line.position).count, (line.winner, loser))
        return translate("state.majority", won=won, lost=lost)
    if rules_of(line.start).line_loses:
        return sentence_about(translate, seats, "state.misere_line", loser)
    return None


def level_name(translate: Translator, rules: str, level: str) -> str:
    """Return a level's name. In a game that is not solved, "Perfect" is called "Master"."""
    if level in STEPS:
        return translate("level.step", step=level)
    overclaims = level == LEVELS[-1] and not RULE_SETS[rules].solved
    return translate("level.master" if overclaims else f"level.{level}")


def setup_text(translate: Translator, game: Game) -> str:
    """Return the rules and the opponent, such as "Classic · Hard"."""
    if game.mode == TWO_PLAYERS:
        against = translate("sharing.by_message" if game.side_here else "mode.two-players")
    elif game.bot:
        against = game.bot.name
    elif game.step:
        against = translate("level.matched_at", step=game.step)
    else:
        against = level_name(translate, game.start.rules, game.level)
    return f"{translate(f'rules.{game.start.rules}')} · {against}"


def value_text(translate: Translator, value: Value) -> str:
    """Return an exact value in a few words, such as "Win in 2"."""
    return RatedMove.exact("", value).describe(translate)
