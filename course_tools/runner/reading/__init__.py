"""What the text of a submission shows before any of it runs."""
