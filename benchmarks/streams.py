"""Checks that `tateti analyse` takes time in proportion to its input, and a pipe no more memory."""

import random
import threading
import time

from measuring import answer, peak_megabytes, python, report

from tateti import Position


def analysing(folder):
    """Measure the positions of random games, through a pipe and from a CSV file."""
    rng, positions = random.Random(0), []
    while len(positions) < 10_000:
        position = Position()
        while not (position := position.play(rng.choice(position.legal_moves))).outcome:
            positions.append(f"{position}\n".encode())

    def through_a_pipe(lines):
        with python("-m", "tateti", "analyse", "--json") as process:

            def feed():
                process.stdin.writelines(positions[:10_000] * (lines // 10_000))
                process.stdin.flush()

            threading.Thread(target=feed).start()
            return peak_while_answering(process, lines)

    def from_a_spreadsheet(lines):
        with python("-m", "tateti", "analyse", "--json", folder / f"{lines}.csv") as process:
            return peak_while_answering(process, lines)

    for lines in (10_000, 100_000):
        rows = [spreadsheet_row(line.decode()) for line in positions[:10_000]] * (lines // 10_000)
        (folder / f"{lines}.csv").write_text("a1,b1,c1,a2,b2,c2,a3,b3,c3\n" + "".join(rows))
    compare("a pipe", through_a_pipe, holds_input=False)
    compare("a CSV file with blank cells", from_a_spreadsheet, holds_input=True)


def spreadsheet_row(line):
    """Return a position as nine fields, with nothing in the empty cells."""
    return ",".join(line.split()[0].replace("/", "")).replace(".", "") + "\n"


def peak_while_answering(process, lines):
    """Read every answer, and return the peak memory in megabytes.

    It is measured shortly before the end, while a full pipe still keeps the process alive.
    """
    for number in range(lines):
        answer(process)
        if number == lines - 1000:
            peak = peak_megabytes(process)
    return peak


def compare(source, analyse, holds_input):
    """Report the best of three runs of `analyse`, for 10,000 lines and for 100,000."""

    def run(lines):
        start = time.perf_counter()
        peak = analyse(lines)
        return time.perf_counter() - start, peak

    runs = [(run(10_000), run(100_000)) for _ in range(3)]
    (short, short_peak), (long, long_peak) = map(min, zip(*runs, strict=True))
    print(f"analyse --json from {source}, from launch to the last answer")
    report("10,000 lines", f"{short:.2f} s, {short_peak:.1f} MB")
    figure = f"{long:.2f} s ({long / short:.1f}x), {long_peak:.1f} MB"
    met = long <= 12 * short and (holds_input or long_peak <= short_peak + 1)
    report("100,000 lines", figure, "at most 12x" + ("" if holds_input else ", same memory"), met)
