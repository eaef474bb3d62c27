"""Ultimate's engine: a compiled search, and the small neural network that evaluates for it."""
