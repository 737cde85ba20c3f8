"""What a `clearml.conf` holds. The file is written as JSON, which is valid HOCON."""

from ...config.values import Json


def client_settings(*, app: str, api: str, files: str, key: object, secret: object) -> Json:
    """The key and the secret are text, or Pulumi's outputs."""
    return {
        "api": {
            "web_server": app,
            "api_server": api,
            "files_server": files,
            "credentials": {"access_key": key, "secret_key": secret},
        },
        # Without the credentials chain, the SDK refuses every s3:// address for which its own settings hold no keys.
        "sdk": {"aws": {"s3": {"use_credentials_chain": True}}},
    }
