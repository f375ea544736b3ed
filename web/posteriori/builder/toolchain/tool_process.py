"""A Node script of app/tools/ that stays running, and answers each line of JSON with another."""

import atexit
import json
import subprocess
import threading

from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.toolchain.node import tool_command

PATIENCE_SECONDS = 120  # Some text, such as brackets nested deep, would keep Pandoc busy for ever.


class ToolProcess:
    """It starts at the first question, and again if it has ended."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._process: subprocess.Popen[str] | None = None
        self._one_at_a_time = threading.Lock()

    def ask(self, question: object) -> str:
        with self._one_at_a_time:
            if self._process is None or self._process.poll() is not None:
                pipe = subprocess.PIPE
                self._process = subprocess.Popen(tool_command(self.name), stdin=pipe, stdout=pipe, encoding="utf-8")
                atexit.register(self._process.communicate)
            assert self._process.stdin and self._process.stdout
            print(json.dumps(question), file=self._process.stdin, flush=True)
            timer = threading.Timer(PATIENCE_SECONDS, self._process.kill)
            timer.daemon = True
            timer.start()
            answer = self._process.stdout.readline()
            timer.cancel()
            if answer.endswith("\n"):
                return answer
            self._process.wait()
            raise BuildError(say("lesson.tool_ended", name=self.name))
