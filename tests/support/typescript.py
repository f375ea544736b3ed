"""Calls the page's TypeScript under Node."""

import json
import subprocess

from tests.support.programs import npm_tool


def calling(source, folder):
    """`source` reads a request as JSON and prints its results. The function returned sends one."""
    bundle = folder / "logic.cjs"
    subprocess.run([npm_tool("esbuild"), source, "--bundle", "--platform=node", f"--outfile={bundle}"], check=True)

    def run(request):
        sent = json.dumps(request, allow_nan=False)
        done = subprocess.run(["node", bundle], input=sent, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
