"""Each module here adds pages, with `write(site, language)`. It may also offer `menu(site, language)`."""
