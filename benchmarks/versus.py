"""A match of Ultimate between this engine and another, at equal processor time.

The other is any Python that has a Tateti installed, or any bot that speaks CodinGame's protocol.
Each finished game is a line of RECORD, so the same command carries on a match that was stopped.
"""

import argparse
import json
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from matches import points, score_text
from measuring import HERE, answer, report, running
from rivals import BotError, CodinGameBot

from tateti import Position, estimate

PROBE = HERE / "probes" / "engine.py"
RANDOM_PLIES = 4
SHORTEST_SEARCH = 0.001  # seconds, for a move when the engine has no time in hand
OURS, THEIRS = 0, 1


def games_against_tateti(options, number):
    """Play one random opening from each side. Return each game's points and two processor times."""
    rng, opening = random.Random(f"{options.seed} {number}"), Position(rules=options.rules)
    for _ in range(RANDOM_PLIES):
        opening = opening.play(rng.choice(opening.legal_moves))

    games, rules = [], [options.rules, options.their_rules or options.rules]
    with running(sys.executable, PROBE) as ours, running(options.python, PROBE) as theirs:
        for our_side in "XO":
            position, spent = opening, [0, 0]
            while not position.outcome:
                mover = OURS if position.turn == our_side else THEIRS
                request = [str(position), rules[mover], options.seconds]
                move, seconds = ask([ours, theirs][mover], request)
                position = position.play(move)
                spent[mover] += seconds
            games.append([points(position, our_side), *spent])
    return games


def ask(engine, request):
    engine.stdin.write(json.dumps(request).encode() + b"\n")
    engine.stdin.flush()
    return json.loads(answer(engine))


def games_against_bot(options, number):
    """Play a bot from each side. They start from the empty board, as the protocol has no other.

    For each move, the engine may use what the bot has used in the game so far, less what the engine
    has. A twentieth is held back, since a search ends a little after its deadline.
    """
    games, rng = [], random.Random(f"{options.seed} {number}")
    for our_side in "XO":
        position, spent, last_move = Position(rules=options.rules), 0, None
        with CodinGameBot(options.bot, rng) as bot:
            while not position.outcome:
                if position.turn != our_side:
                    last_move = bot.choose(position, last_move)
                else:
                    allowed = max(0.95 * bot.processor_time() - spent, SHORTEST_SEARCH)
                    start = time.process_time()
                    last_move = estimate(position, seconds=allowed).move
                    spent += time.process_time() - start
                position = position.play(last_move)
            games.append([points(position, our_side), spent, bot.processor_time()])
    return games


def play_match(options):
    """Play the pairs of games that the record lacks, and return every game."""
    terms = {name: vars(options)[name] for name in ("python", "bot", "rules", "seconds", "seed")}
    options.record.touch()
    lines = [json.loads(line) for line in options.record.read_text().splitlines()]
    pairs = {line["pair"]: line["games"] for line in lines if line["terms"] == terms}
    wanted = range(options.games // 2)

    play = partial(games_against_bot if options.bot else games_against_tateti, options)
    with ProcessPoolExecutor(options.cores) as pool, options.record.open("a") as record:
        playing = {pool.submit(play, number): number for number in wanted if number not in pairs}
        try:
            for pair in as_completed(playing):
                line = {"terms": terms, "pair": playing[pair], "games": pair.result()}
                pairs[line["pair"]] = line["games"]
                print(json.dumps(line), file=record, flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
    return [game for number in wanted for game in pairs[number]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path, metavar="RECORD", help="the file that keeps the games")
    rival = parser.add_mutually_exclusive_group(required=True)
    rival.add_argument("--python", help="a Python that has the other Tateti installed")
    rival.add_argument("--bot", metavar="COMMAND", help="what runs a CodinGame bot (Linux only)")
    rules = ["ultimate", "ultimate-majority"]
    parser.add_argument("--rules", choices=rules, default=rules[0])
    parser.add_argument("--their-rules", choices=rules, help="for a Tateti that lacks --rules")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seconds", type=float, default=0.02, help="a move; a bot takes its own")
    parser.add_argument("--seed", type=int, default=0, help="for the openings")
    parser.add_argument("--cores", type=int, help="how many games to play at once")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be at least 2")

    try:
        results, ours, theirs = zip(*play_match(options), strict=True)
    except BotError as error:
        sys.exit(str(error))
    report(f"{len(results)} games of {options.rules}", score_text(results))
    report("processor time", f"{sum(ours):.1f} s against {sum(theirs):.1f} s")


if __name__ == "__main__":
    main()
