"""A package index of tiny wheels, as files for a PagesServer."""

import zipfile


def write_wheel(folder, name, source, requires=()):
    """Puts the wheel in folder/NAME/, beside the page that lists it."""
    wheel = folder / name / f"{name}-1.0-py3-none-any.whl"
    wheel.parent.mkdir(parents=True)
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {it}" for it in requires)]
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr(f"{name}.py", source)
        archive.writestr(f"{name}-1.0.dist-info/METADATA", "\n".join(metadata))
        archive.writestr(f"{name}-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any")
        archive.writestr(f"{name}-1.0.dist-info/RECORD", "")
    return wheel


def publish(server, folder):
    """Serves the wheels in `folder`, and returns the index's URL."""
    server.sites["simple"] = folder
    for wheel in folder.glob("*/*.whl"):
        url = f"{server.origin}/simple/{wheel.parent.name}/{wheel.name}"
        (wheel.parent / "index.html").write_text(f'<a href="{url}">{wheel.name}</a>')
    return f"{server.origin}/simple"
