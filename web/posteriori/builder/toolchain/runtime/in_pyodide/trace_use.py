"""Records which job first needs each file: starting, drawing random numbers, reading a table, making a figure."""

import sys

BOOT_MODULES = dict(sys.modules)


def start() -> None:
    import importlib
    import json
    import pathlib

    for name in json.loads(pathlib.Path("/trace/imports.json").read_text()):
        importlib.import_module(name)
    for encoding in ("ascii", "utf-8-sig", "utf-16", "cp1252", "latin-1", "unicode-escape"):
        "".encode(encoding)
    import numpy as np

    grid = np.linspace(0, 1, 9)
    repr((grid, np.cumsum(grid), np.histogram(grid), np.interp(0.5, grid, grid), f"{grid.std():.2f}"))


def random() -> None:
    import random
    import statistics

    import numpy as np

    draws = np.random.default_rng(1).beta(2, 3, 10)
    repr((random.random(), statistics.mean([1]), np.median(draws), np.unique(draws), np.quantile(draws, 0.1)))


def table() -> None:
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    for encoding in encodings:
        from_bytes("preço;ação\n1,5;€".encode(encoding), cp_isolation=encodings)


def figure() -> None:
    import io

    import matplotlib

    matplotlib.use("agg")
    import matplotlib.pyplot as plt

    _, (left, right) = plt.subplots(1, 2, layout="constrained")
    left.plot([0, 1], label="line")
    left.fill_between([0, 1], [0, 1])
    left.legend()
    right.hist([1, 2, 2])
    right.bar(["a"], [1])
    right.set_title("title")
    plt.savefig(io.BytesIO(), format="png", bbox_inches="tight")


def main() -> None:
    import json
    import pathlib

    stages: dict[str, str] = {}
    opened: list[str] = []
    sys.addaudithook(lambda event, details: opened.append(str(details[0])) if event == "open" else None)
    for job in (start, random, table, figure):
        job()
        specs = [getattr(module, "__spec__", None) for module in [*BOOT_MODULES.values(), *sys.modules.values()]]
        for path in [*(spec.origin for spec in specs if spec and spec.has_location), *opened]:
            stages.setdefault(path, job.__name__)
    pathlib.Path("/trace/stages.json").write_text(json.dumps(stages))


if __name__ == "__main__":
    main()
