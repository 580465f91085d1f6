title:
  - "{member} cannot start: {environment-variable} is also set as a flag"
  - "{member} cannot start: an option is both a flag and a variable"
severity: critical
match:
  - 'conflicting environment variable "{environment-variable}"'
  - conflicting environment variable
  - is shadowed by corresponding command-line flag
stops: member
stage: flags
why: >-
  From 3.4 on, etcd exits when an option comes both from the command line and from an ETCD_ variable, even if the values
  agree. Often a unit loads an environment file and passes the same values as flags.
fix:
  - do: Set each option in one place. Drop the flag or the variable, and look for more such pairs, since etcd names only the first.
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
examples:
  - fires: '{"level":"fatal","msg":"conflicting environment variable is shadowed by corresponding command-line flag (either unset environment variable or disable flag))","environment-variable":"ETCD_DATA_DIR"}'
  - fires: '2026-01-05 10:00:00.000000 C | pkg/flags: conflicting environment variable "ETCD_DATA_DIR" is shadowed by corresponding command-line flag (either unset environment variable or disable flag)'
  - silent: "2026-01-05 10:00:00.000000 W | pkg/flags: recognized environment variable ETCD_DATA_DIR, but unused: shadowed by corresponding flag"
