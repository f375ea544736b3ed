"""The `posteriori` command."""

import argparse
import sys
from pathlib import Path

from posteriori.builder.build import build
from posteriori.builder.course import BUILT_IN
from posteriori.builder.errors import BuildError
from posteriori.serve import serve


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="posteriori", description="Build a Bayesian course as a static site.")
    commands = parser.add_subparsers(dest="command", required=True)
    building = commands.add_parser("build", help="write the site as plain files")
    serving = commands.add_parser("serve", help="build the site and serve it on this computer")
    for command in (building, serving):
        command.add_argument("course", nargs="?", type=Path, default=BUILT_IN, help="default: the built-in course")
        command.add_argument("--out", type=Path, default=Path("site"), help="default: site")
    serving.add_argument("--port", type=int, default=8000)
    return parser


def main() -> int:
    options = _parser().parse_args()
    try:
        if options.command == "build":
            build(options.course, options.out)
            print(f"The site is in {options.out}")
        else:
            serve(options.course, options.out, options.port)
    except (BuildError, OSError) as problem:
        print(f"error: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
