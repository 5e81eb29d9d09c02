"""The benchmark: each figure beside its baseline, in one run on one machine.

    python3 -m scripts.bench [PART]...

It sets up its own packages, as scripts/run does. parts.py says what else it needs.
"""

import os
import sys

from scripts import environment

environment.prepare("bench")
os.chdir(environment.ROOT)
os.environ["FICHEAD_DISCOVERY"] = "off"
environment.run("-m", "scripts.bench.parts", *sys.argv[1:])
