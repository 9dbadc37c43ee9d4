"""Mark the browser tests that run in Firefox too. The others run only in Chromium."""

import pytest

in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
