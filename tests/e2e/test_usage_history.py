"""The server that keeps the usage series, and its backup jobs, each started from its rendered pod."""

import json
import shutil
from datetime import timedelta

from ml_platform.cli.main import main
from sandbox import tools
from sandbox.local_processes import monitoring
from sandbox.waiting import wait_for
from tests.e2e.rendered_pods import RenderedPods
from tests.e2e.stored_usage import History, moment
from tests.e2e.test_backups import ON_NFS, give_to_the_jobs_user, succeeds

SERVER = "usage-history"


def store_day(pods, day, *, usd):
    """Adds a block with one day's data to the server's volume."""
    history, start = History(timedelta(days=1)), moment(f"{day}T00:00")
    history.record(start, start + timedelta(days=1), system_usd=usd / 24)
    shutil.copytree(history.store(pods.sandbox.dir / day), pods.claim(SERVER), dirs_exist_ok=True)
    give_to_the_jobs_user(pods.claim(SERVER))


def read_total(pods, capsys):
    pods.sandbox.monitoring_programs.symlink_to(tools.go_bin("monitoring"))
    url = f"http://127.0.0.1:{pods.serve(SERVER, monitoring.PROMETHEUS)}"
    arguments = ["usage", "--prometheus", url, "--from", "2024-05-01", "--to", "2026-06-30", "--format", "json"]
    wait_for("the server to open its data", lambda: main(arguments) == 0, 60)
    return json.loads(capsys.readouterr().out)["total"]["usd"]


def test_twenty_five_months_are_kept(tmp_path, capsys):
    with RenderedPods(tmp_path / "stack", ON_NFS) as pods:
        for day, usd in (("2024-05-01", 100), ("2024-06-01", 10), ("2026-06-30", 1)):
            store_day(pods, day, usd=usd)
        assert read_total(pods, capsys) == 11


def test_a_restore_adds_the_backups_records_to_the_new_ones_and_counts_none_twice(tmp_path, capsys):
    nfs = tmp_path / "nfs"
    nfs.mkdir()
    nfs.chmod(0o777)
    with RenderedPods(tmp_path / "old", ON_NFS, nfs) as old:
        give_to_the_jobs_user(old.claim(SERVER))
        succeeds(old.job("backup-usage"))  # A stack's first night may find no block.
        store_day(old, "2025-06-01", usd=100)
        store_day(old, "2026-06-01", usd=10)
        for unfinished in ("wal", "01JX0000000000000000000000.tmp-for-creation"):
            (old.claim(SERVER) / unfinished).mkdir()
        succeeds(old.job("backup-usage"))

    with RenderedPods(tmp_path / "new", ON_NFS, nfs) as new:
        # The same samples as in the backup, in a block of another name, as after Prometheus has merged blocks.
        store_day(new, "2026-06-01", usd=10)
        store_day(new, "2026-06-30", usd=1)
        for _ in range(2):
            succeeds(new.job("restore-usage", "restore-usage-latest"))
        assert len([folder for folder in new.claim(SERVER).iterdir() if folder.is_dir()]) == 4
        assert read_total(new, capsys) == 111
