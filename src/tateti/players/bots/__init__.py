"""Outside programs as players, each in a process of its own."""
