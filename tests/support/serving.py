"""`posteriori serve`, in a process of its own."""

import contextlib
import re
import socket
import subprocess
import sys

# The real command, with a port of the test's own as the usual one.
COMMAND = "import sys; from posteriori import cli, serve; serve.USUAL_PORT = int(sys.argv[1]); cli.main(sys.argv[2:])"


@contextlib.contextmanager
def serving(course):
    """Gives a function that waits until the command prints a pattern."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = [str(taken.getsockname()[1]), "serve", "--language=en"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen([sys.executable, "-c", COMMAND, *words], cwd=course, **pipes) as process:
            try:
                yield lambda pattern: next(found[0] for line in process.stdout if (found := re.search(pattern, line)))
            finally:
                process.terminate()
