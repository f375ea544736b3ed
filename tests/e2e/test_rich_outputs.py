from playwright.sync_api import expect

from tests.support.cells import open_playground, run

SHOWING = r"""
from IPython.display import HTML, Markdown, Math, clear_output
print("gone")
clear_output()
for i in range(30_000):
    print(f"\rstep {i}", end="", flush=True)
print("\n\x1b[1;31mred\x1b[0m plain")
display(Math(r"\frac{1}{2}"), Markdown("**bold** and $x^2$"), HTML("<i onclick='f()'>slanted</i>"))
"""
ANIMATION = """
import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
fig, ax = plt.subplots(figsize=(2, 1))
moving = FuncAnimation(fig, lambda at: ax.set_title(at), 4, interval=50)
"""


def assert_shown(output):
    expect(output.locator("pre")).to_have_text("step 29999\nred plain\n")
    expect(output.locator(".ansi-bold.ansi-ink-1")).to_have_text("red")
    expect(output.locator(".katex")).to_have_count(2)
    expect(output.locator("strong")).to_have_text("bold")
    assert output.locator("i").evaluate("it => it.outerHTML") == "<i>slanted</i>"


def test_in_a_run(page):
    cell = open_playground(page)
    assert_shown(run(cell, SHOWING))
    assert run(cell, r"display(__import__('IPython').display.Math(r'\href{x}{y}'))").locator("a").count() == 0

    player = run(cell, ANIMATION).get_by_test_id("animation")
    expect(page.get_by_role("slider")).to_have_value("2")
    player.get_by_role("button", name="Pause").click()
    player.get_by_role("slider").fill("1")
    expect(player).to_contain_text("2/4")
    expect(player.get_by_role("button")).to_have_text("Play")

    send = "from posteriori.kernel.host.bridge import emit\n"
    for forged in [
        "emit({'kind': 'prose', 'nodes': [{'tag': 'script', 'children': []}]})",
        "emit({'kind': 'prose', 'nodes': [{'tag': 'b', 'children': [], 'style': {'background': 'url(x)'}}]})",
        "emit({'kind': 'animation', 'frames': [{'asset': 'x'}], 'interval': 1, 'width': 1, 'height': 1})",
        "while True: emit({'kind': 'clear'})",
    ]:
        expect(run(cell, send + forged, ends="error")).to_contain_text("The run was ended")


def test_stored_in_a_lesson(new_page, server, deploy):
    deploy("".join(f"```{{python}}{code}```\n\n" for code in (SHOWING, ANIMATION, "\n%time x = 1\n")))
    page = new_page(reduced_motion="reduce")
    page.goto("en/lessons/one/")
    first, second, third = page.get_by_test_id("output").all()
    assert_shown(first)
    expect(third).to_contain_text("Wall time")
    assert not [path for path in server.requests if "typesetter" in path]
    expect(second.get_by_role("button")).to_have_text("Play")
    expect(second).to_contain_text("4/4")
    second.get_by_role("button").click()
    expect(page.get_by_role("slider")).to_have_value("2")
    assert second.locator("img").evaluate("async it => (await it.decode().catch(() => {}), it.width)") > 100
