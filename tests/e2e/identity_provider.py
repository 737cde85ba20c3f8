"""An OpenID Connect provider from PyPI, which signs anyone in as the address that they type."""

import subprocess
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from sandbox import ports, tools
from sandbox.lifecycle import listening
from sandbox.waiting import wait_for

# With a later Authlib, this version's login page fails.
PACKAGES = ["oidc-provider-mock==0.3.4", "authlib==1.6.12"]
SERVE = """
import sys, oidc_provider_mock

oidc_provider_mock.app().run("127.0.0.1", int(sys.argv[1]), debug=False, ssl_context=tuple(sys.argv[2:]))
"""


def write_certificate(folder, domain):
    """Self-signed, for the provider and for the lab's hosts. Returns the files of the certificate and the key."""
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=a test"),
        datetime.now(UTC),
    )
    hosts = [x509.DNSName(domain), x509.DNSName(f"*.{domain}"), x509.IPAddress(ip_address("127.0.0.1"))]
    day, pem = timedelta(days=1), serialization.Encoding.PEM
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName(hosts), critical=False)
    (folder / "tls.crt").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "tls.key").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return folder / "tls.crt", folder / "tls.key"


class IdentityProvider:
    def __init__(self, certificate, key):
        self.port = ports.free_port()
        self.issuer = f"https://127.0.0.1:{self.port}"
        python = tools.pypi_venv("identity-provider", PACKAGES) / "python"
        with (certificate.parent / "provider.log").open("w") as log:
            command = [python, "-c", SERVE, str(self.port), certificate, key]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, env={})
        wait_for("the identity provider", lambda: listening(self.port))

    def close(self):
        self._process.kill()
        self._process.wait()
