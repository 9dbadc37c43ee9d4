"""What runs in the same process as the code of a student. It knows no expected value."""
