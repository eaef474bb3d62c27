"""What teaches: hints, the reasons for a move, the review, and the recorded search."""
