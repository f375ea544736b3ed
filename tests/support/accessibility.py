"""axe-core's findings on a page as it stands."""

from posteriori.builder.toolchain.node import APP


def violations(page):
    page.evaluate((APP / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)")
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]
