"""Merge two edited versions of a notebook or a twin, for git. See docs/corrections.md."""
