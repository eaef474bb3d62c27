"""Hints, the review, the recorded search, checking a program, and the sentences for them."""
