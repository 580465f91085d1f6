"""Certificates, as PEM or as openssl prints them. Of a private key nothing is kept."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.output import Answer, Certificate, Malformed, Role
from etcdlogdoctor.readings.passages import Found, Passage

_BEGIN, _END = "-----BEGIN CERTIFICATE-----", "-----END CERTIFICATE-----"
_BASE64 = lazy(r"[A-Za-z0-9+/=]*")
_KEY_BEGIN = lazy(r"-----BEGIN [A-Z ]*PRIVATE KEY-----$")
_KEY_LINE = lazy(r"[A-Za-z0-9+/=]*|(?:Proc-Type|DEK-Info): .*|-----END [A-Z ]*PRIVATE KEY-----")

_FIELD = lazy(r"(notBefore|notAfter|issuer|subject)=(.*)|(Not Before|Not After|Issuer|Subject) ?:(.*)")
_EXTENSION = lazy(r"X509v3 ([A-Za-z ]+):(?: critical)?")
_HEX = lazy(r"(?:keyid:)?((?>[0-9A-Fa-f]{2}:)*+[0-9A-Fa-f]{2}):?|Signature Value:")
_NOT_OPENSSLS = lazy(r"[-{\[=]|.{0,200}?[$#%❯](?: |$)|\d{4}[-/]|[IWEF]\d{4} |[A-Z][a-z]{2} [ \d]\d |Certificate:")
_NAME = lazy(r"(?:DNS|IP Address):([^\s,]+)")
_COMMON_NAME = lazy(r"\bCN ?= ?([^,/+]+)")

_FILE = lazy(r"[^\s'\"=<]+\.(?:crt|pem|cert?)\b")
_ROLES: tuple[tuple[str, Role | None], ...] = (
    (r"\.log$", None),
    (r"peer-trusted-ca|peer-ca\b", "peer-ca"),
    (r"trusted-ca", "client-ca"),
    (r"etcd-cafile|server-ca\b", "server-ca"),
    (r"\bca\b|cacert", "ca"),
    (r"\bpeer\b", "peer"),
    (r"\bserver\b|\bserving\b|^cert-file", "server"),
    (r"\bclient\b|etcd-certfile", "client"),
)


def file_named_in(command: str) -> str | None:
    files = _FILE.findall(command)
    return files[0] if len(files) == 1 and "*" not in files[0] else None


def role_of(path: str) -> Role | None:
    """By the flag that the file is named after, or by the names that installers give."""
    name = re.split(r"[/\\!]", path)[-1].lower().replace("_", "-")
    return next((role for pattern, role in _ROLES if re.search(pattern, name)), None)


class PrivateKey(Passage):
    name = "private key"

    @staticmethod
    def begins(text: str) -> bool:
        return _KEY_BEGIN.match(text) is not None

    def take(self, number: int, text: str) -> bool:
        return _KEY_LINE.fullmatch(text) is not None

    def answers(self) -> Found:
        return iter(())


class Pem(Passage):
    name = "certificate"

    @staticmethod
    def begins(text: str) -> bool:
        return text == _BEGIN

    def take(self, number: int, text: str) -> bool:
        is_own = self.lines[-1][1] != _END and (text == _END or _BASE64.fullmatch(text) is not None)
        self.lines += [(number, text)] if is_own and text else []
        return is_own

    def answers(self) -> Found:
        if self.lines[-1][1] != _END:
            raise Malformed("it is cut off")
        yield "certificate", _answer(self.lines[0][0], _decoded("\n".join(text for _, text in self.lines)))


class OpensslText(Passage):
    """All of `openssl x509 -text`, or the few lines of -dates, -issuer, -subject and -ext, or of a grep."""

    name = "certificate"

    def __init__(self, number: int, text: str) -> None:
        super().__init__(number, text)
        self._is_full = text == "Certificate:"
        self._signatures = 0  # the algorithm is named at the top, and again at the end
        self._fields: dict[str, str] = {}
        self._extension = ""
        self.take(number, text)

    @staticmethod
    def begins(text: str, following: str) -> bool:
        if text == "Certificate:":
            return following == "Data:"
        return bool(_FIELD.match(text)) and (text.endswith(" GMT") or bool(_COMMON_NAME.search(text)))

    def take(self, number: int, text: str) -> bool:
        extension, self._extension = self._extension, ""
        if field := _FIELD.fullmatch(text):
            key = (field[1] or field[3]).lower().replace(" ", "")
            if key in self._fields:
                return False  # the next certificate
            self._fields[key] = (field[2] or field[4] or "").strip()
        elif heading := _EXTENSION.fullmatch(text):
            self._extension = heading[1]
        elif not text or _NOT_OPENSSLS.match(text):
            self._extension = extension
            return not text
        elif extension:
            self._fields[extension] = text
        elif self._is_full and self._signatures < 2:
            self._signatures += text.startswith("Signature Algorithm")
        else:
            return text == "Validity" or _HEX.fullmatch(text) is not None
        return True

    def answers(self) -> Found:
        fields = self._fields
        if "notafter" in fields:
            alternatives = fields.get("Subject Alternative Name")
            has_all_names = alternatives is not None or self._signatures == 2
            certificate = Certificate(
                _common_name(fields.get("subject", "")),
                _common_name(fields.get("issuer", "")),
                _time(fields["notbefore"]) if "notbefore" in fields else None,
                _time(fields["notafter"]),
                tuple(_NAME.findall(alternatives or "")) if has_all_names else None,
                "CA:TRUE" in fields.get("Basic Constraints", ""),
                _key_id(fields.get("Subject Key Identifier", "")),
                _key_id(fields.get("Authority Key Identifier", "")),
            )
            yield "certificate", _answer(self.lines[0][0], certificate)
        elif self._is_full:
            raise Malformed("it is cut off")


def _decoded(pem: str) -> Certificate:
    from cryptography import x509

    try:
        with warnings.catch_warnings(action="ignore"):  # of what Go accepts all the same, such as a serial number of 0
            read = x509.load_pem_x509_certificate(pem.encode())
            subject, issuer = (_common_name(name.rfc4514_string()) for name in (read.subject, read.issuer))
            certificate = Certificate(
                subject, issuer, read.not_valid_before_utc.timestamp(), read.not_valid_after_utc.timestamp(), ()
            )
            extensions = [extension.value for extension in read.extensions]
    except (ValueError, TypeError, x509.InvalidVersion, x509.DuplicateExtension, x509.UnsupportedGeneralNameType):
        raise Malformed("it is damaged") from None
    for value in extensions:
        match value:
            case x509.SubjectAlternativeName():
                hosts = (str(name.value) for name in value if isinstance(name, x509.DNSName | x509.IPAddress))
                certificate = certificate._replace(names=tuple(hosts))
            case x509.BasicConstraints():
                certificate = certificate._replace(is_ca=value.ca)
            case x509.SubjectKeyIdentifier():
                certificate = certificate._replace(key_id=value.digest.hex())
            case x509.AuthorityKeyIdentifier():
                certificate = certificate._replace(issuer_key_id=(value.key_identifier or b"").hex())
    return certificate


def _answer(line: int, certificate: Certificate) -> Answer:
    """Base64 proves nothing to a reader, so the evidence is what it says."""
    names = {"subject": certificate.subject, "issuer": certificate.issuer}
    parts = {part: name if "=" in name else f"CN={name}" for part, name in names.items() if name}
    parts["names"] = ", ".join(certificate.names or ())
    times = {"notBefore": certificate.not_before, "notAfter": certificate.not_after}
    parts |= {name: as_utc(time) for name, time in times.items() if time is not None}
    order = ("subject", "notAfter", "notBefore", "issuer", "names")
    text = ", ".join(f"{name}={parts[name]}" for name in order if parts.get(name))
    return Answer(line, text[:2000], certificate=certificate)


def as_utc(time: float) -> str:
    """As etcd words it. Windows cannot convert a time before 1970."""
    return f"{datetime.fromtimestamp(min(max(time, 0), 2.5e11), UTC):%Y-%m-%dT%H:%M:%SZ}"


def _common_name(name: str) -> str:
    found = _COMMON_NAME.search(name)
    return (found[1] if found else name.replace(" = ", "=")).strip()[:200]


def _key_id(text: str) -> str:
    found = _HEX.fullmatch(text)
    return (found[1] or "").replace(":", "").lower() if found else ""


def _time(text: str) -> float:
    with suppress(ValueError, OverflowError):
        return datetime.strptime(text, "%b %d %H:%M:%S %Y GMT").replace(tzinfo=UTC).timestamp()
    with suppress(ValueError, OverflowError):
        return datetime.strptime(text, "%Y-%m-%d %H:%M:%SZ").replace(tzinfo=UTC).timestamp()  # -dateopt iso_8601
    raise Malformed("a date is not one")
