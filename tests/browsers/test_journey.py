import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.hosted_packages import FIRST_USES
from tests.support.isolation import FILL_STORES, LOOK_AROUND, assert_isolated

PASTE = """
const clipboardData = new DataTransfer();
clipboardData.setData("text/plain", arguments[1]);
arguments[0].dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
"""


class Playground:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return WebDriverWait(self.driver, 90, 0.1).until(lambda it: it.find_element(By.CSS_SELECTOR, selector))

    def wait_for_text(self, text, selector="[data-testid=output]"):
        WebDriverWait(self.driver, 90, 0.1).until(lambda _: text in self.find(selector).text, f"no {text!r}")

    def start(self, code):
        editor = self.find(".cm-content")
        editor.click()
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
        self.driver.execute_script(PASTE, editor, code)
        self.find("[data-testid=run]").click()

    def run(self, code):
        self.start(code)
        cell = self.find("[data-testid=cell]:not([data-state=running])")
        output = self.find("[data-testid=output]").text
        assert cell.get_attribute("data-state") == "done", output
        return output


@pytest.mark.stores_offline
def test_the_main_journey_and_the_isolation(driver, server):
    driver.get(f"{server.url}en/playground/")
    page = Playground(driver)
    code = (
        "from pycore import *\nd = Grid(0, 1).update(binomial_likelihood(60, 90))\nprint(round(d.mean(), 4))\nd.plot()"
    )
    assert "0.663" in page.run(code)
    assert page.find("[data-testid=chart] .chart-plot").size["width"] > 200

    page.run("import matplotlib.pyplot as plt\nplt.plot([1, 3, 2])\nplt.title('bold', weight='bold');")
    assert page.find("[data-testid=figure] img").size["height"] > 100

    code, expected = FIRST_USES["zoneinfo"]
    assert expected in page.run(code)

    page.start("print('looping')\nwhile True: pass")
    page.wait_for_text("looping")
    page.find("[data-testid=stop]").click()
    page.find("[data-testid=cell][data-state=idle]")

    page.start("print(int(input('n? ')) * 2)")
    if driver.execute_script("return 'Suspending' in WebAssembly"):
        page.find("[data-testid=output] input").send_keys("21", Keys.ENTER)
    else:
        page.find("[data-testid=cell][data-state=error] textarea").send_keys("21")
        page.find("[data-testid=run]").click()
    page.wait_for_text("42")
    page.find("[data-testid=cell][data-state=done]")

    assert driver.execute_script(f"return {FILL_STORES}")
    assert_isolated(page.run(LOOK_AROUND))

    driver.refresh()
    page.wait_for_text("import js", ".cm-content")

    driver.get(f"{server.url}pt-BR/lessons/grid/")
    page.find("[data-testid=chart] .chart-plot")
    assert not page.find("[data-testid=too-old]").is_displayed()
    assert driver.execute_script("return getComputedStyle(document.body).backgroundColor") == "rgb(253, 252, 250)"
    assert driver.execute_script("""return document.fonts.load('1em "Site Mono"').then((faces) => faces.length)""") == 1
