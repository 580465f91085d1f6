"""Fills in one step's sentences and its command."""

from msgspec import Struct, field

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.remedies import shell
from etcdlogdoctor.remedies.outline import Placed, Scope
from etcdlogdoctor.rulebook.conditions import Values
from etcdlogdoctor.rulebook.steps import Target
from etcdlogdoctor.rulebook.texts import THE_MEMBER, Text, shown

_UNNAMED: dict[Target | None, str] = {
    "healthy": "a healthy member",
    "survivor": "the survivor",
    "each": "each member",
    "all": "every member",
    "peers": "each of the other members",
    "others": "each other member",
    "down": "each member that is down",
    "stopped": "each member that is down",
}
_UNNAMED_AT_A_START = lazy(rf"(?<=\. )(?:{'|'.join([THE_MEMBER, *_UNNAMED.values()])})\b")


class Wording(Struct):
    placed: Placed
    scope: Scope
    snippets: list[str] = field(default_factory=list)  # those that its command uses
    unknown: list[str] = field(default_factory=list)  # the placeholders in its command
    calls: list[tuple[str, str]] = field(default_factory=list)  # of etcdctl: what precedes each, and its words

    def sentence(self, text: Text, values: Values | None = None) -> str:
        seen = self.scope.own(self.placed) if values is None else values

        def word(name: str) -> str:
            if (snippet := self._snippet(name)) is not None:
                return self.sentence(snippet, self.scope.shared(self.placed))
            if (value := seen.get(name)) not in (None, ""):
                return "".join(character if character.isprintable() else " " for character in shown(value))
            return _UNNAMED.get(self.placed.target, THE_MEMBER) if name == "member" else f"<{name}>"

        return _UNNAMED_AT_A_START.sub(lambda found: found[0].capitalize(), text.fill(word))

    def command(self, text: Text) -> str:
        return self._extend("", text, self.scope.own(self.placed)).lstrip()

    def prefix(self, command: str) -> str | None:
        """How the command calls etcdctl, if a shell function can take that place wherever it stands."""
        words = self.calls[0][1] if self.calls else ""
        fits = all(own == words and shell.starts_command(before) for before, own in self.calls)
        return words if words and fits and command.count(words) == len(self.calls) else None

    def _extend(self, command: str, text: Text, values: Values) -> str:
        for literal, name in zip(text.literals, text.names, strict=False):
            command += literal
            if (snippet := self._snippet(name)) is not None:
                self.snippets.append(name)
                before, command = command, self._extend(command, snippet, self.scope.shared(self.placed))
                self.calls += [(before, command[len(before) :])] if name == "etcdctl-program" else []
                command = command if any(snippet.literals) or snippet.names else command.removesuffix(" ")
            elif (word := shell.word(values.get(name), command)) is not None:
                command += word
            else:
                self.unknown.append(name)
                command += shell.placeholder(name, command)
        return command + text.literals[-1]

    def _snippet(self, name: str) -> Text | None:
        """The first alternative that holds and whose values are known; else the last that holds; else nothing."""
        snippets = self.scope.platform.snippets
        alternatives = snippets.get(name)
        if alternatives is None:
            return None
        values = self.scope.shared(self.placed)
        holding = [text for text in alternatives if text.when.holds(values)] or [Text.parse("")]
        complete = (text for text in holding if all(values.get(used) or used in snippets for used in text.names))
        return next(complete, holding[-1])
