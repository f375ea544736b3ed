"""`python build.py test-browsers`: the main journey and the isolation, in Firefox and WebKitGTK. Linux only."""

import subprocess
import sys
from pathlib import Path

from tests.browsers.programs import install_browsers

if __name__ == "__main__":
    install_browsers()
    sys.exit(subprocess.call([sys.executable, "-m", "pytest", "-q", "-n=2", str(Path(__file__).parent), *sys.argv[1:]]))
