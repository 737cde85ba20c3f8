"""Everything that follows from the stack file, and the checks on it. No Pulumi, no network."""
