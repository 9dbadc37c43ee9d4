"""`course site`: what a student is handed, and the docs, as static pages."""
