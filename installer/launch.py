"""The entry point of the frozen programs."""

import multiprocessing
import sys

from tengxie.cli.main import main

multiprocessing.freeze_support()  # the window trains in a second process, which starts here too
sys.exit(main())
