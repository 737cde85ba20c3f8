"""Runs ClearML's file deleter, with each file deleted as the user who deleted the file's task or model.

The deleter removes every file that a deleted task or model named, and a task can name any file. By itself, the deleter
logs in as ClearML's own account, which the gate around the file server lets delete anything.
"""

from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from typing import Any


def main() -> None:
    deleter: Any = import_module("jobs.async_urls_delete")
    storage, make_token = deleter.FileserverStorage, deleter.AuthBLL.get_token_for_user
    # With an image whose deleter lacks these names, the deleter does not start.
    group_by_server, connect = storage.group_urls, storage.get_client

    def group_by_server_and_user(self: Any, urls: Sequence[Any]) -> dict[tuple[str, str] | None, list[Any]]:
        groups = defaultdict(list)
        for server, its_urls in group_by_server(self, urls).items():
            for url in its_urls:
                groups[(server, url.user) if server else None].append(url)
        return groups

    def connect_as_user(self: Any, group: tuple[str, str], urls: Sequence[Any]) -> Any:
        server, user = group
        token = make_token(user_id=user, company_id=self.company, expiration_sec=self.token_expiration_sec).token
        client = connect(self, server, urls)
        client.session.headers["Authorization"] = f"Bearer {token}"
        return client

    storage.group_urls, storage.get_client = group_by_server_and_user, connect_as_user
    deleter.main()


if __name__ == "__main__":
    main()
