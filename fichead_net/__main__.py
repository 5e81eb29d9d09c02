"""`python -m fichead_net`, and the `fichead` command."""

from fichead_net.cli.main import main

if __name__ == "__main__":
    main()
