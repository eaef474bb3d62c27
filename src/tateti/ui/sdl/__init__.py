"""The only part of Tateti that calls SDL: the window, its drawing, its input and its sound."""
