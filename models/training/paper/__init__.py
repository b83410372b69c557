"""Movshovitz-Attias and Cohen, "Grounded Discovery of Coordinate Term Relationships", redone."""
