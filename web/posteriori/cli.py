"""The `posteriori` command."""

import argparse
import contextlib
import gc
import io
import locale
import os
import sys
from pathlib import Path

from posteriori.builder.build import build
from posteriori.builder.course.files import course_around
from posteriori.builder.course.folder import BUILT_IN
from posteriori.builder.course.settings import Settings, language_named
from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.support.progress import report
from posteriori.check import check, report_findings
from posteriori.new import new_course
from posteriori.serve import serve
from pycore.language import LANGUAGES, get_language, set_language


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="posteriori", description=say("command.about"))
    subparsers = parser.add_subparsers(dest="command", required=True)
    names = ("new", "serve", "check", "build")
    commands = {name: subparsers.add_parser(name, help=say(f"command.help_{name}")) for name in names}
    for name, command in commands.items():
        if name != "new":
            command.add_argument("course", nargs="?", type=Path, help=say("command.help_course"))
        command.add_argument(
            "--language",
            type=lambda code: language_named(code) or code,
            choices=LANGUAGES,
            help=say("command.help_language"),
        )
    commands["new"].add_argument("folder", type=Path, help=say("command.help_folder"))
    commands["new"].add_argument("--source", help=say("command.help_source"))
    commands["serve"].add_argument("--port", type=int, help=say("command.help_port"))
    commands["build"].add_argument("--out", type=Path, default=Path("site"), help=say("command.help_out"))
    for name in ("check", "build"):
        commands[name].add_argument("--download-again", action="store_true", help=say("command.help_download_again"))
    return parser


def _course_folder(given: Path | None) -> Path:
    """A lesson's file, or a shell that is in `lessons/`, stands for its course."""
    start = given or Path()
    if (start / "course.toml").is_file():
        return start
    if (not given or given.is_file()) and (folder := course_around(start)):
        return folder
    if not given:
        report(say("command.built_in"))
    return given or BUILT_IN


def _run(options: argparse.Namespace) -> bool:
    set_language(options.language or get_language())
    if options.command == "new":
        source = new_course(options.folder, get_language(), options.source)
        print(say("command.made", folder=options.folder, source=source))
        return True
    folder = _course_folder(options.course)
    with contextlib.suppress(BuildError):  # The command itself reports that.
        if not options.language and Settings(folder).languages() == ["pt-BR"]:
            set_language("pt-BR")
    if options.command == "check":
        return check(folder, options.download_again)
    if options.command == "serve":
        serve(folder, options.port)
    else:
        report_findings(build(folder, options.out, options.download_again))
        print(say("command.built", out=options.out))
    return True


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows pipe cannot carry every character of a lesson.
    gc.set_threshold(100_000)  # A build keeps most of what it makes, so frequent searches for garbage find little.
    # Windows names its locales in full.
    set_language("pt-BR" if (locale.getlocale()[0] or "").lower().startswith(("pt", "portuguese")) else "en")
    try:
        return 0 if _run(_parser().parse_args(arguments)) else 1
    except (BuildError, OSError) as problem:
        report(f"{say('command.error')}: {problem}")
        if os.environ.get("GITHUB_ACTIONS"):
            # GitHub shows this on the run's first page, so that a teacher need not open the log.
            print("::error::" + str(problem).replace("%", "%25").replace("\n", "%0A"))
        return 1
    except KeyboardInterrupt:
        return 130
