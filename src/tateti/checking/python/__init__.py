"""Loading a Python program, and calling its functions in a process of its own."""
