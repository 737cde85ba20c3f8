"""The AWS emulator: moto, with an EKS of our own and the Auto Scaling behaviour that moto lacks."""
