"""The one API that the front ends call; it returns frozen records."""
