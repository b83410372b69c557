"""From the facts of many files to a library of resolved classes."""
