"""The cache, the settings and the model files."""
