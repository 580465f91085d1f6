title: "{member} has another cluster id"
severity: info
match:
  - measure: cluster-ids
why: "{own-id}, not {other-id} as {others}."
fix: [{do: Look at the graphs., kind: verify}]
examples:
  - fires: |
      [pod/n1/etcd] {"level":"info","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"starting an etcd server","initial-advertise-peer-urls":["https://10.0.0.1:2380"],"name":"n1","etcd-version":"3.6.14","data-dir":"/var/lib/etcd","initial-cluster":"n1=https://10.0.0.1:2380,n2=https://10.0.0.2:2380,n3=https://10.0.0.3:2380"}
      [pod/n1/etcd] {"level":"info","ts":"2026-03-01T10:00:00.100000Z","caller":"etcdserver/server.go:100","msg":"restarting local member","local-member-id":"1a1a1a1a1a1a1a1a","cluster-id":"c1c1c1c1c1c1c1c1","commit-index":9}
      [pod/n2/etcd] {"level":"info","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"starting an etcd server","initial-advertise-peer-urls":["https://10.0.0.2:2380"],"name":"n2","etcd-version":"3.6.14","data-dir":"/var/lib/etcd","initial-cluster":"n1=https://10.0.0.1:2380,n2=https://10.0.0.2:2380,n3=https://10.0.0.3:2380"}
      [pod/n2/etcd] {"level":"info","ts":"2026-03-01T10:00:00.100000Z","caller":"etcdserver/server.go:100","msg":"restarting local member","local-member-id":"2b2b2b2b2b2b2b2b","cluster-id":"c1c1c1c1c1c1c1c1","commit-index":9}
      [pod/n3/etcd] {"level":"info","ts":"2026-03-01T10:00:00.000000Z","caller":"etcdserver/server.go:100","msg":"starting an etcd server","initial-advertise-peer-urls":["https://10.0.0.3:2380"],"name":"n3","etcd-version":"3.6.14","data-dir":"/var/lib/etcd","initial-cluster":"n1=https://10.0.0.1:2380,n2=https://10.0.0.2:2380,n3=https://10.0.0.3:2380"}
      [pod/n3/etcd] {"level":"info","ts":"2026-03-01T10:00:00.100000Z","caller":"etcdserver/server.go:100","msg":"restarting local member","local-member-id":"3c3c3c3c3c3c3c3c","cluster-id":"d2d2d2d2d2d2d2d2","commit-index":9}
  - silent: all is well
