"""Each module here is a `{{< name argument >}}`, with `render(argument: str, page: Page) -> str`."""
