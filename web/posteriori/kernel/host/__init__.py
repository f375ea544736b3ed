"""The worker as a computer: its link to the page, its files, and the packs that Python is fetched in."""
