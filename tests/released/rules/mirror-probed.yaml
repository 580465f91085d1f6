title: The mirror was probed
severity: info
subject: cluster
match:
  - {text: mirror probed, from: etcd, as: by-etcd}
  - {text: mirror probed, from: client, as: by-client}
  - {text: mirror probed, from: supervisor, as: by-supervisor}
  - {text: mirror probed, from: text, as: by-text}
  - {text: mirror probed, from: [other], as: by-other}
why: "etcd {by-etcd}, client {by-client}, supervisor {by-supervisor}, text {by-text}, other {by-other}."
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"info","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror probed"}'
  - silent: all is well
