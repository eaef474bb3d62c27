"""Building a C or C++ program with a host of ours, which can call its functions."""
