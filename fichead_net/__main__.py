"""`python -m fichead_net`, and the `fichead` command."""

from fichead_net import collector


def main() -> None:
    with collector.importing():
        from fichead_net.cli.main import main as command
    command()


if __name__ == "__main__":
    main()
