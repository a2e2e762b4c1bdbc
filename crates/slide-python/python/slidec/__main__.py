"""The `slidec` command."""

import signal
import sys

from slidec import _native


def main() -> None:
    # Python's handler would hold Ctrl-C back until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["slidec", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
