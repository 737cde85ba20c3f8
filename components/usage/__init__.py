"""The logic of `ml-platform usage`: reads the `usage:` series from Prometheus, and writes reports from them."""
