"""Code that makes the files in models/. It is left out of the wheel."""
