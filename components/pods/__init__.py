"""Files that run inside pods. Each is mounted from a ConfigMap, so it can import nothing else of ours."""
