name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    # Not in a container: the sandbox needs the runner's own Landlock and libseccomp, and no root.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # some tests read earlier releases from the history
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Run the README's test command
        if: runner.os != 'Windows'
        run: python3 -m venv .venv && .venv/bin/pip install -e ".[test]" && .venv/bin/pytest
      - name: Run the README's test command for Windows
        if: runner.os == 'Windows'
        shell: cmd
        # The README's `py` would start the runner's newest Python, and not the one set up above.
        run: python -m venv .venv && .venv\Scripts\pip install -e ".[test]" && .venv\Scripts\pytest
      - name: Check for the sandbox, without which its tests are skipped
        if: runner.os == 'Linux'
        run: .venv/bin/python -c "from course_tools.runner import sandbox; raise SystemExit(sandbox.missing())"
