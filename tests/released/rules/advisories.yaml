as_of: 2026-03-01
advisories:
  measured-settings:
    title: "{member} snapshots too often"
    severity: warning
    match:
      - {measure: settings, when: snapshot-count < 10000 and name == "n1"}
    details: ["It is one of {voters}."]
    why: "Every {snapshot-count} entries, on {version}."
    fix: [{do: Look at the graphs., kind: verify}]
    examples:
      - fires: |
          {"level":"info","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"starting an etcd server","name":"n1","etcd-version":"3.6.14","snapshot-count":10}
      - silent: all is well
