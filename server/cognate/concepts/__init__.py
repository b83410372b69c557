"""Which concept an identifier stands for, and the knowledge graph."""
