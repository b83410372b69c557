"""Cognate: related classes and textbook concepts for the code under the cursor."""

__version__ = "0.1.0"


class CognateError(Exception):
    """A problem that the user can act on. Front ends show its message and no traceback."""
