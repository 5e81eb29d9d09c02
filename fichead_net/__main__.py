"""`python -m fichead_net`, and the `fichead` command."""

import gc

# By default the collector would run hundreds of times during the imports, and find nothing.
gc.set_threshold(100_000)

from fichead_net.cli.main import main  # noqa: E402

if __name__ == "__main__":
    main()
