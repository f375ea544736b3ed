"""What a build writes: the site's pages, notebooks and packages."""
