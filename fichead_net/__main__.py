"""`python -m fichead_net`, and the `fichead` command."""

import gc


def main() -> None:
    # Importing makes many objects and no garbage, so collecting them would only slow the start.
    gc.disable()
    from fichead_net.cli.main import main as command

    gc.freeze()
    gc.set_threshold(5_000)  # more is imported later, once it is known what is wanted
    gc.enable()
    command()


if __name__ == "__main__":
    main()
