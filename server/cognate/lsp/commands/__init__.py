"""What lenses, links, code actions and the palette do. Each is written once, for every editor."""
