"""Leaves out what a line only quotes: a command's search pattern, a metric's help text, a Kubernetes object.

The phrases in these are no events, or they are old ones whose own lines stand elsewhere.
"""

import re

from etcdlogdoctor.formats.limits import MAX_TEXT
from etcdlogdoctor.patterns import lazy

_METRIC = lazy(r"# (?:HELP|TYPE) \w+ |[a-z]++_\w++(?:\{.*\})? (?:[-+.\de]+|NaN|[+-]Inf)(?: \d+)?$")

# How a shell, sudo, cron, a CI runner or Ansible shows the command that it is about to run.
_COMMAND = lazy(
    r"(?:\+{1,9}|\$|(?:\[?[\w.-]++@[\w.-]++[^$#\n]{0,100}|(?:ba)?sh-[\d.]+|/ )[$#]|##\[group\]Run"
    r"|PS [^>\n]{1,200}>|[➜\u276f] ?) (?=[\w./\[~])"
    r"|(?=(?:sudo |Run |! ){0,3}(?:(?:kubectl|oc|journalctl|docker|crictl|cat|tail) [^|]{1,300}\| ?)?[efz]?grep )"
    r"|\S++ : .{0,300}?COMMAND=|(?:ansible-\S+ )?Invoked with |\(\S+\) CMD \("
)
_ARGUMENT = lazy(r"""['"]|\b(?:[efz]?grep|rg|findstr|Select-String)\b""")

_OBJECT = lazy(
    r"(?<=[&=\"'])(?:v1\.)?(?:Event|Container|Pod)\{.*\}"  # as Go prints it, also when the API server has refused it
    r'|(?<=failed to patch status )\\*+"\{.*\}\\*+"'
    r'|(?<= message changed )from \\?".*?" (?=to \\?")',  # an OpenShift operator's former status
    re.DOTALL,
)
_POD_STATUS = lazy(r"(?:\\n)?StaticPodsDegraded: .*", re.DOTALL)  # repeats the last words of a container
_CUES = ("Event{", "Container{", "Pod{", "failed to patch status ", " message changed from ")
_MAX_OBJECTS = 8


def own_words(text: str) -> str:
    """The line without what it quotes. Empty if nothing is left."""
    if len(text) > MAX_TEXT:
        return text
    if _METRIC.match(text):
        return ""
    if (command := _COMMAND.match(text)) and (argument := _ARGUMENT.search(text, command.end())):
        return text[: argument.start()] + "…"
    return without_objects(text)


def without_objects(text: str) -> str:
    if 0 < sum(map(text.count, _CUES)) <= _MAX_OBJECTS:  # each costs a pass over the rest of the line
        text = _OBJECT.sub("… ", text[:MAX_TEXT])
    return _POD_STATUS.sub("", text) if "StaticPodsDegraded: " in text else text
