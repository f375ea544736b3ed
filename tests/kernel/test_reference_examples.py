import re

from posteriori.builder.reference.entries import every_entry

SILENT = {"Chart.save", "set_language", "r.set_seed"}


def test_every_example_runs_by_itself_in_pyodide_and_prints_what_it_promises(kernel):
    for entry in every_entry():
        if not entry.example:
            continue
        outputs = kernel.run(entry.example, private=True, label=entry.key)
        outputs += [inner for output in outputs for inner in output.get("outputs", ())]
        assert not [output for output in outputs if output["kind"] == "error"], entry.key
        assert bool(outputs) == (entry.key not in SILENT), entry.key
        if all(output["kind"] in ("text", "controls") for output in outputs):
            printed = "".join(output.get("text", "") for output in outputs)
            for promised in re.findall(r"# (.*)", entry.example):
                assert promised in printed.splitlines(), entry.key
