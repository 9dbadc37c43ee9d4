"""The code of one notebook in, a verdict on each task out. It knows no student."""
