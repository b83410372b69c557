"""From a document to its passages, terms and symbols."""
