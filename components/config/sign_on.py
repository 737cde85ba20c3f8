"""The settings under `signOn`."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from .external import Certificates
from .problems import BadValueError
from .service import PodConfig
from .values import Name, Text, matching

# These two providers have one address for everybody.
_PROVIDERS_WITHOUT_ISSUER = ("google", "github")
_ENTRA_ISSUER = r"https://login\.microsoftonline\.com/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/v2\.0"
_GOOGLE_ISSUER = "https://accounts.google.com"
_DISCOVERY_PATH = "/.well-known/openid-configuration"

_check_issuer = matching(
    r"https://[A-Za-z0-9.-]+(:\d{1,5})?(/[\w./~%-]*)?",
    message="The value is not the address of an OpenID Connect issuer.",
    fix="write it like https://example.okta.com, exactly as the provider gives it.",
)
_check_client_id = matching(
    r"[\w.:@/-]{1,255}",
    message="The value is not an OAuth client's ID.",
    fix="copy the client ID from the provider's console, with no spaces.",
)


def _normalize_issuer(address: str) -> str:
    """A provider's console often shows the address of its discovery document instead of the issuer."""
    return _check_issuer(address.removesuffix(_DISCOVERY_PATH))


class SignOnConfig(PodConfig):
    provider: Literal["oidc", "google", "okta", "entra", "github"] = Field(
        default="oidc", description="The identity provider. `oidc` is any other provider of OpenID Connect."
    )
    issuer: Annotated[str, AfterValidator(_normalize_issuer)] | None = Field(
        default=None, description="The provider's issuer URL. Google and GitHub need none."
    )
    client_id: Annotated[Text, AfterValidator(_check_client_id)] = Field(
        description="The ID of the OAuth client that you registered with the provider."
    )
    client_secret: Name = Field(
        default="sign-on", description="The name of the entry under `secrets` that holds the client's secret."
    )
    ca_certificate: Certificates | None = Field(
        default=None,
        description="For a provider with a private certificate: the certificate, in PEM format, of the authority that "
        "signed it.",
    )

    @model_validator(mode="after")
    def _check_issuer_for_provider(self) -> Self:
        if self.provider not in _PROVIDERS_WITHOUT_ISSUER and not self.issuer:
            raise BadValueError(
                f"The provider `{self.provider}` needs an `issuer`.",
                fix="set `issuer`, or set `provider` to google or github.",
            )
        is_googles_own = (self.provider, self.issuer) == ("google", _GOOGLE_ISSUER)
        if self.provider in _PROVIDERS_WITHOUT_ISSUER and self.issuer and not is_googles_own:
            raise BadValueError(
                f"The provider `{self.provider}` has an address of its own, so `issuer` would have no effect.",
                fix="remove `issuer`, or set `provider` to oidc.",
            )
        if self.provider == "entra" and not re.fullmatch(_ENTRA_ISSUER, self.issuer or ""):
            raise BadValueError(
                "The issuer must be that of one Entra tenant. Entra does not verify e-mail addresses, so any other "
                "tenant's administrator could claim a researcher's address.",
                fix="write it like https://login.microsoftonline.com/TENANT-ID/v2.0. For a national cloud, set "
                "`provider` to oidc.",
            )
        return self
