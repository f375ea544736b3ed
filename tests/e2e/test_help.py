"""The editor's help, and what a run does beyond printing."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.cells import open_playground, run, type_code
from tests.support.devices import WITHOUT_JSPI
from tests.support.package_index import publish, write_wheel

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def code_in(cell):
    return "\n".join(cell.locator(".cm-line").all_text_contents())


def test_completion_signatures_errors_and_the_way_out(page):
    cell = open_playground(page)
    output = run(cell, "from pycore import Beta\nd = Beta(2, 8)\nd.mean()")
    expect(page.locator(".announcer")).to_have_text("Finished. 0.2")

    page.locator(".cm-content").press("Control+End")
    page.keyboard.type("\nd.quan")
    expect(page.get_by_role("option")).to_have_text(["quantile", "from_quantiles"])
    assert violations(page) == []
    page.keyboard.press("Tab")
    page.keyboard.type("(")
    expect(page.locator(".signature code")).to_have_text("quantile(q)")
    page.keyboard.type("0.5^2)\nd")
    expect(page.get_by_role("option").first).to_be_visible()
    page.keyboard.press("Enter")
    assert code_in(cell).endswith("\nd.quantile(0.5^2)\nd\n")

    expect(run(cell, ends="error")).to_contain_text("^ is not a power")
    expect(cell.locator(".error-line")).to_have_text("d.quantile(0.5^2)")
    expect(page.locator(".announcer")).to_contain_text("Error on line 4.")
    assert violations(page) == []
    cell.get_by_role("button", name="Fix").click()
    expect(cell.locator(".error-line")).to_have_count(0)
    assert "0.5**2" in code_in(cell)

    type_code(cell, "")
    page.keyboard.type("pri")
    expect(page.get_by_role("option").first).to_have_text("print")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.get_by_test_id("run")).to_be_focused()

    type_code(cell, "print('looping')\nwhile True: pass\ncounter = 1\n")
    page.keyboard.press("Control+Enter")
    expect(output).to_contain_text("looping")
    page.keyboard.type("coun")
    expect(page.get_by_role("option")).to_have_text(["counter"])


def test_habits_get_hints_and_a_phone_gets_symbols(new_page, server):
    server.interfere = lambda path: "stall" if "/packs/" in path else None  # Neither needs Python.
    page = new_page(**PHONE)
    cell = open_playground(page, "pt-BR")
    innocent = "range(0,5)\na, b = 0,5\nm[1,2]\nif x<-1: pass\ns = 'p^2 TRUE'  # p = 0,5\nf([(0,1), (2,3)], 1.0005)\n"
    habits = "p = 0,5\nq = (1 - 0,25)\n[0,2, 0,8]\np^2\nx <- 5\nc(1, 2)\nTRUE\nprint(“oi”)\nn = 10.000"
    type_code(cell, innocent + habits)
    found = ["0,5", "0,25", "0,2", "0,8", "^", "<-", "c(1, 2)", "TRUE", "“oi”", "10.000"]
    expect(cell.locator(".cm-lintRange")).to_have_text(found)
    expect(cell.locator(".hints p").first).to_contain_text("Linha 7: o Python lê 0,5 como dois números")
    assert violations(page) == []

    type_code(cell, "f")
    for name in ["(", "[", "]", ")", ":", "Aumentar o recuo"]:
        cell.get_by_role("group", name="Símbolos").get_by_role("button", name=name, exact=True).tap()
    assert code_in(cell) == "    f([]):"
    expect(cell.locator(".cm-content")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_input_asks_in_the_output_with_no_service_worker(new_page):
    page = new_page(service_workers="block")
    cell = open_playground(page)
    type_code(cell, "import time\nprint('once')\nn = int(input('How many? '))\ntime.sleep(0.01)\nn * 2, input()")
    page.keyboard.press("Control+Enter")
    output = cell.get_by_test_id("output")
    expect(output.get_by_label("How many?")).to_be_focused()
    assert violations(page) == []
    page.keyboard.type("21\n")
    expect(output.get_by_label("Your answer:")).to_be_focused()
    page.keyboard.type("ação\n")
    expect(output.locator("pre")).to_have_text("once\nHow many? 21\nação\n(42, 'ação')")
    expect(cell.locator(".cm-content")).to_be_focused()

    cell.get_by_test_id("run").click()
    expect(output.get_by_label("How many?")).to_be_focused()
    cell.get_by_test_id("stop").click()
    expect(output.get_by_role("textbox")).to_have_count(0)


def test_without_jspi_input_is_typed_beforehand(page):
    page.add_init_script(WITHOUT_JSPI)
    cell = open_playground(page)
    expect(run(cell, "int(input('a? ')) + int(input('b? '))", ends="error")).to_contain_text("Type the answers")
    expect(cell.get_by_label("Answers for input()")).to_be_focused()
    page.keyboard.type("20\n22")
    expect(run(cell).locator("pre")).to_have_text("a? 20\nb? 22\n42")


@pytest.mark.first_visit
@pytest.mark.parametrize("has_jspi", [True, False])
def test_installing_packages(page, server, tmp_path, has_jspi):
    if not has_jspi:
        page.add_init_script(WITHOUT_JSPI)
    write_wheel(tmp_path, "greeter", "import dateutil.easter\nday = dateutil.easter.easter(2024)", ["python-dateutil"])
    write_wheel(tmp_path, "summer", "import numpy\ntotal = int(numpy.arange(5).sum())", ["numpy"])
    uploaded = write_wheel(tmp_path, "uploaded", "answer = 6 * 7")
    built = write_wheel(tmp_path, "built", "import numpy\nlargest = int(numpy.max([3, 77]))")
    index = publish(server, tmp_path)
    (built.parent / "index.html").unlink()
    elsewhere = []
    page.context.route(
        lambda url: not url.startswith((server.origin, "data:")), lambda route: (elsewhere.append(route), route.abort())
    )
    cell = open_playground(page)

    # Pyodide's distribution moves to the test's index, and gains two packages, of which one is not really there.
    setup = f"""
