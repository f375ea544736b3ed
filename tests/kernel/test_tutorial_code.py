"""Code written for a terminal or for Jupyter."""

import base64
import io
import re

import pytest
from PIL import Image

from posteriori.builder.render.page_outputs import settled
from posteriori.kernel.session.magics import as_plain_python
from tests.support.data_server import DataServer

IPYTHON = "from IPython.display import *\n"
ANIMATION = """
import matplotlib.pyplot as plt
from matplotlib.animation import ArtistAnimation, FuncAnimation
from IPython.display import HTML, Image
fig = plt.figure(figsize=(0.5, 0.5))
colours = ["red", "lime", "blue"]
square = fig.add_artist(plt.Rectangle((0, 0), 1, 1, color="white"))
def draw(at):
    square.set_color(colours[at % 3])
    return []
"""


def shown(kernel, code):
    outputs = settled(kernel.run(code))
    assert not [output["message"] for output in outputs if output["kind"] == "error"]
    return outputs


def printed(kernel, code):
    return "".join(output["text"] for output in shown(kernel, code))


def picture(output):
    return Image.open(io.BytesIO(base64.b64decode(output["png"]))).convert("RGBA").convert("RGB")


def elements(nodes):
    for node in (node for node in nodes if isinstance(node, dict)):
        yield node
        yield from elements(node.get("children", []))


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("abc\rX\n", "Xbc\n"),
        ("one\r\ntwo\r\n", "one\ntwo\n"),
        ("ab\bc\n", "ac\n"),
        ("long line\r\x1b[Kok\n", "ok\n"),
        ("a\n50%\r100%\nb", "a\n100%\nb"),
        ("\x1b[31mred and long\x1b[0m\r\x1b[32mok\x1b[0m\n", "\x1b[32mok\x1b[0m\n"),
    ],
)
def test_a_line_ends_as_in_a_terminal_however_it_is_sent(kernel, written, seen):
    assert printed(kernel, f"print({written!r}, end='')") == seen
    pieces = re.findall(r"\x1b\[\d*.|.", written, re.DOTALL)
    assert printed(kernel, f"for it in {pieces!r}: print(it, end='', flush=True)") == seen


@pytest.mark.parametrize("step", ["print(f'\\r{i}', end='', flush=True)", "clear_output(wait=True); print(i, end='')"])
def test_progress_neither_floods_nor_uses_up_the_caps(kernel, step):
    code = IPYTHON + f"import time\nstart = time.time()\nfor i in range(25_000): {step}\n"
    outputs = kernel.run(code + "print('', time.time() - start)")
    [text] = settled(outputs)
    last, seconds = text["text"].split()
    assert last == "24999"
    assert len(outputs) < 2 * (30 + 20 * float(seconds))


@pytest.mark.parametrize("module", ["tqdm", "tqdm.auto", "tqdm.notebook"])
def test_a_tqdm_bar_is_one_line(kernel, module):
    code = f"from {module} import tqdm\nfor _ in tqdm(range(50), mininterval=0): pass"
    assert re.fullmatch(r"100%.* 50/50 .*\n", printed(kernel, code))


def test_clearing(kernel):
    assert printed(kernel, IPYTHON + "print(1)\nclear_output(wait=True)") == "1\n"
    assert printed(kernel, IPYTHON + "print('x' * 10**6)\nclear_output()\nprint(2)") == "2\n"
    assert len(shown(kernel, IPYTHON + "for i in range(99): display(Math('x'), clear=True)")) == 1
    code = "from pycore import interact\nprint('kept')\ndef f(k):\n    print(0); clear_output(); print('a\\rb')\n"
    kept, controls = shown(kernel, IPYTHON + code + "interact(f, k=(1, 9))")
    assert (kept["text"], [it["text"] for it in controls["outputs"]]) == ("kept\n", ["b\n"])


@pytest.mark.parametrize(
    ("code", "tex"),
    [
        (r"Math(r'\frac{1}{2}')", r"\frac{1}{2}"),
        ("Latex('$$a_1$$')", "a_1"),
        ("class A:\n    def _repr_latex_(self): return '$ x < y $'\nA()", "x < y"),
        ("import sympy\nsympy.init_printing()\nsympy.Symbol('x') ** 2", r"\displaystyle x^{2}"),
    ],
)
def test_formulas(kernel, code, tex):
    assert shown(kernel, IPYTHON + code) == [{"kind": "prose", "nodes": [{"tex": tex, "isBlock": True}]}]


