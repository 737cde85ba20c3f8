"""The base model, and the scalar types that the stack file is made of."""

import ipaddress
import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from . import quantity
from .problems import BadValueError

Json = dict[str, Any]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, data: object) -> object:
        # Pulumi hands a top-level null to the program as an empty string.
        if data is None or data == "":
            return {}
        if type(data) is not dict:
            return data
        # An unknown key stays, to be refused: `{spot:true}` is the key `spot:true` with no value.
        blank = {field.alias for field in cls.model_fields.values() if data.get(field.alias) in (None, "")}
        return {key: value for key, value in data.items() if key not in blank}


def text(value: object) -> object:
    """`true` and `8` mean their text where only text can stand. A decimal may have lost digits, so it does not."""
    if isinstance(value, float):
        raise BadValueError("YAML reads this as a number, which drops trailing zeros.", "put it in quotes.")
    return str(value).lower() if isinstance(value, int) else value


def _whole(value: object) -> object:
    if isinstance(value, bool):
        raise BadValueError("This is not a number.", "give a whole number.")
    return value


def matching(pattern: str, message: str, fix: str) -> Callable[[str], str]:
    def validate(value: str) -> str:
        if not re.fullmatch(pattern, value, re.ASCII):
            raise BadValueError(message, fix)
        return value

    return validate


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _cidr(value: str) -> str:
    try:
        return str(ipaddress.IPv4Network(value))
    except ValueError:
        raise BadValueError("This is not an IPv4 network.", "write it like 10.0.0.0/16.") from None


def _principal(arn: str) -> str:
    if ":assumed-role/" in arn:
        raise BadValueError(
            "EKS refuses the ARN of a session.",
            "give the role's own ARN with its path: aws iam get-role --role-name NAME --query Role.Arn",
        )
    return matching(
        r"arn:aws[a-z-]*:iam::\d{12}:(root|(role|user)/[\w+=,.@/-]+)",
        "This is not the ARN of an IAM role or user.",
        "write it like arn:aws:iam::111122223333:role/NAME.",
    )(arn)


_DNS_LABEL = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"
_DNS_NAME = rf"(?=.{{1,253}}$){_DNS_LABEL}(\.{_DNS_LABEL})*"
_WORD = r"[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?"

label_key = matching(
    rf"({_DNS_LABEL}(\.{_DNS_LABEL})*/)?{_WORD}",
    "Kubernetes does not allow this key.",
    "use an optional lower-case domain and `/`, then up to 63 letters, digits, `-`, `_` or `.`.",
)
label_value = matching(
    f"({_WORD})?",
    "Kubernetes does not allow this value.",
    "use up to 63 letters, digits, `-`, `_` or `.`, starting and ending with a letter or digit.",
)
_name = matching(
    r"[A-Za-z0-9][\w.-]*", "This cannot be a name.", "use letters, digits, `-`, `_` and `.`, a letter or digit first."
)
_dns_label = matching(_DNS_LABEL, "Kubernetes does not allow this name.", "use up to 63 of a-z, 0-9 and `-`.")
_dns_name = matching(_DNS_NAME, "This is not a DNS name.", "use a-z, 0-9, `-` and `.`: no scheme, port or path.")
_image = matching(r"[a-z0-9][\w./:@-]*", "This is not an image reference.", "write it like python:3.13-slim.")

OneOrMore = BeforeValidator(_listed)
Text = Annotated[str, BeforeValidator(text)]
Count = Annotated[int, Field(ge=0, le=10**9), BeforeValidator(_whole)]
Positive = Annotated[int, Field(ge=1, le=10**9), BeforeValidator(_whole)]
Port = Annotated[int, Field(ge=1, le=65535), BeforeValidator(_whole)]
Name = Annotated[Text, AfterValidator(_name)]
DnsLabel = Annotated[Text, AfterValidator(_dns_label)]
ObjectName = Annotated[Text, AfterValidator(_dns_name)]
Host = Annotated[str, AfterValidator(lambda host: _dns_name(host.lower().removesuffix(".")))]
Image = Annotated[str, AfterValidator(_image)]
LabelKey = Annotated[Text, AfterValidator(label_key)]
Annotations = dict[LabelKey, Text]
Cidr = Annotated[str, AfterValidator(_cidr)]
Principals = Annotated[tuple[Annotated[str, AfterValidator(_principal)], ...], OneOrMore]
Size = Annotated[str, BeforeValidator(quantity.size)]
Cores = Annotated[str, BeforeValidator(quantity.cores)]
