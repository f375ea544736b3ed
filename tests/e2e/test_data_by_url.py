import uuid

import pytest
from playwright.sync_api import expect

from tests.support.cells import open_playground, run, type_code
from tests.support.data_server import EVERY_ROUTE, DataServer
from tests.support.devices import WITHOUT_JSPI

TRY = """
from urllib.request import urlopen
for ending in {endings!r}:
    try:
        print(len(urlopen("{url}" + ending).read()))
    except OSError as error:
        print(error)
"""


@pytest.fixture
def data():
    with DataServer() as running:
        yield running


BY_URL = """
```{{python}}
from os.path import basename, exists

def download(url):
    if not exists(basename(url).partition("?")[0]):
        from urllib.request import urlretrieve
        urlretrieve(url, basename(url).partition("?")[0])

download("{url}/heights.csv?{new}")
print(open("heights.csv").read().split()[1])
```
```{{python}}
import pandas as pd
print("Mean:", pd.read_csv("{url}/heights.csv?{new}").height.mean())
```
"""


def test_the_site_serves_what_its_lessons_read_by_url(deploy, page, data):
    new = uuid.uuid4().hex  # The build's cache outlives the test.
    deploy(BY_URL.format(url=data.url, new=new))
    page.goto("en/lessons/one/")
    last = page.get_by_test_id("cell").last
    expect(last.get_by_test_id("output")).to_contain_text("Mean: 165.0")
    code = f"from urllib.request import urlopen\nprint(urlopen('{data.url}/heights.csv?{new}').read().split()[2])"
    expect(run(last, code)).to_contain_text("Bia,170")
    assert len(data.requests) == 1


@pytest.mark.parametrize("has_jspi", [True, False])
def test_reading_by_url(page, data, has_jspi):
    if not has_jspi:
        page.add_init_script(WITHOUT_JSPI)
    cell = open_playground(page, "pt-BR")
    code = f"""
import numpy as np
from posteriori.kernel.host import packs
from urllib.request import urlretrieve
url = "{data.url}/numbers.txt"
urlretrieve(url.replace("numbers.txt", "heights.csv"), "/tmp/a.csv")
print(packs.can_wait, np.loadtxt(url).sum(), open("/tmp/a.csv").read().split()[1])"""
    for _ in range(2):
        expect(run(cell, code)).to_contain_text(f"{has_jspi} 10.0 Ana,160")
    assert sorted(it for it in data.requests if "GET" in it) == ["GET /heights.csv", "GET /numbers.txt"]

    type_code(cell, f"from urllib.request import urlopen\nlen(urlopen('{data.url}/numbers.txt?slow').read())")
    cell.get_by_test_id("run").click()
    expect(cell).to_contain_text("2,1 MB")
    data.release.set()
    expect(cell.get_by_test_id("output")).to_contain_text(str(2**21))

    troubles = {
        "?private": "(CORS)",
        "x": "HTTP Error 404: 127.0.0.1",
        "?503": "está com problemas",
        "?huge": "mais de 50 MB",
        "?unmeasured": "mais de 50 MB",
    }
    output = run(cell, TRY.format(url=f"{data.url}/numbers.txt", endings=[*troubles, "?changing", "?changing"]))
    lines = output.locator("pre").inner_text().splitlines()
    assert [words in line for words, line in zip(troubles.values(), lines, strict=False)] == [True] * 5, lines
    assert data.requests.count("GET /numbers.txt?changing") == 2

    code = f"import numpy as np\nnp.loadtxt('{data.url}/numbers.txt?private')"
    expect(run(cell, code, ends="error")).to_contain_text("não permite que outros sites leiam")
    page.context.set_offline(True)
    expect(run(cell, ends="error")).to_contain_text("Você está sem internet")


def test_a_shared_script_cannot_send_out_the_readers_files(page, server, data):
    cell = open_playground(page)
    run(cell, "with open('secret.txt', 'w') as file: file.write('mine')")
    type_code(cell, "print(open('secret.txt').read())" + EVERY_ROUTE.format(other=data.url, own=server.url))
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    page.goto("about:blank")
    page.goto(link)
    page.locator(".shared-note button").click()
    page.get_by_role("button", name="Let it use my files").click()
    for _ in range(2):
        output = run(cell, ends="error")
        expect(output).to_contain_text("mine\ntried all")
        expect(output).to_contain_text("may not use the internet")
        page.reload()
    assert data.connections == 0
    assert not [path for path in server.requests if "sent-out" in path]

    page.get_by_role("button", name="Let it use the internet").click()
    run(cell)
    assert data.requests.count("GET /code.js") >= 5
