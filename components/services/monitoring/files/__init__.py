"""Files that monitoring's pods mount."""
