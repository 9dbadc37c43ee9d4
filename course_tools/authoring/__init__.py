"""From what an author writes to what a student gets: outputs, twins, checks and exercises."""