import pyodide_js
from pyodide.ffi import to_js
lock = pyodide_js._api.lockfile_packages
for name in lock.to_py():
    getattr(lock, name).file_name = f"{index}/{{name}}/gone.whl"
for name in ["built", "lost"]:
    entry = lock.six.to_py() | dict(name=name, version="1.0", imports=[name], depends=["numpy"])
    entry |= dict(file_name=f"{index}/{{name}}/{built.name}", sha256="{hashlib.sha256(built.read_bytes()).hexdigest()}")
    setattr(lock, name, to_js(entry))
"""
    code = f"import micropip\nmicropip.set_index_urls('{index}')\nawait micropip.install('summer')\nimport summer"
    expect(run(cell, setup + code + "\nf'total {summer.total}'")).to_contain_text("total 10")
    install = f"{setup}%pip install -i {index}"
    code = f"{install} -q greeter pycore built\nimport built, greeter\nprint(greeter.day, built.largest)"
    expect(run(cell, code)).to_contain_text("2024-03-31 77")
    expect(run(cell, "import greeter", ends="error")).to_contain_text("There is no greeter here")
    run(cell, f"open('{uploaded.name}', 'wb').write(bytes.fromhex('{uploaded.read_bytes().hex()}'))")
    expect(run(cell, f"!pip install {uploaded.name}\nimport uploaded\nuploaded.answer")).to_contain_text("42")
    expect(run(cell, f"{install} absent", ends="error")).to_contain_text("could not be found")
    expect(run(cell, f"{install} lost", ends="error")).to_contain_text("lost could not be downloaded")

    asked_for = {path.split("/")[2] for path in server.requests if "/simple/" in path}
    assert asked_for == {"summer", "greeter", "absent", "built", "lost"}
    assert elsewhere == []


def test_floods_forgeries_and_exhaustion_leave_a_page_that_responds(page):
    cell = open_playground(page)
    output = cell.get_by_test_id("output")
    type_code(cell, "while True: print('again')")
    cell.get_by_test_id("run").click()
    expect(output).to_contain_text("The output was cut here")
    cell.get_by_test_id("stop").click()

    forge = "from posteriori.kernel.host.bridge import emit\n"
    for forgery in [
        "while True: emit({'kind': 'text', 'text': 'again\\n'})",
        "emit({'kind': 'figure', 'asset': 'x.svg', 'width': 1, 'height': 1, 'description': ''})",
    ]:
        expect(run(cell, forge + forgery, ends="error")).to_contain_text("The run was ended")
        assert output.inner_text().count("again") <= 2200

    hoard = "import numpy as np\nkept = []\nwhile True: kept.append(np.empty(10**7))"
    expect(run(cell, hoard, ends="error")).to_contain_text(re.compile("ran out of memory.*was restarted", re.DOTALL))
    deep = "import sys\nsys.setrecursionlimit(10**8)\ndef f(): list(map(lambda _: f(), [1]))\nf()"
    expect(run(cell, deep, ends="error")).to_contain_text(re.compile("recursing too deep|kept calling itself"))
    expect(run(cell, "6 * 7")).to_contain_text("42")


def test_markup_stays_text_and_an_open_data_table_stays_open(page):
    code = """
