"""Train the symbol extractor's lexicon and scorer."""
