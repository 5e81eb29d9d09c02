"""`python -m fichead_net`, and the `fichead` command."""

import gc


def main() -> None:
    # Starting up makes many objects and no garbage, so the usual eager collecting only slows it.
    gc.set_threshold(20_000)
    from fichead_net.cli.main import main as command

    command()


if __name__ == "__main__":
    main()
