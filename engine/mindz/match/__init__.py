"""A match: its set-up, its turns so far, and a turn that is entered by hand."""
