"""The side of `ml-platform shell` that runs on the user's computer. `pods/shell/` runs in the shell's pod."""
