"""Makes Pulumi's refusal to delete protected data come first, and say how to go on."""

import pulumi

WAY_ON = "To delete data, set protectData to false and run pulumi up first"


def guard(platform: pulumi.Resource, protect: bool) -> None:
    """`destroy` does not run the program, so only a resource's name can speak there.

    Pulumi stops only when it reaches a protected resource. This one depends on every other, so it is reached first.
    An unprotected stack has it too, or switching protection off would have to delete it while it is protected.
    """
    opts = pulumi.ResourceOptions(protect=protect, depends_on=[platform] if protect else [])
    pulumi.ComponentResource("ml-platform:index:Guard", WAY_ON, None, opts).register_outputs({})
