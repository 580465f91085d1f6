"""The rule cache saves parsing, and nothing in the cache folder can change a rule or run code."""

import os
import pickle

import pytest

from etcdlogdoctor.rulebook.cache import cached
from etcdlogdoctor.rulebook.flat import flatten, unflatten
from etcdlogdoctor.rulebook.load import load_rulebook

RULEBOOK = load_rulebook()


@pytest.fixture
def is_parsed(tmp_path, monkeypatch):
    """Loads through the cache, and says whether that took parsing."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (tmp_path / "rule.yaml").write_text("one")

    def load():
        parsed = []
        assert cached([tmp_path / "rule.yaml"], lambda: parsed.append(1) or RULEBOOK) == RULEBOOK
        return bool(parsed)

    assert (load(), load()) == (True, False)
    return load


def only_file(folder):
    (file,) = (folder / "etcdlogdoctor").iterdir()
    return file


def test_the_flat_form_keeps_every_type():
    copy = unflatten(flatten(RULEBOOK))
    assert copy == RULEBOOK
    assert [type(rule.quiet) for rule in copy.rules.values()] == [type(rule.quiet) for rule in RULEBOOK.rules.values()]


def test_a_changed_rule_is_parsed_again(is_parsed, tmp_path):
    (tmp_path / "rule.yaml").write_text("two")
    assert (is_parsed(), is_parsed()) == (True, False)


@pytest.mark.parametrize("change", [lambda data: data.replace(b"NOSPACE", b"NOSPACF"), lambda data: data[:-99]])
def test_an_altered_cache_is_not_used(is_parsed, tmp_path, change):
    cache = only_file(tmp_path / "cache")
    cache.write_bytes(change(cache.read_bytes()))
    assert is_parsed()


def test_a_cache_from_another_machine_is_not_used(is_parsed, tmp_path):
    only_file(tmp_path / "state").write_bytes(bytes(32))
    assert is_parsed()


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_key_that_others_can_read_is_replaced(is_parsed, tmp_path):
    only_file(tmp_path / "state").chmod(0o644)
    assert (is_parsed(), is_parsed()) == (True, False)


def test_a_pickle_is_not_run(is_parsed, tmp_path):
    class Mark:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "mark"),)

    only_file(tmp_path / "cache").write_bytes(pickle.dumps(Mark()))
    assert is_parsed() and not (tmp_path / "mark").exists()


@pytest.mark.parametrize("variable", ["XDG_CACHE_HOME", "XDG_STATE_HOME"])
def test_a_folder_that_cannot_be_written_only_costs_time(is_parsed, tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, str(tmp_path / "rule.yaml"))
    assert is_parsed() and is_parsed()
