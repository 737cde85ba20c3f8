"""Shows the lab at a glance, from the overview that the capacity controller publishes for every team's members."""