from pycore import *
tag = "<img src=x onerror=alert(1)>"
class Rich:
    def _repr_html_(self): return tag
    def __repr__(self): return tag
print(tag)
display(Rich(), Table({tag: [tag]}, title=tag))
interact(lambda k, c: Beta(k, 2).plot(label=tag, title=tag), k=Slider(1, 9, label=tag), c=[tag])
getattr(1, tag)"""
    output = run(open_playground(page), code, ends="error")
    expect(output.get_by_test_id("chart")).to_contain_text("<img src=x")
    output.locator("summary").click()
    first_table = output.locator(".chart-tables").inner_text()
    output.get_by_role("slider").press("ArrowRight")
    expect(output.locator(".chart-tables")).not_to_have_text(first_table, use_inner_text=True)
    expect(output.locator(".chart-tables")).to_be_visible()
    assert page.locator("main img, [onerror]").count() == 0
    assert output.inner_text().count("<img src=x onerror=alert(1)>") >= 9


def test_a_failed_download_offers_another_try(page, server):
    server.interfere = lambda path: 503 if "/packs/" in path else None
    cell = open_playground(page)
    output = run(cell, "6 * 7", ends="error")
    server.interfere = lambda path: None
    output.get_by_role("button", name="Try again").click()
    expect(output.locator("pre")).to_have_text("42")
    expect(output.get_by_role("button")).to_have_count(0)


def test_long_lines_wrap_and_nothing_jumps_when_the_editor_comes(new_page, server, deploy):
    code = "def f(k):\n    return [k * number for number in range(100) if number % 2]  # " + "long " * 20 + "\n\nx = 1"
    deploy(f"---\ntitle: One\n---\n```{{python}}\n#| eval: false\n{code}\n```\n")
    page = new_page(**PHONE, service_workers="block")
    server.interfere = lambda path: 503 if "/editor-" in path or "/packs/" in path else None
    page.goto("en/lessons/one/")
    editor = page.get_by_test_id("editor")
    height = editor.locator("pre").bounding_box()["height"]
    server.interfere = lambda path: 503 if "/packs/" in path else None
    editor.get_by_role("button", name="Reload the page").click()
    assert editor.locator(".cm-editor").bounding_box()["height"] == pytest.approx(height, abs=1)
    assert editor.locator(".cm-scroller").evaluate("(it) => it.scrollWidth === it.clientWidth")
