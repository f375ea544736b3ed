"""How a lesson's cells work together."""

from playwright.sync_api import expect

from tests.support.cells import run, type_code

LESSON = """
    ```{python}
    a = 20
    print("stored", a)
    ```

    ```{python}
    #| eval: false
    a = "never"
    ```

    ```{python}
    b = a + 1
    ```

    ```{python}
    b * 2
    ```

    ```{python}
    #| code-fold: true
    from pycore import interact
    interact(lambda k: k * b, k=(0, 10))
    ```
"""


def open_lesson(page, deploy):
    deploy(LESSON)
    page.goto("en/lessons/one/")
    return page.get_by_test_id("cell").all()


def test_outputs_show_without_python(page, deploy, server):
    server.interfere = lambda path: "drop" if "/packs/" in path else None
    outputs = [cell.get_by_test_id("output") for cell in open_lesson(page, deploy)]
    expect(outputs[0]).to_have_text("stored 20")
    expect(outputs[1]).to_be_empty()
    expect(outputs[3]).to_have_text("42")


def test_a_cell_first_runs_those_above_it_and_again_after_stop(page, deploy):
    first, _, third, fourth, _ = open_lesson(page, deploy)
    type_code(first, "a = 100\nprint('mine')")
    expect(run(fourth)).to_have_text("202")
    expect(first.get_by_test_id("output")).to_have_text("mine")

    type_code(third, "print('looping')\nwhile True: pass")
    third.get_by_test_id("run").click()
    expect(third.get_by_test_id("output")).to_have_text("looping")
    third.get_by_test_id("stop").click()
    third.page.reload()
    fourth.get_by_test_id("run").click()
    expect(fourth).to_contain_text("Running cell 3 first")
    expect(third).to_have_attribute("data-state", "running")
    fourth.get_by_role("button", name="Show it").click()
    expect(third.get_by_test_id("stop")).to_be_focused()
    page.keyboard.press("Enter")
    expect(fourth).to_contain_text("Python was still running cell 3")
    fourth.get_by_role("button", name="Reset cell 3 and run").click()
    expect(fourth.get_by_test_id("output")).to_have_text("202")


def test_a_stored_control_comes_alive_when_moved(page, deploy):
    output = open_lesson(page, deploy)[-1].get_by_test_id("output")
    expect(output).to_contain_text("105")
    output.get_by_role("slider").fill("9")
    expect(output).to_contain_text("189")


def test_completion_knows_the_cells_above_before_they_have_run(page, deploy):
    deploy("```{python}\nglobe_tosses = 9\n```\n\n```{python}\n1\n```\n")
    page.goto("en/lessons/one/")
    cell = page.get_by_test_id("cell").last
    type_code(cell, "globe_t")
    option = page.get_by_role("option", name="globe_tosses")
    for _ in range(120):  # Until Python is ready.
        page.keyboard.press("Control+Space")
        page.wait_for_timeout(500)
        if option.count():
            break
    expect(option).to_be_visible(timeout=1000)
