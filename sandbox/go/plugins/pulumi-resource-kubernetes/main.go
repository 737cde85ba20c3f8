// Pulumi's Kubernetes provider, without the generated schemas that its own main embeds and its module leaves out.
package main

import "github.com/pulumi/pulumi-kubernetes/provider/v4/pkg/provider"

func main() {
	// The engine wants the version of the Python SDK.
	provider.Serve("kubernetes", "4.34.2", []byte("{}"), []byte("{}"))
}
