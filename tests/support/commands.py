"""A command that only reads and prints, run in this process, which saves starting a program."""

from click.testing import CliRunner

from fichead_net.cli import main


def run(*arguments):
    return CliRunner().invoke(main.fichead, list(map(str, arguments)), catch_exceptions=False)
