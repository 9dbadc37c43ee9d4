"""What each `course` command does, in a file of its own."""
