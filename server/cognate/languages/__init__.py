"""From source text to facts, one module and one query file per language."""
