"""What both front ends need of the command line: its options, and printing results and errors."""
