"""Takes the place of /opt/clearml in the image of ClearML's server."""
