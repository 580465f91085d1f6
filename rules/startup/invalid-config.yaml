title:
  - '{member} cannot start: "{value}" is not valid for {option}'
  - "{member} cannot start: it can listen only on an IP address, not {url}"
  - "{member} cannot start: {problem}"
  - "{member} cannot start: its configuration is invalid"
severity: critical
match:
  - text: ['invalid value "{value}" for flag {option}: ', 'invalid boolean value "{value}" for {option}: ']
    from: [etcd, client, text]
  - text: 'invalid value "{value}" for {option}: '
    with: ETCD_
  - "expected IP in URL for binding ({url})"
  - expected IP in URL for binding
  - -advertise-client-urls is required when
  - should be at least as 5 times as
  - "-election-timeout[{_}] is too long"
  - multiple discovery or bootstrap flags are set
  - "initial cluster {_} has duplicate url"
  - initial cluster unset and no discovery URL found
  - discovery URL should not be set when joining
  - "auth: invalid auth options"
  - {text: [problem loading JWT options, invalid token option, invalid token specific option, unknown token type, failed to create token provider], from: etcd}
  - --logger=capnslog is removed
  - error parsing CompactionRetention
  - unknown auto-compaction-mode
  - unexpected clusterState
  - cannot bind both --listen-client-urls
  - The ETCD_ROOT_PASSWORD environment variable is empty
  - text:
      - URL scheme must be http
      - URL address does not have the form
      - URL must not contain a path
      - "flag needs an argument: -"
      - "cannot set --{_} at the same time"
      - cannot specify both flags
      - unsupported bootstrap config
      - unknown logger option
      - error converting YAML to JSON
      - error unmarshaling JSON
    from: etcd
  - text: "error verifying flags, {problem}. See 'etcd --help'"
    fallback: true
  - text: [failed to verify flags, error verifying flags, error setting up initial cluster, "unexpected error setting up "]
    fallback: true
stops: member
why: >-
  etcd checks its settings before it opens its data, and one of them failed the check.
  An empty host or value usually comes from a shell or template variable that was not set.
details:
  - "etcd says: {error}"
fix:
  - do: Correct the option that the error names. With --config-file, etcd ignores all other flags and ETCD_ variables.
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
examples:
  - fires: '{"level":"warn","msg":"failed to verify flags","error":"--election-timeout[400ms] should be at least as 5 times as --heartbeat-interval[100ms]"}'
  - fires: '{"level":"warn","msg":"failed to verify flags","error":"open /etc/etcd/etcd.yaml: no such file or directory"}'
  - fires: "2026-01-05 10:00:00.000000 E | etcdmain: error verifying flags, expected IP in URL for binding (http://n1:2380). See 'etcd --help'."
  - fires: 'Jan 05 10:00:00 n1 etcd[812]: invalid value "10.0.0.1:2379" for flag -listen-client-urls: URL scheme must be http, https, unix, or unixs: 10.0.0.1:2379'
  - fires: 'invalid value "n1:2379" for flag -advertise-client-urls: URL scheme must be http, https, unix, or unixs: n1:2379'
  - fires: "etcd 10:00:00.10 ERROR ==> The ETCD_ROOT_PASSWORD environment variable is empty or not set."
  - fires: "2026-01-05 10:00:00.000000 E | auth: invalid token specific option: ttl"
  - silent: '{"level":"warn","msg":"failed to verify flags","error":"\"true\" is not a valid flag"}'
