"""Judges a program's functions by the calls that its own turns make, and names the wrong one."""
