"""One module a format: text in, marked passages out."""
