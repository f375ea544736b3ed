from tests.browsers.test_journey import Playground
from tests.support.data_server import EVERY_ROUTE, DataServer

AS_IF_FROM_A_LINK = """
for (const [key, text] of Object.entries(localStorage)) {
  localStorage[key] = text.replace('"code":', '"fromLink":true,$&');
}
"""


def test_data_by_url_and_a_script_that_is_kept_offline(driver, server):
    driver.get(f"{server.url}en/playground/")
    page = Playground(driver)
    with DataServer() as data:
        code = f"import numpy as np\nsite = '{data.url}'\nnp.loadtxt('{data.url}/numbers.txt').sum()"
        assert "21.0" in page.run(code + " + np.loadtxt(site + '/numbers.txt.gz').sum()")

    driver.get(f"{server.url}en/")
    driver.execute_script(AS_IF_FROM_A_LINK)
    driver.get(f"{server.url}en/playground/")
    with DataServer() as data:
        page.start(EVERY_ROUTE.format(other=data.url, own=server.url))
        page.wait_for_text("may not use the internet")
        assert data.connections == 0
    assert not [path for path in server.requests if "sent-out" in path]
