title: "{member} serves a URL without TLS, although it has certificates"
severity: info
match:
  - ignoring key and cert files
  - ignoring client cert auth for this URL
  - "The scheme of {_} url {_} is "
why: >-
  The scheme of a listen URL decides whether it uses TLS. On an http or unix URL etcd ignores the certificate settings,
  so traffic there is not encrypted and callers are not checked. That is often intended for a loopback address.
docs: https://etcd.io/docs/v3.6/op-guide/security/
fix:
  - do: See who can reach the plain URL. If only this machine can and that is intended, leave it.
    kind: check
  - do: Otherwise move its callers to an https URL, then take the plain one out of the listen URLs.
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"scheme is HTTP while key and cert files are present; ignoring key and cert files","client-url":"http://127.0.0.1:2379"}'
  - fires: '2026-01-05 10:00:00.000000 W | embed: The scheme of peer url http://10.0.0.1:2380 is HTTP while peer key/cert files are presented. Ignored peer key/cert files.'
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"scheme is HTTP while --client-cert-auth is enabled; ignoring client cert auth for this URL"}
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"ignoring client auto TLS since certs given"}'
