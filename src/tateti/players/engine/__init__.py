"""Ultimate's engine: a compiled search, and a small neural network that scores its positions.

Start with _engine.pyx, which is the search. It uses the .pxd files beside it:

    _path.pxd            the positions from the root to the one being searched
    _ordering.pxd        which move to try first
    _transpositions.pxd  the table of positions that have been searched already
    _facts.pxd           what the network is told about a position
    _network.pxd         the neural network, whose trained weights are read by weights.py

_vectors.pxd, _processor.pxd and _memory.pxd only make it faster, and can be left until last.
"""
