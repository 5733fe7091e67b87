"""The `sokobee` command."""

import signal
import sys

from ._sokobee import run_command


def main() -> int:
    """Runs the command line and returns its exit status."""
    # The command handles Ctrl-C itself. Python's handler would only act after it has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["sokobee", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
