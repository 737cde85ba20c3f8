"""What the AWS and the Kubernetes components share."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import pulumi
import pulumi_random as random


class Component(pulumi.ComponentResource):
    """Passes its `depends_on` to each child, so that the state records the order. `destroy` relies on that."""

    TYPE: ClassVar[str]
    """The type token, which is part of the URN of every child. Changing a token needs an alias."""

    def __init__(self, name: str, opts: pulumi.ResourceOptions | None) -> None:
        own = pulumi.ResourceOptions.merge(opts, None)
        waits_for = own.depends_on or []
        self._after: list[Any] = list(waits_for) if isinstance(waits_for, Sequence) else [waits_for]
        own.depends_on = None
        super().__init__(self.TYPE, name, None, own)

    def child(self, *after: pulumi.Input[pulumi.Resource] | None, **options: Any) -> pulumi.ResourceOptions:
        """The options for a child that is made after the resources in `after`. A None there is skipped."""
        return pulumi.ResourceOptions(parent=self, depends_on=[*self._after, *filter(None, after)], **options)

    def password(
        self, name: str, length: int = 32, keepers: Mapping[str, str] | None = None, **options: Any
    ) -> random.RandomPassword:
        """Letters and digits only, so that it is safe in a URL, a command line and a configuration file.

        A change to `keepers` replaces the password.
        """
        opts = pulumi.ResourceOptions(parent=self, **options)
        return random.RandomPassword(name, length=length, special=False, keepers=keepers, opts=opts)
