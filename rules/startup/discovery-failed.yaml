title:
  - {text: "{member} cannot find its cluster in DNS SRV records", when: srv}
  - "{member} cannot form a cluster through the discovery service"
severity:
  critical: srv or refused
  warning: otherwise
match:
  - text:
      - resolve during SRV discovery
      - error querying DNS SRV records
      - "cannot find local etcd member {_} in SRV records"
      - "from DNS for {_} has scheme mismatch"
    as: srv
  - text:
      - discovery token was already used
      - discovery failed to join cluster
      - discovery failed to get cluster
      - registered with discovery service
      - member with duplicated name has
      - "discovery cluster {_} has duplicate url"
      - "discovery: cluster is full"
      - "discovery: size key"
      - "discovery: too many retries"
      - "discovery: token not found"
      - "discovery: found duplicate"
      - "discovery: bad discovery endpoint"
      - "discovery: invalid"
    as: refused
  - failed to get from discovery server
  - retry connecting to discovery service
  - "failed to get cluster {_} from discovery service"
  - discovery cluster is full, falling back to proxy
  - "discovery cluster full, falling back to"
  - {text: "error connecting to {_}, retrying in", from: etcd}
stops: member
why:
  - text: >-
      The SRV records are missing, or none of them leads to the advertised peer URL of {member}. With --discovery-srv,
      etcd builds its first member list from the records _etcd-server-ssl._tcp and _etcd-server._tcp.
    when: srv
  - >-
    The discovery token is already used or is unknown, or the discovery service is unreachable. A token creates one
    cluster of a fixed size, and works only once.
details:
  - "etcd says: {error}"
fix:
  - do: Check the records. Each member needs one with the host and port of its --initial-advertise-peer-urls.
    run: dig +short SRV _etcd-server-ssl._tcp.{srv-domain} SRV _etcd-server._tcp.{srv-domain}
    kind: check
    when: srv
  - do: >-
      If the cluster is already running, do not use discovery. Add {member} to the cluster, and start it with
      --initial-cluster.
  - do: >-
      If the cluster has never run, check that the discovery service is reachable. Give all members the same new token.
    when: not srv
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/clustering/
examples:
  - fires: '{"level":"warn","msg":"failed to bootstrap; discovery token was already used","error":"discovery: cluster is full"}'
    severity: critical
  - fires: '2026-01-05 10:00:00.000000 C | etcdmain: error setting up initial cluster: cannot find local etcd member "n1" in SRV records'
  - silent: '{"level":"fatal","msg":"discovery failed","error":"listen tcp 10.0.0.1:2380: bind: address already in use"}'
  - silent: '{"level":"info","msg":"waiting for peers from discovery service","clusterSize":3}'
  - silent: '{"level":"warn","msg":"discovery token is ignored since cluster already initialized; valid logs are found","wal-dir":"/data/n1/member/wal"}'
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"embed/config.go:799","msg":"failed to resolve during SRV discovery","error":"error querying DNS SRV records for _etcd-server lookup _etcd-server._tcp.corp.example: no such host"}'
    severity: critical
  - fires: '2026-02-03 08:00:00.000000 W | embed: bootstrap at https://n3.corp.example:2380 from DNS for etcd-server-ssl has scheme mismatch with expected peer http://n3.corp.example:2380'
    severity: critical
  - fires: |
      {"level":"error","ts":"2026-02-03T08:00:00.000Z","caller":"v3discovery/discovery.go:140","msg":"discovery failed to join cluster","error":"discovery: size key is bad"}
      {"level":"error","ts":"2026-02-03T08:00:03.000Z","caller":"v3discovery/discovery.go:108","msg":"discovery failed to get cluster","error":"discovery: too many retries"}
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:159","msg":"member has been registered with discovery service","name":"n3","error":"discovery: found duplicate id"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdmain/etcd.go:173","msg":"member with duplicated name has already been registered","error":"discovery: found duplicate name"}
    severity: critical
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"discovery cluster n1=https://10.0.0.13:2380,n3=https://10.0.0.13:2380 has duplicate url"}
      {"level":"warn","ts":"2026-02-03T08:00:03.000Z","caller":"etcdmain/etcd.go:182","msg":"failed to bootstrap; discovery token was already used","error":"discovery: token not found"}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"etcdmain/etcd.go:182","msg":"failed to bootstrap; discovery token was already used","error":"discovery: bad discovery endpoint"}
      {"level":"warn","ts":"2026-02-03T08:00:09.000Z","caller":"etcdmain/etcd.go:182","msg":"failed to bootstrap; discovery token was already used","error":"discovery: invalid URL"}
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"v2discovery/discovery.go:235","msg":"failed to get from discovery server","discovery-url":"https://discovery.corp.example","error":"EOF"}
      {"level":"info","ts":"2026-02-03T08:00:03.000Z","caller":"v2discovery/discovery.go:298","msg":"retry connecting to discovery service","url":"https://discovery.corp.example","backoff":"2s"}
      {"level":"warn","ts":"2026-02-03T08:00:06.000Z","caller":"v3discovery/discovery.go:238","msg":"failed to get cluster size from discovery service","error":"context deadline exceeded"}
    severity: warning
  - fires: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:139","msg":"discovery cluster is full, falling back to proxy","fallback-proxy":"proxy"}'
    severity: warning
  - fires: |
      2026-02-03 08:00:00.000000 I | discovery: cluster status check: error connecting to https://discovery.corp.example, retrying in 2s
      2026-02-03 08:00:03.000000 N | etcdmain: discovery cluster full, falling back to proxy
    severity: warning
