"""What `python -m tateti` runs."""

import sys

from tateti.cli import main

sys.exit(main())
