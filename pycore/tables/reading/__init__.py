"""`read_table`, in steps: file to text, text to rows, rows to columns, columns to numbers, dates or text."""
