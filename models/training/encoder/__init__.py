"""Training a smaller sentence encoder, and measuring it; see docs/results/encoder.md."""
