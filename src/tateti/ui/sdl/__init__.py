"""The one layer that calls SDL."""
