"""The ClearML server, and its agents."""
