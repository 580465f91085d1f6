import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """No configuration file is found, and reports land here. tests/conftest.py moves the rule cache."""
    monkeypatch.chdir(tmp_path)
