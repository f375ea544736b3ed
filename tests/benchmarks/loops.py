"""Students' loops in the kernel, whose integers have 64 bits, against the same loops in bare Pyodide."""

import tempfile
from pathlib import Path

from posteriori.builder.toolchain.kernel_process import KernelProcess
from posteriori.builder.toolchain.node import run_program, tool_command
from posteriori.builder.toolchain.runtime.bytecode import SITE_PACKAGES, compiled_archive
from posteriori.builder.toolchain.runtime.distributions import hosted_distributions

LOOPS = {
    "floats": "t = 0.0\nfor i in range(100_000): t = t * 0.5 + i * i - t / 3",
    "integers": "t = 1\nfor i in range(100_000): t = (t * 31 + i) % 1009",
    "an array's items": "t = 0\nfor k in np.arange(50_000): t = t + k * 2",
    "a grid": "w = np.ones(100)\nfor _ in range(2000): w = w * p * (1 - p); w /= w.sum()",
    "Metropolis": """x = 0.0
for _ in range(4000):
    y = x + np.random.normal()
    if np.random.rand() < np.exp((x * x - y * y) / 2): x = y""",
    "dice": "n = 0\nfor _ in range(1000): n += np.sum(np.random.randint(1, 7, size=4) == 6) > 0",
    "resampling": "means = [np.mean(np.random.choice(p, 100)) for _ in range(1000)]",
    "only making tiny arrays": "for i in range(10_000): np.array([i, 1])",
}
TIMED = f"""
import time, numpy as np
p = np.linspace(0, 1, 100)
for loop in {list(LOOPS.values())!r}:
    compiled, times = compile(loop, "<loop>", "exec"), []
    for _ in range(9):
        start = time.perf_counter()
        exec(compiled)
        times.append(time.perf_counter() - start)
    print(min(times))
"""
ROUNDS = 3


def measure(playwright, server, site):
    numpy = compiled_archive(hosted_distributions([])["numpy"].archive) / SITE_PACKAGES
    bare, ours = [], []
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "loops.py")
        script.write_text(TIMED, "utf-8")
        for _ in range(ROUNDS):
            bare.append(run_program([*tool_command("stock-pyodide"), str(script), f"/{SITE_PACKAGES}={numpy}"]).split())
            with KernelProcess(site.runtime, site.bundle, "en") as kernel:
                ours.append("".join(output["text"] for output in kernel.run(TIMED)).split())
    for at, name in enumerate(LOOPS):
        ours_took, bare_took = (min(float(times[at]) for times in rounds) for rounds in (ours, bare))
        print(f"{name}: {ours_took / bare_took:.2f}x bare Pyodide's time ({ours_took * 1000:.0f} ms)")
