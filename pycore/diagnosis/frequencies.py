from pycore.language import format_percent as format_percent
