"""One Pulumi stack that gives an ML lab its compute."""
