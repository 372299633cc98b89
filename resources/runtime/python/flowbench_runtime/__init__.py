"""The code that Flowbench runs inside a task's own interpreter."""
