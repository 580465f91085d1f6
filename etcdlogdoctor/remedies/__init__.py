"""Turns a rule's fix into steps for this platform and this cluster.

`roles` decides which members can be trusted, `names` gives the values that steps may use, `outline` picks the steps,
`wording` and `shell` fill them in, `planner` puts the plan together, and `safety` audits a rule's fix.
"""

from etcdlogdoctor.remedies.planner import plan
from etcdlogdoctor.remedies.safety import safety_problems

__all__ = ["plan", "safety_problems"]
