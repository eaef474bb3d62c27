"""Finding the function that makes a program wrong. `inquiry.py` is the place to begin."""
