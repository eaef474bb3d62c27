"""Pauses before and after opening the largest search, so that its memory can be read."""

from tateti import Position
from tateti.learn.exploration import Exploration

input("before\n")
exploration = Exploration(Position(), "minimax")
input("after\n")
