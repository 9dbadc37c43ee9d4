"""The assignment's folder on disk. No other part knows how the record is stored, or once was."""
