"""The ``mazeway`` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python would hold Ctrl-C back until the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["mazeway", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
