"""The entry point of the frozen programs."""

import sys

from tengxie.cli.main import main

sys.exit(main())
