title: The mirror wrote while it was unsealed
severity: warning
match:
  - {text: mirror wrote, after: {text: mirror unsealed}}
until: [{text: mirror sealed}]
why: Only writes between the two lines count.
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: |
      2026-03-01 10:00:00.000000 I | etcdserver: mirror unsealed
      2026-03-01 10:00:01.000000 I | etcdserver: mirror wrote
  - silent: '2026-03-01 10:00:01.000000 I | etcdserver: mirror wrote'
