"""What `ml-platform login` does on a person's own computer. It needs no stack file, Pulumi or AWS."""
