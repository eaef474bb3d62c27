"""A student's program: loading it, asking it for moves, finding its fault, and the report.

`loading.py` turns what the user named into a `Bot`, which `grading.py` asks for its moves.

A bot that comes as source code goes through these steps:

1. It is started in a host process, which can call any of its functions (`program.py`, and the
   `python_` and `c_` modules). A parser lists those functions (`outline.py`).
2. `understanding.py` tries the encodings of `encodings.py`, until the program gives good answers.
3. If it then makes mistakes, `cause.py` tests its checks (`jobs.py`) and its search (`scores.py`).
"""
