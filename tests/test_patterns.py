import gc
import importlib
import pkgutil

import etcdlogdoctor
from etcdlogdoctor.patterns import lazy


def test_every_lazy_pattern_compiles():
    for module in pkgutil.walk_packages(etcdlogdoctor.__path__, "etcdlogdoctor."):
        importlib.import_module(module.name)
    gc.unfreeze()
    patterns = [one for one in gc.get_objects() if type(one) is type(lazy(""))]
    assert len(patterns) > 100
    assert all(pattern.groups >= 0 for pattern in patterns)