def test_a_class_or_a_form_that_is_none_shows_as_text(kernel):
    code = "class A:\n    def _repr_latex_(self): return None\n    def __repr__(self): return 'an A'\ndisplay(A(), A)"
    assert printed(kernel, code) == "an A\n<class '__main__.A'>\n"


def test_markdown_keeps_its_formulas_and_its_prices(kernel):
    [prose] = shown(kernel, IPYTHON + "Markdown('**a** $x_1*y_2*z$ R$ 5, R$ 6 `$b$`')")
    assert prose["nodes"][0]["children"] == [
        {"tag": "strong", "children": ["a"]},
        " ",
        {"tex": "x_1*y_2*z", "isBlock": False},
        " R$ 5, R$ 6 ",
        {"tag": "code", "children": ["$b$"]},
    ]


def test_html_keeps_only_text_and_colours(kernel):
    html = "<b onclick='f()' style='color: red; position: fixed; background: url(x)'>a</b><script>f()</script>"
    prose, notice = shown(kernel, IPYTHON + f"HTML({html!r})")
    assert prose["nodes"] == [{"tag": "b", "children": ["a"], "style": {"color": "red"}}]
    assert "<script>" in notice["text"]


def test_a_styled_frame(kernel):
    code = "import pandas as pd\npd.DataFrame({'p': [0.25, 0.5]}).style.format('{:.0%}').highlight_max()"
    [prose] = shown(kernel, code)
    cells = [(it["children"], it.get("style")) for it in elements(prose["nodes"]) if it["tag"] == "td"]
    assert cells == [(["25%"], None), (["50%"], {"background-color": "yellow"})]


@pytest.mark.parametrize(
    "last_line",
    [
        "image",
        "image.convert('CMYK')",
        "image.save('/tmp/a.png'); Image('/tmp/a.png')",
        "image.save('/tmp/a.jpg'); type('A', (), {'_repr_jpeg_': lambda _: open('/tmp/a.jpg', 'rb').read()})()",
    ],
)
def test_images(kernel, last_line):
    [figure] = shown(kernel, IPYTHON + f"import PIL.Image\nimage = PIL.Image.new('RGB', (8, 4), 'red')\n{last_line}")
    assert (figure["width"], figure["height"]) == (8, 4)
    assert picture(figure).getpixel((0, 0)) == pytest.approx((255, 0, 0), abs=2)


@pytest.mark.parametrize(
    "ending",
    [
        "a = FuncAnimation(fig, draw, 3, interval=50)\nplt.show()",
        "FuncAnimation(fig, draw, 3, interval=50, blit=True)",
        "HTML(FuncAnimation(fig, draw, 3, interval=50).to_jshtml())",
        "HTML(FuncAnimation(fig, draw, 3, interval=50).to_html5_video())",
        "FuncAnimation(fig, draw, 3).save('/tmp/a.gif', writer='pillow', fps=20)\nplt.close()\nImage('/tmp/a.gif')",
        "a = ArtistAnimation(fig, [[fig.add_artist(plt.Rectangle((0, 0), 1, 1, color=it))] for it in colours], 50)",
    ],
)
def test_an_animation_shows_once_with_every_frame(kernel, ending):
    [animation] = shown(kernel, ANIMATION + ending)
    colours = [picture(frame).getpixel((20, 20)) for frame in animation["frames"]]
    assert colours == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    assert (animation["interval"], animation["repeats"]) == (50, True)


def test_an_endless_animation_is_cut(kernel):
    notice, animation = shown(kernel, ANIMATION + "a = FuncAnimation(fig, draw, cache_frame_data=False)")
    assert "300" in notice["text"]
    assert len(animation["frames"]) == 300


