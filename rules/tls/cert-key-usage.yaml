title:
  - {text: "The certificate of {member} does not allow both server and client use", when: member}
  - The certificate from {remote-addr} does not allow client use
  - A certificate used with etcd does not allow server or client use
severity: error
match:
  # A client that shares an address with a member is not that member.
  - text: &refusal
      - certificate specifies an incompatible key usage
      - unsupported certificate purpose
      - unsuitable certificate purpose
    with: on client endpoint
    subject: cluster
  - text: *refusal
    with: [prober detected unhealthy status, "health check for peer {peer-id} could"]
    subject: [remote-peer-id, peer-id]
    stale: 6s
  - text: *refusal
    with: &about-etcd
      - 'rejected connection from "{remote-addr}"'
      - "failed to dial {peer-id} on "
      - "failed to write {peer-id} on "
      - "of member {peer-id} ("
      - "cluster response from {address}: "
      - rejected connection
      - authentication handshake failed
      - etcd cluster
    subject: &other-side [remote-peer-id, peer-id, remote-member-id, address, remote-addr]
  - text: *refusal
    from: [etcd, client]
    without: [pull image, ":6443"]
    subject: *other-side
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
quiet: 10m
causes: [cert-rejected-by-peer, peer-unreachable, endpoint-unreachable, publish-timeout, cluster-info-unavailable]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  TLS connections fail, because the certificate's extended key usage does not allow this use. A peer certificate needs
  both server and client use. The server certificate needs both too, because etcd's own HTTP gateway connects to etcd
  with it.
details:
  - text: >-
      The connection comes from the same machine, so it is probably from that gateway. In that case, gRPC clients are
      not affected.
    when: remote-addr contains "127.0.0.1"
fix:
  - do: Check which uses the certificate allows.
    run: openssl x509 -noout -ext extendedKeyUsage -in {refused-certificate}
    kind: check
    except: [no-shell]
  - do: >-
      Issue the certificate again, with both serverAuth and clientAuth. New connections use the new files automatically.
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"x509: certificate specifies an incompatible key usage"}'
    member: 91bc3c398fb3c146
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"tls: failed to verify certificate: x509: certificate specifies an incompatible key usage"}'
  - fires: '2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: failed to verify client''s certificate: x509: certificate specifies an incompatible key usage", ServerName "")'
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: authentication handshake failed: x509: certificate specifies an incompatible key usage"'
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: x509: certificate specifies an incompatible key usage
      2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (x509: certificate specifies an incompatible key usage)
      2026-01-05 10:00:00.000000 E | rafthttp: failed to write 91bc3c398fb3c146 on pipeline (x509: certificate specifies an incompatible key usage)
      2026-01-05 10:00:00.000000 W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (x509: certificate specifies an incompatible key usage)
      2026-01-05 10:00:30.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
    member: 91bc3c398fb3c146
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from https://10.0.0.3:2380: x509: certificate specifies an incompatible key usage
      error checking the etcd cluster: x509: certificate specifies an incompatible key usage
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"x509: certificate specifies an incompatible key usage"}
      {"level":"info","ts":"2026-01-05T10:00:30Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    resolved: true
  - fires: |
      cannot reach 10.0.0.1:2379: unsupported certificate purpose
      cannot reach 10.0.0.1:2379: unsuitable certificate purpose
  - silent: 'Jan 05 10:00:00 cp1 kubelet[812]: E0105 10:00:00.000000     812 status_manager.go:853] "Failed to get status for pod" pod="kube-system/etcd-cp1" err="Get https://10.0.0.1:6443/api/v1/pods/etcd-cp1: x509: certificate specifies an incompatible key usage"'
  - silent: |
      cannot pull image of the etcd server: x509: certificate specifies an incompatible key usage
      status of the etcd server pod at https://10.0.0.1:6443: x509: certificate specifies an incompatible key usage
