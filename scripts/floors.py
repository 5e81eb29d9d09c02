"""Install the oldest release of every dependency that pyproject.toml allows, and run the tests.

    python scripts/floors.py PYTHON [PYTEST'S ARGUMENTS]

Run it with the oldest Python that Fichead claims, and with the newest.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main(python, *arguments):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    floors = [one.replace(">=", "==") for one in project["dependencies"]]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([python, "-m", "venv", folder], check=True)
        inside = Path(folder) / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        install = [inside, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*install, *floors, "-e", f"{ROOT}[test]"], check=True)
        test = [inside, "-m", "pytest", "-q", "-n", "4", "--dist", "worksteal", *arguments]
        return subprocess.run(test, cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
