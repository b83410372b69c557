"""Training and measuring the ranker of related classes."""
