"""`python build.py test-browsers`: the main journey and the isolation, in Firefox and WebKitGTK. Linux only."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.exit(subprocess.call([sys.executable, "-m", "pytest", "-q", str(Path(__file__).parent), *sys.argv[1:]]))
