"""Run one notebook through nbval, and give a verdict on each of its tasks. It knows no student.

exercise_tests makes each task a pytest test. A test asks a run (runs) to try its answer, and has
the judge decide. A run sends each cell through nbval to a Jupyter kernel (kernels), under the
watchdog, and keeps a logbook, from which findings works out the result.

`course grade` adds the pool, whose launcher starts each kernel in the sandbox.
"""
