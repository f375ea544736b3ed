import sys

from posteriori.cli import main

if __name__ == "__main__":
    sys.exit(main())
