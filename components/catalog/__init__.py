"""Facts about AWS and Kubernetes, each with its source and date."""
