"""Discovery of files, scheduling of workers, and immutable snapshots."""
