"""The knowledge graph of text and code (Cao and Fairbanks, 2019)."""
