import base64
import json
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import npm_tool


@pytest.fixture(scope="session")
def logic(tmp_path_factory):
    """Runs calls through the page's TypeScript, under Node. Each is (function, *arguments); bytes go as base64."""
    bundle = tmp_path_factory.mktemp("teacher") / "logic.cjs"
    source = Path(__file__).with_name("logic.ts")
    subprocess.run([npm_tool("esbuild"), source, "--bundle", "--platform=node", f"--outfile={bundle}"], check=True)

    def run(*calls):
        request = json.dumps(calls, default=lambda content: base64.b64encode(content).decode())
        done = subprocess.run(["node", bundle], input=request, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
