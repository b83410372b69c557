"""The parser, the handbook's graph, and the measurements of the knowledge graph."""
