"""How a command says that something went wrong."""

import sys

INTERRUPTED = 130
"""The exit status after Ctrl-C."""


def complain(message: object) -> None:
    print(f"hopfield-gui: {message}", file=sys.stderr)
