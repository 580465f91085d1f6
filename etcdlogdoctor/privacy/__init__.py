"""Makes a diagnosis fit to share: secrets always go, and names and addresses go on request."""

from etcdlogdoctor.privacy.redact import Redactor
from etcdlogdoctor.privacy.secrets import hide_secrets, without_secrets

__all__ = ["Redactor", "hide_secrets", "without_secrets"]
