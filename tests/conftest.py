import os
import time

import pytest

from support import Space

_FOREIGN = (
    "GIT_",
    "MEMORYD_",
    "XDG_",
    "HF_",
    "OPENAI_",
    "ANTHROPIC_",
    "CODEX_",
    "CLAUDE",
    "OPENCLAW_",
)


@pytest.fixture(autouse=True)
def sealed(tmp_path_factory, monkeypatch):
    """No test sees the real home folder, git settings, time zone or embedding model."""
    home = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(_FOREIGN):
            monkeypatch.delenv(name)
    for name, value in {
        "HOME": home,
        "XDG_CONFIG_HOME": home / ".config",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_CEILING_DIRECTORIES": tmp_path_factory.getbasetemp(),
        "MEMORYD_SEMANTIC": "off",
        "HF_HUB_OFFLINE": "1",
        "TZ": "UTC",
    }.items():
        monkeypatch.setenv(name, str(value))
    time.tzset()
    return home


@pytest.fixture
def bare(tmp_path):
    """A folder that `init` has not seen yet."""
    return Space(tmp_path / "agent")


@pytest.fixture
def space(bare):
    bare.run("init")
    return bare
