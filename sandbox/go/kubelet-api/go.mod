module ml-platform/sandbox/kubelet-api

go 1.26.0

require (
	golang.org/x/net v0.49.0
	k8s.io/cri-streaming v0.36.1
)
