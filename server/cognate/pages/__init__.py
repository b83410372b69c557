"""Pages and exports drawn from analysis records."""
