"""Starting, timing and ending a child process."""
