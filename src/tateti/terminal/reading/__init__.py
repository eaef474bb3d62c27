"""Input as people and their programs write it: lines, and files of boards."""
