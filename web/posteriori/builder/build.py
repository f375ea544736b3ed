"""A whole build."""

import importlib
import pkgutil
from pathlib import Path
from types import ModuleType

from posteriori.builder.course.folder import Course, load_course
from posteriori.builder.render.cells.interpreter import Interpreter
from posteriori.builder.render.cells.runner import Runner
from posteriori.builder.render.site import Site, render_template
from posteriori.builder.targets import pages
from posteriori.builder.targets.offline import add_offline_files
from posteriori.builder.targets.pages import lessons
from posteriori.builder.targets.publish import check_destination, publish


def make_site(course_folder: Path) -> Site:
    return write_pages(run_course(load_course(course_folder), Runner()))


def run_course(course: Course, runner: Runner) -> Site:
    """A site with no pages yet, but with its exercises compiled and its cells run."""
    site = Site(course)
    runner.run_all(site)
    return site


def write_one_page(site: Site, language: str, address: str) -> None:
    """A lesson or other written page, just as `write_pages` would write it."""
    _make_menu(site, language)
    lessons.write(site, language, only=[address])


def write_pages(site: Site) -> Site:
    for language in site.course.languages:
        _make_menu(site, language)
        for module in _page_modules():
            Interpreter.stop_if_abandoned()
            module.write(site, language)
    head = {"root": "", "scripts": [site.bundle.script("choose-language")], "preloads": []}
    site.files["index.html"] = render_template("root.html", site.course.languages[0], site=site, **head).encode()
    add_offline_files(site)
    return site


def build(course_folder: Path, out: Path, download_again: bool = False) -> Site:
    course = load_course(course_folder)
    check_destination(out, course.input_places)
    site = write_pages(run_course(course, Runner(download_again)))
    publish(site.files, out)
    return site


def _page_modules() -> list[ModuleType]:
    return [importlib.import_module(f"{pages.__name__}.{each.name}") for each in pkgutil.iter_modules(pages.__path__)]


def _make_menu(site: Site, language: str) -> None:
    with_items = [module for module in _page_modules() if hasattr(module, "menu")]
    site.menus[language] = sorted(item for module in with_items for item in module.menu(site, language))
