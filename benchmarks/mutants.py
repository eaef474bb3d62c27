"""Checks mutants of right programs, and compares each verdict and cause with the true one."""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from measuring import HERE, report

sys.path.insert(0, str(HERE.parent / "tests"))

from support.mutants import SHAPES, mutants, true_verdict
from tateti.background import NEVER_STOP
from tateti.checking.examination import Examination, Request
from tateti.checking.submissions import Submission


def outcomes(shape, count, seed, folder):
    """Yield a seeded sample of a shape's mutants, each with its true verdict and its check."""
    candidates = mutants(shape)
    Random(seed).shuffle(candidates)
    while candidates and count:
        mutant = candidates.pop()
        if truth := true_verdict(shape, mutant.text, folder):
            count -= 1
            (folder / shape).write_text(mutant.text, "utf-8")
            examination = Examination(Submission(shape, shape, str(folder / shape)))
            examination.run(Request("classic", 10), NEVER_STOP)
            yield mutant, truth, examination


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=40, help="mutants of each shape")
    parser.add_argument("--seed", type=int, default=0, help="which mutants are drawn")
    parser.add_argument("shapes", nargs="*", default=SHAPES)
    options = parser.parse_args()
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for shape in options.shapes:
            for mutant, truth, check in outcomes(shape, options.each, options.seed, Path(folder)):
                blamed = check.cause and check.cause.function.name
                counts.update([truth, (truth, check.verdict)])
                counts["named" if blamed == mutant.function else "misnamed"] += bool(blamed)
                if check.verdict != truth or (truth == "faulty" and blamed != mutant.function):
                    print(
                        f"{truth}, called {check.verdict}, blaming {blamed}: {mutant}", flush=True
                    )

    faulty, right = counts["faulty"], counts["correct"]
    print(
        f"{faulty + right} mutants in {len(options.shapes)} shapes: {faulty} faulty, {right} right"
    )
    for what, wrong in (
        ("faulty, and called correct", counts["faulty", "correct"]),
        ("right, and called faulty", counts["correct", "faulty"]),
        ("an untouched function blamed", counts["misnamed"]),
    ):
        report(what, str(wrong), "none", wrong == 0)
    ungraded = counts["faulty", "not graded"], counts["correct", "not graded"]
    share = counts["named"] / max(1, faulty)
    report("the guilty function named", f"{100 * share:.1f} %", "at least 85 %", share >= 0.85)
    print(f"Not graded: {ungraded[0]} faulty, {ungraded[1]} right")


if __name__ == "__main__":
    main()
