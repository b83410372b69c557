"""The concepts that a document defines, in a glossary or in running prose."""