@pytest.mark.parametrize(
    ("code", "pattern"),
    [
        ("%time x = 6 * 7\nx", r"Wall time: .*s\n42\n"),
        ("def f(n):\n    y = %time n + 1\n    return y\nf(1)", r"Wall time: .*s\n2\n"),
        ("%%time\nx = 5\nx", r"5\nWall time: .*s\n"),
        ("seen = []\n%timeit -n 3 -r2 seen.append(1)\nlen(seen)", r".*s per loop .*\n6\n"),
        ("%%timeit -n1 -r1 import math\nprint(math.floor(2.5))", r"2\n.* per loop .*\n"),
        ("r = %timeit -o -q -n 2 -r 3 1 + 1\nr.loops, r.repeat", r"\(2, 3\)\n"),
        ("%%capture out\nprint('quiet')", ""),
        ("%config InlineBackend.figure_format = 'retina'\nx = (7\n%4)\nx", "3\n"),
    ],
)
def test_notebook_commands(kernel, code, pattern):
    assert re.fullmatch(pattern, printed(kernel, code))


def test_a_command_that_cannot_work_says_so_at_its_line(kernel):
    for code, advice in {"!wget x": "urlretrieve", "!ls": "terminal", "%%bash\nls": "%%bash does not exist"}.items():
        [error] = kernel.run(f"x = 1\n{code}")
        assert advice in error["message"]
        assert error["line"] == 2


def test_commands_as_plain_python():
    code = "%matplotlib inline\nif 1:\n    !pip install a\n%timeit -n 5 f()\ny = %time g()\ns = '''\n%time x\n'''"
    assert as_plain_python(code) == (
        "# %matplotlib inline\nif 1:\n    pass  # pip install a\nf()\ny = g()\ns = '''\n%time x\n'''"
    )


def test_the_build_reads_data_by_url(kernel):
    with DataServer() as data:
        code = f"""
import numpy as np, os, pandas as pd, seaborn
from pycore import read_table
from urllib.request import urlopen
site = "{data.url}"
before = os.listdir()
seaborn.utils.DATASET_SOURCE, seaborn.utils.DATASET_NAMES_URL = site, site + "/dataset_names.txt"
for table in pd.read_csv(site + "/heights.csv?302"), read_table(site + "/heights.csv"), seaborn.load_dataset("heights"):
    print(sum(table["height"]))
print(np.loadtxt("{data.url}/numbers.txt").sum(), np.genfromtxt(site + "/numbers.txt.gz").sum())
print(urlopen(site + "/heights.csv", data=b"sent").read(), os.listdir() == before)"""
        assert printed(kernel, code) == "330\n330\n330\n10.0 11.0\nb'SENT' True\n"
        [error] = kernel.run("np.loadtxt(site + '/absent.txt')")
        assert re.search("404: .* has no file at this address", error["message"])


def test_a_failed_download_leaves_nothing_for_the_garbage_collector_to_report(kernel):
    with DataServer() as data:
        code = f"""import gc, urllib.request
try: urllib.request.urlopen("{data.url}/absent.csv")
except OSError as error: error.cycle = error"""
        assert kernel.run(f"{code}\ngc.collect();") == []
        [error] = kernel.run(f"import pandas as pd\npd.read_csv('{data.url}/absent.csv')")
    assert "404" in error["message"]
    assert kernel.run("gc.collect();") == []


@pytest.mark.parametrize(
    ("command", "readings", "expected"),
    [
        ("%time pass", [5, 5], "Wall time: too short"),
        ("%timeit -n 10 -r 2 pass", [5, 5, 5, 5.001], "With -n 10, a run is too short"),
        ("%timeit -n 10 -r 2 pass", [5, 5.002, 7, 7.002], "200 µs per loop"),
        ("%timeit -n 10 -r 2 pass", [5, 5.002, 7, 7.004], "300 µs ± 100 µs per loop"),
    ],
)
def test_a_coarse_clock_never_gives_a_zero(kernel, command, readings, expected):
    code = f"""import functools, timeit, types
from unittest.mock import patch
from posteriori.kernel.session.notebook import commands
clock = iter({readings}).__next__
timers = types.SimpleNamespace(Timer=functools.partial(timeit.Timer, timer=clock))
with patch.multiple(commands, time=types.SimpleNamespace(perf_counter=clock), timeit=timers):
    {command}"""
    assert printed(kernel, code).startswith(expected)
