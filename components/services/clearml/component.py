"""Deploys ClearML: its keys, its stores, its four programs and its agents."""

import base64
import json

import pulumi
import pulumi_random as random

from ...config.values import Json
from ...host import Host, ServiceOutputs
from ...k8s.objects import Object, package_files
from ...k8s.server import ServerComponent
from ...k8s.store import Store, StoreArgs
from ...manifests import builders
from ...plan.scheduling.logins import ADMIN
from . import files, gate, keys
from .agents_component import Agents, AgentsArgs
from .external_stores import AUTHORITIES
from .plan import ClearmlPlan
from .sites import Sites
from .stores import list_authorities


def build(plan: ClearmlPlan, host: Host) -> ServiceOutputs:
    server = Clearml("clearml", plan, host)
    templates = {}
    if plan.queues:
        agents_args = AgentsArgs(
            plan=plan,
            keys_of=server.keys_of,
            server_needs=[server.keys_secret, server.api],
            files_service=server.files,
        )
        templates = Agents("agents", agents_args, host).templates
    operator = server.keys_of(keys.OPERATOR_ACCOUNT)
    return ServiceOutputs(
        component=server,
        # The file server comes after the API, and so after every store.
        ready=[server.files],
        login={"username": ADMIN, "password": server.admin_password.result},
        stack_outputs={"clearmlConf": _client_configuration(plan.sites, operator["key"], operator["secret"])},
        user_outputs={
            # The server takes a user's name and password in place of a key and its secret.
            name: {"clearmlConf": _client_configuration(plan.sites, name, host.passwords[name].result)}
            for name in host.plan.people
        },
        queue_templates=templates,
    )


class Clearml(ServerComponent):
    """The ClearML server, with its stores and the routes to it."""

    TYPE = "ml-platform:k8s:Clearml"

    def __init__(self, name: str, plan: ClearmlPlan, host: Host) -> None:
        super().__init__(name, host.server_args, host.options())
        self._keys = self._generate_keys(plan)
        self.keys_secret = self.add(builders.secret(keys.KEYS_SECRET, self._keys))
        self.admin_password = self.password(ADMIN, 24)
        logins = self._add_logins(host)

        stores = []
        for store in plan.stores:
            external_password = host.secrets[store.user_secret] if store.user_secret else None
            args = StoreArgs(workload=store.workload, external_password=external_password, servers=host.server_args)
            stores.append(Store(store.server.name, args, self.child()))
        shared = [self.keys_secret, *(secret for store in stores for secret in store.secrets)]
        if authorities := list_authorities(plan.stores):
            shared.append(self.add(builders.config_map(AUTHORITIES, authorities)))

        api_reads = [*shared, logins, *self._add_gate(plan, host)]
        self.api = self.run(plan.api, *(store.service for store in stores), reads=api_reads)
        # The file server logs in to the API before it answers anything. In a task's pod the tunnel's address leads to
        # the file server's Service, so that Service has the tunnel's port too.
        tunnel_port = host.plan.ingress.tunnel_port if host.plan.ingress else None
        self.files = self.run(plan.files, self.api, reads=shared, other_port=tunnel_port)
        self.run(plan.async_delete, self.api, self.files, reads=[*shared, logins])
        # nginx resolves the names of the API and the file server only once, at its start.
        addresses = host.plan.ingress.addresses if host.plan.ingress else {}
        self.run(plan.web, self.api, self.files, reads=[self.add(_web_config_map(plan, addresses))])
        self.register_outputs({})

    def keys_of(self, account: str) -> dict[str, pulumi.Output[str]]:
        return {part: self._keys[keys.credential(account, part)] for part in ("key", "secret")}

    def _generate_keys(self, plan: ClearmlPlan) -> dict[str, pulumi.Output[str]]:
        lengths = dict.fromkeys(keys.SIGNING_SECRETS, 64)
        for account in (*keys.SYSTEM_ACCOUNTS, *plan.accounts):
            lengths[keys.credential(account, "key")] = 30
            lengths[keys.credential(account, "secret")] = 60
        # The server parses its variables as HOCON, where text that starts with a digit can turn into a number.
        return {
            name: pulumi.Output.concat("K", self.password(name, length - 1).result) for name, length in lengths.items()
        }

    def _add_logins(self, host: Host) -> Object:
        """Without "fixed users" the server asks for no password at all."""
        users = [_fixed_user(ADMIN, "Administrator", self.admin_password)]
        for person in host.plan.people.values():
            users.append(_fixed_user(person.username, person.name, host.passwords[person.username]))
        settings = {"auth": {"fixed_users": {"enabled": True, "pass_hashed": True, "users": users}}}
        # The server's parser does not know JSON's Unicode escapes.
        text = pulumi.Output.json_dumps(settings, ensure_ascii=False)
        return self.add(builders.secret(keys.LOGINS_SECRET, {"apiserver.conf": text}))

    def _add_gate(self, plan: ClearmlPlan, host: Host) -> list[Object]:
        system = self.keys_of("apiserver")
        settings = {
            "accounts": plan.gate_accounts,
            "rules": plan.gate_rules,
            "sign_on": _sign_on_settings(plan.sites, host),
            "system_login": pulumi.Output.concat(system["key"], ":", system["secret"]),
        }
        return [
            self.add(builders.config_map(gate.NAME, package_files(files, *gate.FILES))),
            self.add(builders.secret(gate.NAME, {gate.SETTINGS_FILE: pulumi.Output.json_dumps(settings)})),
        ]


def _sign_on_settings(sites: Sites, host: Host) -> Json | None:
    if not (host.plan.ingress and host.plan.ingress.sign_on):
        return None
    return {
        "key": host.sign_on_keys[sites.app.name],
        "audience": sites.app.name,
        "people": {username: gate.person_id(username) for username in host.plan.people},
        "sign_out_url": host.plan.ingress.sign_on.sign_out_url,
        "cookie_domain": sites.cookie_domain,
    }


def _fixed_user(username: str, name: str, password: random.RandomPassword) -> Json:
    """The server wants the password's hash in base64."""
    encoded = password.bcrypt_hash.apply(lambda text: base64.b64encode(text.encode()).decode())
    return {"username": username, "password": encoded, "name": name}


def _web_config_map(plan: ClearmlPlan, addresses: dict[str, str]) -> Json:
    configuration = {
        "apiBaseUrl": "/api",
        "fileBaseUrl": plan.sites.files.origin,
        "displayedServerUrls": {"apiServer": plan.sites.api.origin, "filesServer": plan.sites.files.origin},
        "hideUpdateNotice": True,
        # `ml-platform login` reads this.
        "mlPlatformAddresses": addresses,
    }
    data = package_files(files, "nginx.conf") | {"configuration.json": json.dumps(configuration)}
    return builders.config_map(plan.web.name, data)


def _client_configuration(sites: Sites, key: pulumi.Input[str], secret: pulumi.Input[str]) -> pulumi.Output[str]:
    """A `clearml.conf`, written as JSON, which is valid HOCON."""
    api = {
        "web_server": sites.app.origin,
        "api_server": sites.api.origin,
        "files_server": sites.files.origin,
        "credentials": {"access_key": key, "secret_key": secret},
    }
    # Without the credentials chain, the SDK refuses every s3:// address for which its own settings hold no keys.
    sdk = {"aws": {"s3": {"use_credentials_chain": True}}}
    return pulumi.Output.secret(pulumi.Output.json_dumps({"api": api, "sdk": sdk}, indent=2))
