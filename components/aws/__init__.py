"""The AWS half of the stack: one component a file."""
