"""Deploys single sign-on: oauth2-proxy, the sign-on server, and the keys that sign each site's tokens."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

import pulumi

from ..config.values import Json
from ..manifests import builders
from ..plan import sign_on
from ..plan.ingress import OAUTH2_PROXY
from ..plan.stack import Plan
from .server import ServerArgs, ServerComponent


@dataclass(frozen=True, kw_only=True)
class SignOnArgs:
    plan: Plan
    secrets: Mapping[str, pulumi.Input[str]]
    servers: ServerArgs


class SignOn(ServerComponent):
    """Turns a login at the identity provider into a token for each of the platform's sites."""

    TYPE = "ml-platform:k8s:SignOn"

    keys: dict[str, pulumi.Output[str]]
    """By the name of the site. Each site has a key of its own, so that no server can make another's tokens."""

    def __init__(self, name: str, args: SignOnArgs, opts: pulumi.ResourceOptions) -> None:
        super().__init__(name, args.servers, opts)
        plan, config = args.plan, args.plan.stack.sign_on
        assert config and plan.ingress
        server, proxy = plan.sign_on_workloads
        sites = [site for site in plan.ingress.sites if site.signs_on]
        self.keys = {site.name: self.password(f"{site.name}-tokens", 64).result for site in sites}

        authority = {sign_on.AUTHORITY_FILE: config.ca_certificate} if config.ca_certificate else {}
        settings = pulumi.Output.json_dumps(self._build_settings(plan))
        server_reads = [
            self.add(builders.secret(server.name, {sign_on.SETTINGS_FILE: settings, **authority})),
            self.add(builders.config_map(server.name, builders.pod_files("sign_on_server.py", "sign_on_page.html"))),
        ]
        self.run(server, reads=server_reads)

        proxy_secrets = {
            sign_on.CLIENT_SECRET_KEY: args.secrets[config.client_secret],
            sign_on.COOKIE_SECRET_KEY: self.password("cookies", 32).result,
        }
        proxy_reads = [self.add(builders.secret(proxy.name, proxy_secrets))]
        if authority:
            proxy_reads.append(self.add(builders.config_map(proxy.name, authority)))
        self.run(proxy, reads=proxy_reads)
        self.register_outputs({})

    def _build_settings(self, plan: Plan) -> Json:
        """What `pods/sign_on_server.py` reads."""
        config, ingress = plan.stack.sign_on, plan.ingress
        assert config and ingress and ingress.sign_on
        return {
            "home": ingress.sign_on.home,
            "domain": plan.stack.ingress.domain,
            "proxy": OAUTH2_PROXY.url,
            "provider": sign_on.find_provider_address(config),
            "provider_authority": sign_on.AUTHORITY_FILE if config.ca_certificate else None,
            "login_key": self.password("login-codes", 64).result,
            "addresses": ingress.addresses,
            "people": {person.email: asdict(person) for person in plan.people.values()},
            "sites": {
                site.name: {
                    "origin": site.origin,
                    "address": site.address,
                    "key": self.keys[site.name],
                    "token_days": site.token_days,
                }
                for site in ingress.sites
                if site.signs_on
            },
        }
