"""The kinds of program that can be asked for a move: source code, a command, a CodinGame bot."""
