title:
  - {text: "{member} shares no TLS version or cipher with the other members", when: member}
  - A client at {remote-addr} shares no TLS version or cipher with etcd
  - A client shares no TLS version or cipher with etcd
severity:
  # A scanner fails a few handshakes and goes away. A client keeps trying.
  error: not caller or member or span >= 1m or remote-addr contains "127.0.0.1"
  warning: otherwise
match:
  # A client that shares an address with a member is not that member.
  - text: &refusal
      - client offered only unsupported versions
      - client offered an unsupported
      - no cipher suite supported by both
      - no ECDHE curve supported by both
      - no key exchanges supported by both
      - unsupported SSLv2 handshake received
      - server selected unsupported protocol version
      - "tls: protocol version not supported"
      - alert protocol version
    with: on client endpoint
    subject: cluster
    as: caller
  - text: *refusal
    with: [prober detected unhealthy status, "health check for peer {peer-id} could"]
    subject: [remote-peer-id, peer-id]
    stale: 6s
    mutual: true
  - text: *refusal
    with: ['rejected connection from "{remote-addr}"', rejected connection]
    subject: remote-addr
    mutual: true
    as: caller
  - text: *refusal
    with:
      - "failed to dial {peer-id} on "
      - "failed to write {peer-id} on "
      - "of member {peer-id} ("
      - "cluster response from {address}: "
      - authentication handshake failed
      - etcd cluster
    subject: &other-side [remote-peer-id, peer-id, remote-member-id, address, remote-addr]
    mutual: true
  - text: *refusal
    from: [etcd, client]
    without: [pull image, ":6443"]
    subject: *other-side
    mutual: true
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
quiet: 10m
causes: [cert-rejected-by-peer, peer-unreachable, endpoint-unreachable, publish-timeout, quorum-lost, cluster-info-unavailable]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  The connection fails, because the two sides have no TLS version or cipher suite in common. By default etcd accepts TLS
  1.2 and later; --tls-min-version and --cipher-suites restrict that. Security scanners cause this error on purpose.
fix:
  - do: Find out which program connects from that address. If it is a security scanner, nothing is wrong.
    kind: check
  - do: >-
      Update the TLS library of that program. Or give all members the same --tls-min-version, --tls-max-version and
      --cipher-suites. Include a suite that fits the key type of the certificate.
  - {procedure: edit-config, when: member}
  - {procedure: restart-member, when: member}
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"tls: client offered only unsupported versions: [302 301]"}'
  - fires: '2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: no cipher suite supported by both client and server", ServerName "")'
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"remote error: tls: protocol version not supported"}'
    member: 91bc3c398fb3c146
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: authentication handshake failed: remote error: tls: protocol version not supported"'
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: tls: server selected unsupported protocol version
      2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (tls: server selected unsupported protocol version)
      2026-01-05 10:00:00.000000 E | rafthttp: failed to write 91bc3c398fb3c146 on pipeline (tls: server selected unsupported protocol version)
      2026-01-05 10:00:00.000000 W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (tls: server selected unsupported protocol version)
      2026-01-05 10:00:30.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
    member: 91bc3c398fb3c146
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from https://10.0.0.3:2380: tls: server selected unsupported protocol version
      error checking the etcd cluster: tls: server selected unsupported protocol version
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"tls: server selected unsupported protocol version"}
      {"level":"info","ts":"2026-01-05T10:00:30Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: client offered an unsupported, maximum protocol version of 301", ServerName "")
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: no ECDHE curve supported by both client and server", ServerName "")
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: no key exchanges supported by both client and server", ServerName "")
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: unsupported SSLv2 handshake received", ServerName "")
    severity: warning
  - fires: |
      cannot reach 10.0.0.1:2379: tlsv1 alert protocol version
  - silent: '2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: first record does not look like a TLS handshake", ServerName "")'
  - silent: 'Jan 05 10:00:00 cp1 kubelet[812]: E0105 10:00:00.000000     812 status_manager.go:853] "Failed to get status for pod" pod="kube-system/etcd-cp1" err="Get https://10.0.0.1:6443/api/v1/pods/etcd-cp1: remote error: tls: protocol version not supported"'
  - silent: |
      cannot pull image of the etcd server: tls: server selected unsupported protocol version
      status of the etcd server pod at https://10.0.0.1:6443: tls: server selected unsupported protocol version
