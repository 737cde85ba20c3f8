module ml-platform/sandbox/plugins

go 1.26.0

require (
	github.com/pulumi/pulumi-kubernetes/provider/v4 v4.0.0-20260115033456-f47bc2d6f199
	github.com/pulumi/pulumi-terraform-bridge/v3 v3.133.0
)

// Made at build time by sandbox/tools.py.
replace github.com/pulumi/pulumi-kubernetes/sdk/v4 => ./sdk

// The bridge's own replacement, which Go does not apply to a module that requires it.
replace github.com/hashicorp/terraform-plugin-sdk/v2 => github.com/pulumi/terraform-plugin-sdk/v2 v2.0.0-20260318212141-5525259d096b
