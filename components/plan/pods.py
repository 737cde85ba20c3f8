"""Gives the platform's own pods their images, their node group and the user's `podSpec`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ..config.problems import Problems
from ..config.values import Json
from ..manifests import pod_spec
from ..manifests.fragment import Fragment
from .nodes import placement
from .nodes.groups import Group


@dataclass(frozen=True, kw_only=True)
class Pods:
    """What is needed to finish any of the platform's pods."""

    images: Mapping[str, str]
    stack_level: Fragment
    """The stack's own `podSpec`, which reaches every pod."""
    shares_cluster: bool
    variables_that_move_data: Collection[str]
    system: Group | None
    """None until the node groups are planned, and if the stack file has no usable system group."""
    problems: Problems

    def fragment(self, written: Json, *owner: str) -> Fragment:
        """Reads the `podSpec` of the section `owner`."""
        return pod_spec.read(written, (*owner, "podSpec"), self.problems)

    def daemon(self, pod: Json, image: str, *levels: Fragment) -> Json:
        # A device plugin must be the node's own root, which root in a user namespace is not.
        fragment = self.stack_level.without_placement().without("hostUsers")
        if pod["spec"].get("hostNetwork"):
            fragment = fragment.without("hostNetwork")
        return pod_spec.apply(pod, [fragment, *levels], f"images.{image}", self.problems)

    def server(
        self,
        pod: Json,
        image: str,
        *levels: Fragment,
        added_later: Mapping[str, str] | None = None,
        account_has_rights: bool = True,
    ) -> Json:
        """Merges the fragments into the pod, and keeps the pod on the system group unless they rule that out.

        `added_later` has the volumes that the pod gets after the merge, with the folder of each.
        """
        fragments = [self.stack_level, *levels]
        for fragment in fragments:
            self._refuse_fields_for_jobs(fragment)
            self._refuse_moving_data(pod, fragment)
        pod = pod_spec.apply(
            pod,
            fragments,
            f"images.{image}",
            self.problems,
            added_later=added_later,
            account_has_rights=account_has_rights,
        )
        spec = pod["spec"]
        if self.system and "nodeName" not in spec and placement.matching_pools(spec, self.system):
            spec = spec | {"nodeSelector": spec.get("nodeSelector", {}) | self.system.selector}
        if self.system and self.system.tolerations:
            spec = spec | {"tolerations": self.system.tolerations + spec.get("tolerations", [])}
        return pod | {"spec": spec}

    def _refuse_fields_for_jobs(self, fragment: Fragment) -> None:
        refused: list[str] = [key for key in ("activeDeadlineSeconds", "ephemeralContainers") if key in fragment.spec]
        if fragment.spec.get("restartPolicy", "Always") != "Always":
            refused.append("restartPolicy")
        for key in refused:
            self.problems.error(
                (*fragment.path, key),
                f"This podSpec reaches the platform's servers, and a server's pod cannot have `{key}`.",
                fix=f"set `{key}` in the podSpec of a team or a queue, which reaches only tasks.",
            )

    def _refuse_moving_data(self, pod: Json, fragment: Fragment) -> None:
        for kind, index, written, _ in fragment.changes_to_containers_of(pod):
            for position, variable in enumerate(written.get("env", [])):
                if variable["name"] in self.variables_that_move_data:
                    self.problems.error(
                        (*fragment.path, kind, index, "env", position),
                        f"{variable['name']} would move a server's data out of the store that the platform keeps.",
                        fix="remove the variable. The service's own settings choose where its data is kept.",
                    )
