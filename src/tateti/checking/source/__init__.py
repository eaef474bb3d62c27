"""Learns how a program in source code makes its move, in the same way for every language."""
