"""What the user wrote: frozen models of the stack file, and the errors that reading it can give."""
