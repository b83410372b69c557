"""Training and measuring the linker."""
