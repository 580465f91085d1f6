import gc
import importlib
import pkgutil

import pcre2

import etcdlogdoctor
from etcdlogdoctor.patterns import lazy, spans_of


def test_every_lazy_pattern_compiles():
    for module in pkgutil.walk_packages(etcdlogdoctor.__path__, "etcdlogdoctor."):
        importlib.import_module(module.name)
    gc.unfreeze()
    patterns = [one for one in gc.get_objects() if type(one) is type(lazy(""))]
    assert len(patterns) > 100
    assert all(pattern.groups >= 0 for pattern in patterns)


def test_spans_are_found_also_where_pcre2_refuses(monkeypatch):
    def refuse(*_):
        raise pcre2.LibraryError(-48)

    assert spans_of(rb"a.+", b"-ab\rc\nad") == [(1, 5), (6, 8)]
    monkeypatch.setattr(pcre2.Pattern, "finditer", refuse)
    assert spans_of(rb"a.+", b"-ab\rc\nad") == [(1, 5), (6, 8)]
