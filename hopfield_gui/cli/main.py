"""Draw patterns, store them in an associative memory, damage them and watch them come back."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from hopfield_gui.cli.failures import INTERRUPTED, complain
from hopfield_gui.cli.qt import loading_qt

# Each is a module here with `add_arguments` and `run`, imported only when it is asked for.
COMMANDS = {
    "convert": "convert patterns from one form of file to another",
    "recall": "recall a cue from stored patterns",
    "associate": "train on pairs of pictures, and answer a cue",
    "experiment": "run many trials, such as those of the paper's figures",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, TextIOWrapper):
        # A pattern's name may not fit the encoding of a pipe.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if words and words[0] in COMMANDS:
            return _run_command(words[0], words[1:])
        return _open_window(words)
    except (ValueError, OSError) as error:
        complain(" ".join(str(error).splitlines()))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _run_command(name: str, words: list[str]) -> int:
    command = import_module(f"hopfield_gui.cli.{name}")
    parser = argparse.ArgumentParser(f"hopfield-gui {name}", description=command.__doc__)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(words))
    return status


def _open_window(words: list[str]) -> int:
    commands = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "hopfield-gui",
        description=__doc__,
        epilog=f"commands, which open no window (each has its own --help):\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="a project to open, or files and folders of patterns to import",
    )
    parser.add_argument(
        "--screenshot", type=Path, metavar="FILE.png", help="save a picture of the window and exit"
    )
    options = parser.parse_intermixed_args(words)
    with loading_qt():
        from hopfield_gui.ui.app import run
    return run(options.screenshot, options.files)
