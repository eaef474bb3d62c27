"""A student's program: loading it, asking it for moves, finding its fault, and the report.

`submissions.py` finds the programs in what the user named, and `examination.py` takes each one
through these steps:

1. `loading.py` makes it one of the kinds of bot in `bots/`.
2. Source code is copied, given probes and run in a host process (`python/`, `c/`). `source/` then
   watches its own game, to find the statements in which the computer takes its turn.
3. `grading.py` has it take that turn in every position.
4. `cause/` records the calls of some turns, and judges each function by them.

`report.py` tells people what was found, and `exports.py` writes it as JSON, CSV and feedback files.
"""
