title: The mirror was touched
severity: info
match:
  - {text: mirror touched, when: phase == "starting", as: starting}
  - {text: mirror touched, when: phase == "serving", as: serving}
  - {text: mirror touched, when: phase == "stopping", as: stopping}
  - {text: mirror touched, when: phase == "", as: unseen}
why: "starting {starting}, serving {serving}, stopping {stopping}."
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"info","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror touched"}'
  - silent: all is well
