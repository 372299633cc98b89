"""Readers that Flowbench runs outside tasks. They use the standard library alone, and run no code of the user."""
