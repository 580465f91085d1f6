title:
  - {text: "{member} cannot start: the name {hostname} does not resolve", when: gave-up}
  - "The name {hostname} does not resolve"
  - "The name {host} does not resolve"
  - A host name that etcd needs does not resolve
severity:
  critical: gave-up
  error: not resolved or span > 2m
  info: otherwise
match:
  - text:
      - failed to resolve URL Host; returning
      - "failed to resolve {url} to match --initial-cluster"
      - "error validating peerURLs {_}failed to resolve"
    with: &name-if-given ["lookup {hostname}", resolv]
    as: gave-up
  - text: "could not resolve host {host}"
    from: [etcd]
    as: gave-up
  - text: [failed to resolve URL Host, "failed resolving host {host} ("]
    with: *name-if-given
  - text: &lookup
      - "lookup {hostname} on {resolver}: no such host"
      - "lookup {hostname} on {resolver}: server misbehaving"
      - "lookup {hostname} on {resolver}: read udp"
      - "lookup {hostname} on {resolver}: dial udp"
      - "lookup {hostname} on {resolver}: write udp"
      - "lookup {hostname}: no such host"
      - "lookup {hostname}: i/o timeout"
      - "lookup {hostname}: Temporary failure in name resolution"
      - "lookup {hostname}: Try again"
      - "lookup {hostname}: getaddrinfow"
      - "tcp: address {hostname}: no suitable address found"
    with: [prober detected unhealthy status, "health check for peer {peer-id} could"]
    subject: [remote-peer-id, peer-id]
    mutual: true
    stale: 6s
  - text: *lookup
    with: ["failed to dial {peer-id} on ", "of member {peer-id} (", "cluster response from {address}: "]
    subject: [peer-id, address]
    mutual: true
  - text: *lookup
    with: listen tcp
    from: [etcd]
    as: gave-up
  # A lookup inside a certificate check or SRV discovery belongs to that failure.
  - text: *lookup
    without: [DNSNames, _etcd-server, _etcd-client]
    from: [etcd, client]
    subject: [remote-peer-id, peer-id, remote-member-id, address]
    mutual: true
  - text:
      - Name or service not known
      - Temporary failure in name resolution
      - nodename nor servname provided
      - DNS resolution failed
      - UnknownHostException
      - Could not resolve host
      - ENOTFOUND
      - produced zero addresses
      - host or service not provided, or not known
      - could not be resolved (
      - failed to parse domain
    from: [client]
  # BusyBox's words, in the start scripts of charts.
  - {text: "bad address '{hostname}'", when: hostname contains "etcd", from: [client, supervisor, text]}
  - text: "Headless service domain does not have an IP per initial member"
until:
  - ready to serve client requests
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
quiet: 5m
causes: [peer-unreachable, endpoint-unreachable, cluster-info-unavailable, publish-timeout, crash-loop]
docs: https://etcd.io/docs/v3.6/op-guide/clustering/
why: >-
  A host name in a peer or client URL has no usable address. A running member cannot connect to that name, and a
  starting member exits after 30 seconds. A few seconds of this are normal while pods start.
details:
  - etcd asked the DNS server {resolver}.
unknown: In Kubernetes, a pod has no DNS name while it is not running. Check the pod before you check the DNS server.
fix:
  - do: Look up the name from the machine or pod that logged the error.
    run: getent hosts {hostname}
    kind: check
    except: [no-shell]
  - do: >-
      If the name is wrong, correct the URL. If it is right, add the DNS record or repair the DNS server. In Kubernetes,
      check the cluster domain, and that the headless Service sets publishNotReadyAddresses.
  - {procedure: start-member, when: gave-up}
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to resolve URL Host; returning","host":"n1.example:2380","error":"lookup n1.example: no such host"}'
    severity: critical
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"dial tcp: lookup n3.example on 10.96.0.10:53: no such host"}'
    member: 91bc3c398fb3c146
    severity: error
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: dial tcp: lookup n3.example: no such host
      2026-01-05 10:00:03.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
    severity: info
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | pkg/netutil: failed resolving host n1.example:2380 (lookup n1.example: no such host); retrying in 1s
      2026-01-05 10:00:04.000000 I | embed: ready to serve client requests
    resolved: true
  - fires: 'Error: Get "https://kv.example:2379/version": dial tcp: lookup kv.example on 10.0.0.53:53: server misbehaving'
  - fires: "request etcd endpoint 'http://store:2379/version' error, host or service not provided, or not known"
  - fires: "2026/01/05 10:00:00 [warn] 7#7: *2 [lua] v3.lua:90: http://store:2379: store could not be resolved (3: Host not found)"
  - fires: |
      2026-01-05 10:00:00.000000 C | etcdmain: failed to resolve https://n1.example:2380 to match --initial-cluster=n1=https://n1.example:2380
      2026-01-05 10:01:00.000000 C | etcdmain: error validating peerURLs {ClusterID:5f1e0c2b7a93d4e6}: failed to resolve https://n2.example:2380
      2026-01-05 10:02:00.000000 E | pkg/netutil: could not resolve host n1.example:2380
      2026-01-05 10:03:00.000000 C | etcdmain: listen tcp: lookup n1.example: Try again
    severity: critical
  - fires: |
      2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (lookup n3.example on 10.0.0.53:53: read udp 10.0.0.1:40000: i/o timeout)
      2026-01-05 10:00:00.000000 W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (lookup n3.example on 10.0.0.53:53: dial udp 10.0.0.53:53: no route)
      {"level":"info","ts":"2026-01-05T10:00:30Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from https://n3.example:2380: lookup n3.example on 10.0.0.53:53: write udp: refused
  - fires: |
      cannot reach 10.0.0.1:2379: lookup kv.example: i/o timeout
      cannot reach 10.0.0.1:2379: lookup kv.example: Temporary failure in name resolution
      cannot reach 10.0.0.1:2379: lookup kv.example: getaddrinfow: not found
      cannot reach 10.0.0.1:2379: dial tcp: address kv.example: no suitable address found
      cannot reach 10.0.0.1:2379: Name or service not known
      cannot reach 10.0.0.1:2379: nodename nor servname provided
      cannot reach 10.0.0.1:2379: DNS resolution failed
      cannot reach 10.0.0.1:2379: java.net.UnknownHostException
      cannot reach 10.0.0.1:2379: Could not resolve host
      cannot reach 10.0.0.1:2379: getaddrinfo ENOTFOUND
      cannot reach 10.0.0.1:2379: name resolver error: produced zero addresses
      cannot reach 10.0.0.1:2379: failed to parse domain
  - fires: |
      etcd 10:00:00.00 ERROR ==> Headless service domain does not have an IP per initial member in the cluster
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection","error":"tls: \"10.0.0.3\" does not match any of DNSNames [\"n3\"] (lookup n3: no such host)"}'
  - silent: 'E0105 10:00:00.000000     812 kuberuntime_image.go:53] "Failed to pull image" image="registry.example/etcd:3.5.21" err="dial tcp: lookup registry.example: no such host"'
  - silent: |
      2026-01-05 10:00:00.000000 W | etcdmain: lookup _etcd-server._tcp.example: no such host
      2026-01-05 10:00:00.000000 W | etcdmain: lookup _etcd-client._tcp.example: no such host
  - fires: "nc: bad address 'etcd-1.kv.svc'"
