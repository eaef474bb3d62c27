"""`python -m tateti`, pausing where it would first wait for input."""

import runpy

from tateti.ui import launch

launch.advance = lambda *_: input("shown\n")
runpy.run_module("tateti", run_name="__main__")
