"""From a notebook's cells to slides: `parts`, then `outline`, which asks `layout` what fits."""
