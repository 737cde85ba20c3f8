"""The one call of S3's API that the log keeper makes."""

import hashlib
import hmac
import time
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from http.client import HTTPException
from threading import Lock
from typing import IO
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen
from xml.etree import ElementTree

from .credentials import TIMEOUT_SECONDS, Credentials, NoRoleError, fetch_credentials

# The log of a deleted pod cannot be read again, so a short outage of S3 is waited out.
_PAUSES_SECONDS = (1, 5, 20)
_RENEW_BEFORE = timedelta(minutes=5)
_CHUNK_BYTES = 2**16


class UploadError(Exception):
    pass


class S3:
    """Safe to share between threads."""

    def __init__(self, *, region: str, dns_suffix: str, environment: Mapping[str, str]) -> None:
        self._region, self._dns_suffix, self._environment = region, dns_suffix, environment
        self._credentials: Credentials | None = None
        self._lock = Lock()

    def put_if_absent(self, bucket: str, key: str, file: IO[bytes]) -> None:
        """Never replaces an object, because a node may have lost a log since the first copy."""
        url = f"{self._find_endpoint('s3')}/{bucket}/{quote(key)}"
        for pause in _PAUSES_SECONDS:
            try:
                return self._put(url, file)
            except UploadError:
                time.sleep(pause)
        return self._put(url, file)

    def _put(self, url: str, file: IO[bytes]) -> None:
        file.seek(0)
        digest = hashlib.sha256()
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
        headers = {
            "content-length": str(file.tell()),
            "content-type": "text/plain; charset=utf-8",
            "if-none-match": "*",
            "x-amz-content-sha256": digest.hexdigest(),
        }
        file.seek(0)
        try:
            signed = sign(url, headers, self._get_credentials(), region=self._region, now=datetime.now(UTC))
            urlopen(Request(url, file, signed, method="PUT"), timeout=TIMEOUT_SECONDS).close()
        except HTTPError as error:
            # Only the status, because the body of S3's error can quote the session token.
            if error.code != HTTPStatus.PRECONDITION_FAILED:
                raise UploadError(f"{urlsplit(error.url).netloc} answered {error.code} {error.reason}") from None
        except (OSError, HTTPException, ValueError, ElementTree.ParseError, NoRoleError) as error:
            raise UploadError(str(error)) from None

    def _get_credentials(self) -> Credentials:
        with self._lock:
            if not self._credentials or self._credentials.expires_at - datetime.now(UTC) < _RENEW_BEFORE:
                self._credentials = fetch_credentials(self._environment, sts_url=f"{self._find_endpoint('sts')}/")
            return self._credentials

    def _find_endpoint(self, service: str) -> str:
        """Reads the same variables as AWS's SDKs, which a `podSpec` can set for a FIPS or a VPC endpoint."""
        variables = self._environment
        configured = variables.get(f"AWS_ENDPOINT_URL_{service.upper()}") or variables.get("AWS_ENDPOINT_URL")
        return (configured or f"https://{service}.{self._region}.{self._dns_suffix}").rstrip("/")


def sign(
    url: str, headers: Mapping[str, str], credentials: Credentials, *, region: str, now: datetime
) -> dict[str, str]:
    """The headers of a PUT with no query, completed by AWS Signature Version 4. Their names must be in lower case."""
    address, moment = urlsplit(url), now.strftime("%Y%m%dT%H%M%SZ")
    headers = {**headers, "host": address.netloc, "x-amz-date": moment, "x-amz-security-token": credentials.token}
    names = ";".join(sorted(headers))
    listed = "".join(f"{name}:{headers[name]}\n" for name in sorted(headers))
    request = "\n".join(["PUT", address.path, "", listed, names, headers["x-amz-content-sha256"]])

    scope = [now.strftime("%Y%m%d"), region, "s3", "aws4_request"]
    key = f"AWS4{credentials.secret}".encode()
    for part in scope:
        key = hmac.digest(key, part.encode(), "sha256")
    to_sign = "\n".join(["AWS4-HMAC-SHA256", moment, "/".join(scope), hashlib.sha256(request.encode()).hexdigest()])
    signature = hmac.digest(key, to_sign.encode(), "sha256").hex()
    credential = "/".join([credentials.key_id, *scope])
    authorization = f"AWS4-HMAC-SHA256 Credential={credential}, SignedHeaders={names}, Signature={signature}"
    return {**headers, "authorization": authorization}
