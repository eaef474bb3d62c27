"""A student's program: loading it, asking it for moves, finding its fault, and the report.

`examination.py` takes one program through these steps:

1. `loading.py` turns what the user named into one of the kinds of bot in `bots/`.
2. Source code is started in a host process that can call any of its functions (`python/`, `c/`).
   Encodings are then tried against it, until it gives good answers (`source/`).
3. `grading.py` asks the bot for its move in every position.
4. If it makes mistakes, `cause/` tests its own functions from the bottom up.

`report.py` tells people what was found, and `exports.py` writes it as JSON, CSV and feedback files.
"""
