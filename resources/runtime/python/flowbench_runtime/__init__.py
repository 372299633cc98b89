"""What Flowbench runs inside a task's own interpreter."""
