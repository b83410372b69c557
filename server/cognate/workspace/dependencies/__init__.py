"""Finding and indexing the libraries that a workspace uses."""
