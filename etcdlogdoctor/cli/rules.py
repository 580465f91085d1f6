"""The commands about rules: explain, rules list and rules check."""

import time
from functools import partial
from pathlib import Path
from typing import Annotated

import orjson
import typer

from etcdlogdoctor.cli.config import load_config
from etcdlogdoctor.cli.options import ConfigFile, Rules, choice, platform_option, rule_ids
from etcdlogdoctor.cli.output import show
from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.rulebook.load import BUILTIN, load_rulebook, rule_files
from etcdlogdoctor.rulebook.model import Rule, Rulebook
from etcdlogdoctor.rulebook.platforms import platform_named

app = typer.Typer(help="List and check rules.", no_args_is_help=True, rich_markup_mode=None)


def explain(
    rule: Annotated[
        str, typer.Argument(metavar="RULE", help="A rule id, as a report shows it.", autocompletion=rule_ids)
    ],
    platform: Annotated[str, platform_option("Give this platform's fix")] = "generic",
    rules: Rules = None,
    config: ConfigFile = None,
) -> None:
    """Say what a failure means, how it is recognised and how it is fixed."""
    from etcdlogdoctor.remedies import plan
    from etcdlogdoctor.remedies.situation import Situation
    from etcdlogdoctor.reports.catalogue import print_rule

    rulebook = _rulebook(config, rules)
    found = rulebook.rule(rule.partition(":")[0])
    situation = Situation(platform_named(platform, rulebook.platforms).name, values={"platform": platform})
    show(partial(print_rule, found, plan(found, rulebook, situation)))


@app.command("list")
def list_rules(
    format: Annotated[str, choice("--format", ("text", "json", "markdown"), "F", "The format")] = "text",
    rules: Rules = None,
    config: ConfigFile = None,
) -> None:
    """List the rules."""
    from etcdlogdoctor.reports import catalogue

    known = list(_rulebook(config, rules).rules.values())
    if format == "json":
        show(orjson.dumps(catalogue.as_json(known), option=orjson.OPT_INDENT_2).decode() + "\n")
    else:
        show(catalogue.as_markdown(known) if format == "markdown" else partial(catalogue.print_rules, known))


@app.command()
def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Rule files or folders. None checks the built-in rules."),
    ] = None,
    coverage: Annotated[bool, typer.Option("--coverage", help="Also refuse phrases that no example reaches.")] = False,
) -> None:
    """Validate rule files, run their examples and audit their fixes. Exits 2 if anything is wrong."""
    from etcdlogdoctor.checking import Entry, problems_of, unreached_phrases, unsafe_steps

    rulebook = load_rulebook(paths or ())
    files = {str(file) for path in paths or [BUILTIN] for file in rule_files(path)}
    changes_procedures = any(Path(file).parent.name == "procedures" for file in files)
    entries: list[Entry] = [*rulebook.rules.values(), *rulebook.harmless]
    own = [entry for entry in entries if entry.place.rpartition(":")[0] in files]
    problems = list(problems_of(own, rulebook, time.time()))
    if changes_procedures:  # every fix may use them
        others = (rule for rule in rulebook.rules.values() if rule not in own)
        problems += (problem for rule in others for problem in unsafe_steps(rule, rulebook))
    if coverage:
        problems += unreached_phrases(own, rulebook, time.time())
    if problems:
        raise RuleError("\n".join(problems))
    rules = sum(isinstance(entry, Rule) for entry in own)
    examples = sum(len(entry.examples) for entry in own)
    show(f"{rules} {'rule' if rules == 1 else 'rules'} and {examples} examples are in order.\n")


def _rulebook(config: Path | None, rules: list[Path] | None) -> Rulebook:
    return load_rulebook([*load_config(config).rules, *(rules or ())])
