"""Put grades into words, pages and tables. Nothing here decides a grade or writes to disk."""
