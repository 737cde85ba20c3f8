"""A throwaway certificate authority for one sandbox, and the certificates and keys that its control plane needs."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from sandbox.state import Sandbox

AUTHORITY = x509.Name.from_rfc4514_string("CN=ml-platform sandbox")
SIGNS_CERTIFICATES = x509.KeyUsage(
    digital_signature=True,
    content_commitment=False,
    key_encipherment=False,
    data_encipherment=False,
    key_agreement=False,
    key_cert_sign=True,
    crl_sign=False,
    encipher_only=False,
    decipher_only=False,
)


def write(sandbox: Sandbox) -> None:
    """Fills `sandbox.pki` with NAME.crt and NAME.key for ca, serving, kubelet-client and service-accounts."""
    authority_key = ec.generate_private_key(ec.SECP256R1())
    now = datetime.now(UTC)

    def issue(name: str, *extensions: x509.ExtensionType) -> None:
        is_authority = name == "ca"
        key = authority_key if is_authority else ec.generate_private_key(ec.SECP256R1())
        builder = x509.CertificateBuilder(
            issuer_name=AUTHORITY,
            subject_name=AUTHORITY if is_authority else x509.Name.from_rfc4514_string(f"CN={name}"),
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(hours=1),
            not_valid_after=now + timedelta(days=365),
        ).add_extension(x509.BasicConstraints(ca=is_authority, path_length=None), critical=True)
        # Python 3.13 refuses a chain without key identifiers.
        for extension in (
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()),
            *extensions,
        ):
            builder = builder.add_extension(extension, critical=False)
        pem = serialization.Encoding.PEM
        (sandbox.pki / f"{name}.crt").write_bytes(builder.sign(authority_key, hashes.SHA256()).public_bytes(pem))
        (sandbox.pki / f"{name}.key").write_bytes(
            key.private_bytes(pem, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption())
        )

    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1")), x509.DNSName("localhost")])
    issue("ca", SIGNS_CERTIFICATES)
    issue("serving", loopback, x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]))
    issue("kubelet-client", x509.ExtendedKeyUsage([ExtendedKeyUsageOID.CLIENT_AUTH]))
    issue("service-accounts")
