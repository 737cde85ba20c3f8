"""HTTP servers on loopback for tests, and a private certificate authority for them."""

import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import ThreadingHTTPServer
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from sandbox.certificates import SIGNS_CERTIFICATES


@contextmanager
def serving(handler, tls=None):
    """Yields the server's port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class Authority:
    """Writes its certificate to `ca.crt` in the folder."""

    def __init__(self, folder, key_identifiers=True):
        folder.mkdir(exist_ok=True)
        self.file, self._key_identifiers = folder / "ca.crt", key_identifiers
        self._key = ec.generate_private_key(ec.SECP256R1())
        is_authority = x509.BasicConstraints(ca=True, path_length=None)
        self.file.write_bytes(self._issue("authority", self._key, is_authority, SIGNS_CERTIFICATES))

    def server_tls(self, address="127.0.0.1"):
        key = ec.generate_private_key(ec.SECP256R1())
        certificate = self._issue("server", key, x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]))
        file = self.file.with_name("server.pem")
        file.write_bytes(certificate + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(file)
        return tls

    def _issue(self, name, key, *extensions):
        builder = x509.CertificateBuilder(
            issuer_name=x509.Name.from_rfc4514_string("CN=authority"),
            subject_name=x509.Name.from_rfc4514_string(f"CN={name}"),
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime.now(UTC) - timedelta(hours=1),
            not_valid_after=datetime.now(UTC) + timedelta(days=1),
        )
        for extension in extensions:
            builder = builder.add_extension(extension, critical=True)
        if self._key_identifiers:
            own = x509.SubjectKeyIdentifier.from_public_key(key.public_key())
            issuers = x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key())
            builder = builder.add_extension(own, critical=False).add_extension(issuers, critical=False)
        return builder.sign(self._key, hashes.SHA256()).public_bytes(Encoding.PEM)
