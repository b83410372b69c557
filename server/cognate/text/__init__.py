"""Words, spellings, positions and the sentence encoder."""
