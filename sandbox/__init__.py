"""A local stand-in for AWS, against which the unchanged program deploys. See docs/sandbox.md."""
