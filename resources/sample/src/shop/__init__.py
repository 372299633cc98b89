"""The shop's transformations."""
