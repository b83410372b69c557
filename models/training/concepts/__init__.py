"""Training of the concept model: see models/concepts.card.md."""
