"""The certificates in the input, held against the time, the URLs in use and the CAs that are trusted."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from etcdlogdoctor.model.addresses import host_of, unique
from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.places import folder_of, lies_in, surroundings
from etcdlogdoctor.model.readings import Reading, is_local
from etcdlogdoctor.readings.output import Certificate, Role
from etcdlogdoctor.scan.episodes import latest

_CHECKED_BY: dict[Role | None, Role] = {"peer": "peer-ca", "client": "client-ca", "server": "server-ca"}


class CertificateFile(Struct, eq=False, dict=True):
    """A certificate with its chain, or the CAs that one side trusts."""

    model: ClusterModel
    path: str
    role: Role | None
    entries: list[tuple[Reading, Certificate]]

    @property
    def reading(self) -> Reading:
        return self.entries[0][0]

    @property
    def first(self) -> Certificate:
        return self.entries[0][1]

    @property
    def is_of_authorities(self) -> bool:
        return self.role.endswith("ca") if self.role else self.first.is_ca

    @cached_property
    def member(self) -> MemberIdentity | None:
        """On whose node it lies."""
        named = [
            member
            for member in self.model.members.all
            if self.first.subject == member.name or any(covers(self.first, host) for host in _hosts(member.urls))
        ]
        return self.model.collected.neighbours.member_beside(self.reading.source, named)

    @property
    def judged_at(self) -> float:
        """When it was collected; else the input's last time, unless it was issued since; else now."""
        output = self.reading.output
        end = latest(self.model.end, *(one.output.time for one in self.model.collected.all))
        if output.time or end is None:
            return output.time or output.read_at
        return max(end, min(self.first.not_before or 0.0, output.read_at))

    def uncovered(self) -> tuple[list[str], list[str]]:
        """Of the hosts at which it is presented: those that it does not cover, and all."""
        if self.is_of_authorities or self.role == "client" or self.first.names is None:
            return [], []
        if self.role is None and not self.first.names:  # as a client's has none
            return [], []
        peers, clients = self._urls()
        urls = peers if self.role == "peer" else clients if self.role == "server" else (*peers, *clients)
        hosts = unique(host_of(url) for url in urls if url.startswith("https://") and host_of(url) != "0.0.0.0")
        return [host for host in hosts if not covers(self.first, host)], hosts

    def trusts(self, other: "CertificateFile") -> bool:
        return any(
            _is_issuer(authority, one) or _is_same(authority, one)
            for _, authority in self.entries
            for _, one in other.entries
        )

    def is_beside(self, other: "CertificateFile") -> bool:
        if self.member and other.member:
            return self.member is other.member
        return any(lies_in(other.reading.source, place) for place in surroundings(self.reading.source))

    def _urls(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        if self.member:
            return tuple(self.member.urls), self.model.collected.client_urls(self.member)
        settings = self.model.collected.neighbours.settings_beside(self.reading.source)
        return (settings.peer_urls, settings.client_urls) if settings else ((), ())


def certificate_files(model: ClusterModel) -> list[CertificateFile]:
    """Where a pasted session shows one file twice, as before and after a renewal, the later counts."""
    files: dict[object, CertificateFile] = {}
    for reading in model.collected.of("certificate"):
        if certificate := reading.answer.certificate:
            output = reading.output
            key = (reading.source, output.shell, output.file) if output.file else output
            if key not in files or files[key].reading.output is not output:
                files[key] = CertificateFile(model, output.file or reading.source, output.role, [])
            if not any(_is_same(certificate, known) for _, known in files[key].entries):  # openssl prints both forms
                files[key].entries.append((reading, certificate))
    return [part for file in files.values() for part in _apart(file)]


def in_use(file: CertificateFile, files: list[CertificateFile]) -> Iterator[tuple[Reading, Certificate]]:
    """A bundle may hold CAs that nothing needs any more."""
    leaves = [other.first for other in files if not other.is_of_authorities]
    for reading, one in file.entries:
        is_renewed = any(_is_renewal(other, one) for _, other in file.entries)
        is_last = one.not_after == max(other.not_after for _, other in file.entries)
        is_needed = not file.is_of_authorities or is_last or any(_is_issuer(one, leaf) for leaf in leaves)
        if is_needed and not is_renewed:
            yield reading, one


def checkers_of(file: CertificateFile, files: list[CertificateFile]) -> list[CertificateFile]:
    """The CA files that must trust it: every member's for a peer, else those of its own node."""
    if file.is_of_authorities or not file.first.issuer:
        return []
    exact = [other for other in files if other.role and other.role == _CHECKED_BY.get(file.role)]
    # A ca.crt is etcd's only beside etcd's own certificates. Beside the API server's it is that of Kubernetes.
    folders = {folder_of(other.path) for other in files if other.role in ("peer", "server")}
    plain = [other for other in files if other.role == "ca" and folder_of(other.path) in folders]
    return [other for other in exact or plain if file.role == "peer" or (file.role and file.is_beside(other))]


def covers(certificate: Certificate, host: str) -> bool:
    """As Go checks it: the common name does not count, and a wildcard stands for one label of a name."""
    from ipaddress import ip_address

    def canonical(name: str) -> str:
        try:
            return f"[{ip_address(name)}]"
        except ValueError:
            return name.lower().removesuffix(".")

    wanted = canonical(host)
    wildcard = None if wanted.startswith("[") else f"*.{wanted.partition('.')[2]}"
    return any(canonical(name) in (wanted, wildcard) for name in certificate.names or ())


def _apart(file: CertificateFile) -> Iterator[CertificateFile]:
    """`cat *.crt` gives several in a row. Each begins with one that is no CA and did not issue the one before it."""
    parts: list[list[tuple[Reading, Certificate]]] = []
    for entry in file.entries:
        is_chained = (
            bool(parts) and entry[1].is_ca and (parts[-1][0][1].is_ca or _is_issuer(entry[1], parts[-1][-1][1]))
        )
        if is_chained or (parts and file.is_of_authorities and file.role):
            parts[-1].append(entry)
        else:
            parts.append([entry])
    return (CertificateFile(file.model, file.path, file.role, part) for part in parts)


def _hosts(urls: list[str]) -> list[str]:
    return [host_of(url) for url in urls if not is_local(url)]


def _is_issuer(authority: Certificate, one: Certificate) -> bool:
    """Every kubeadm cluster calls its CA etcd-ca, so the keys decide where both are named."""
    if authority.key_id and one.issuer_key_id:
        return authority.key_id == one.issuer_key_id
    return authority.subject == one.issuer


def _is_renewal(later: Certificate, earlier: Certificate) -> bool:
    return (later.subject, later.key_id) == (earlier.subject, earlier.key_id) and later.not_after > earlier.not_after


def _is_same(one: Certificate, other: Certificate) -> bool:
    def marks(of: Certificate) -> object:
        return of.subject, of.not_after, of.key_id, of.issuer_key_id, len(of.names or ())

    return marks(one) == marks(other)
