"""Static analysis that Flowbench runs outside tasks. It uses only the standard library, and runs no user code."""
