module ml-platform/sandbox/monitoring

go 1.26.0

// One module for the three projects, so that the Kubernetes and AWS clients that they share compile once.
require (
	github.com/prometheus/alertmanager v0.35.0
	github.com/prometheus/prometheus v0.313.5
	k8s.io/kube-state-metrics/v2 v2.20.0
)

replace github.com/prometheus/alertmanager => ./alertmanager

// Alertmanager asks for 1.25, whose query client promtool cannot compile against.
replace github.com/prometheus/client_golang => github.com/prometheus/client_golang v1.24.1
