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
      - failed to join discovery cluster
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
      With --discovery-srv, etcd builds its first member list from the _etcd-server-ssl._tcp and _etcd-server._tcp records.
      They are missing, or none of them leads to this member's advertised peer URL.
    when: srv
  - >-
    A discovery token founds one cluster of a fixed size, once.
    This one is used up, is unknown to the service, or the service cannot be reached.
details:
  - "etcd says: {error}"
fix:
  - do: Look at the records. Each member needs one whose host and port match its --initial-advertise-peer-urls.
    run: dig +short SRV _etcd-server-ssl._tcp.{srv-domain} SRV _etcd-server._tcp.{srv-domain}
    kind: check
    when: srv
  - do: If the cluster is running already, discovery no longer applies. Add this member to it with a static --initial-cluster.
  - do: If the cluster has never run, make sure that the service can be reached, and give all members one fresh token.
    when: not srv
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/clustering/
examples:
  - fires: '{"level":"warn","msg":"failed to bootstrap; discovery token was already used","error":"failed to join discovery cluster (discovery: cluster is full)"}'
    severity: critical
  - fires: '2026-01-05 10:00:00.000000 C | etcdmain: error setting up initial cluster: cannot find local etcd member "n1" in SRV records'
  - silent: '{"level":"fatal","msg":"discovery failed","error":"listen tcp 10.0.0.1:2380: bind: address already in use"}'
  - silent: '{"level":"info","msg":"waiting for peers from discovery service","clusterSize":3}'
  - silent: '{"level":"warn","msg":"discovery token is ignored since cluster already initialized; valid logs are found","wal-dir":"/data/n1/member/wal"}'
