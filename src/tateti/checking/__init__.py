"""A student's program: loading it, asking it for moves, and reporting on them."""
