"""Turns a rule's fix into steps for this platform and this cluster.

`roles` decides which members can be trusted, `names` gives the values that steps may use, `outline` picks the steps,
`parts` adds the safeguards, `sequence` orders the parts of several `faults`, `wording` and `shell` fill the steps in,
`planner` puts the plan together, `recurring` uses it again, and `safety` audits a rule's fix.
"""

from etcdlogdoctor.remedies.faults import Fault
from etcdlogdoctor.remedies.planner import plan, plan_for, plan_for_all, steps_of
from etcdlogdoctor.remedies.recurring import plans_for_each
from etcdlogdoctor.remedies.safety import safety_problems

__all__ = ["Fault", "plan", "plan_for", "plan_for_all", "plans_for_each", "safety_problems", "steps_of"]
