"""Run a command as the shell would, in this process."""

import json

from hopfield_gui.cli.main import main


def command(capsys, *words):
    """The exit status, the output and the lines of errors."""
    status = main([str(word) for word in words])
    output, errors = capsys.readouterr()
    return status, output, errors.splitlines()


def report(capsys, *words):
    status, output, errors = command(capsys, *words, "--json")
    assert (status, errors) == (0, [])
    return json.loads(output)


def refusal(capsys, *words):
    status, output, (error,) = command(capsys, *words)
    assert (status, output) == (1, "")
    return error
