"""The grader's limits. docs/marking.md states each of them."""

MEGABYTE = 2**20

SECONDS = 20.0  # for one top-level statement, or all the cases of one task
GRACE = 2  # times that, after which code is stopped; what ends in between is slow, not endless
SECONDS_IN_ALL = 15  # times that, for a submission
MOST_RUNS = 60  # of one submission, each without the statement that ended the one before
RETRIES = 4  # per submission, of answers that hung or crashed, in another state of the notebook
MEMORY = 2048 * MEGABYTE
MEMORY_KEPT = 1536 * MEGABYTE  # after a statement, which leaves room for the answers
PROCESSES = 100
REPORT = 32 * MEGABYTE  # of what one answer returns on all its cases
WRITTEN_FILE = 256 * MEGABYTE
NOTEBOOK = 50 * MEGABYTE
CODE = MEGABYTE
UNPACKED = 4096 * MEGABYTE
