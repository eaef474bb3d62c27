"""The reader of files of boards. `files.py` tells what a file holds, and is the place to start."""
