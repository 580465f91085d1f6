"""Every scenario, by area. Importing a module registers its scenarios."""

from tests.lab.scenario import SCENARIOS
from tests.lab.scenarios import availability, healthy, membership, network, performance, startup, storage, tls

__all__ = ["SCENARIOS", "availability", "healthy", "membership", "network", "performance", "startup", "storage", "tls"]
