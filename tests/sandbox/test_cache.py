from concurrent.futures import ThreadPoolExecutor

import pytest

from sandbox.cache import cached


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ML_PLATFORM_CACHE", str(tmp_path))


def test_concurrent_callers_share_one_build_and_a_new_pin_gets_its_own():
    builds = []
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(lambda _: cached("tool", ["1.0"], builds.append, "Building"), range(8)))
    assert list(folders) == builds
    assert cached("tool", ["2.0"], builds.append, "Building") not in folders


def test_an_interrupted_build_is_redone_from_nothing():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("tool", ["1.0"], interrupted, "Building")
    folder = cached("tool", ["1.0"], lambda folder: (folder / "whole").touch(), "Building")
    assert (folder / "whole").exists()
    assert not (folder / "half").exists()
