"""The program in the pod of `ml-platform shell`: an SSH server that ends the pod when it is idle or out of time.

It runs in the user's image, as whichever user the pod has. OpenSSH's server would need root to install, and would give
sessions none of the pod's variables. This package imports nothing from the rest of ml-platform, and suits Python 3.10.
"""
