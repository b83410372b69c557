"""The standard libraries that ship in models/packs/."""
