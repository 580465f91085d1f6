title:
  - {text: "The {purpose} of {member} is not valid until {begins}", when: member and early}
  - {text: "The {purpose} of {member} expired on {ends}", when: member}
  - {text: "The {purpose} in {file} is not valid until {begins}", when: early}
  - "The {purpose} in {file} expired on {ends}"
  - {text: "{member} rejects the dates of all other members' certificates", when: isolated}
  - {text: "The certificate of {member} expired on {not-after}", when: member}
  - {text: "The certificate of {member} is not valid until {not-before}", when: member}
  - {text: "The certificate of {member} has expired or is not yet valid", when: member}
  - "A certificate used with etcd expired on {not-after}"
  - "A certificate used with etcd is not valid until {not-before}"
  - A certificate used with etcd has expired or is not yet valid
severity: error
match:
  # A client that shares an address with a member is not that member.
  - text: &refusal
      - "not yet valid: current time {checked-at} is after {not-after}"
      - "not yet valid: current time {checked-at} is before {not-before}"
      - "x509: certificate has expired"
      - "certificate verify failed: certificate has expired"
      - "SSL certificate problem: certificate has expired"
      - CertificateExpiredException
    with: on client endpoint
    subject: cluster
    as: client
  - text: *refusal
    with: [prober detected unhealthy status, "health check for peer {peer-id} could"]
    subject: [remote-peer-id, peer-id]
    stale: 6s
    mutual: true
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
    mutual: true
  - text: *refusal
    from: [etcd, client]
    without: [pull image, ":6443"]
    subject: *other-side
    mutual: true
  # An alert comes from the other side, so it is about the writer's own certificate.
  - text: &alert
      - "remote error: tls: expired certificate"
      - alert certificate expired
    from: [etcd, client]
  - text: *alert
    with: *about-etcd
  # kubeadm certs check-expiration
  - {text: "etcd-{_} UTC {_}<invalid>", from: [client, text], subject: cluster}
  - {measure: certificate, when: left < 0s or early}
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
  - {text: established TCP streaming connection with remote peer, subject: remote-peer-id}
quiet: 10m
causes: [cert-rejected-by-peer, peer-unreachable, endpoint-unreachable, publish-timeout, quorum-lost, cluster-info-unavailable]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  TLS connections fail, because a certificate or its CA has expired or is not valid yet. etcd does not check its own
  certificate when it starts. So the error is in the log of the side that refuses the certificate.
details:
  - "It is in {file}. Its dates were compared with the time {judged-at}."
  - "The refused connection came from {remote-addr}."
  - The side that refused the certificate had the time {checked-at}. If that time is wrong, the cause is its clock.
unknown:
  - text: >-
      The log does not name the file, and an expired CA gives the same error. Check the dates of the certificate and of
      the CA.
    when: not file
fix:
  - procedure: check-certificates
  - do: Compare the clocks of both machines. If one is wrong, correct it. The certificate may then be valid.
    run: date -u
    kind: check
    except: [no-shell]
  - do: >-
      Check whether the API server's client certificate has expired, on the node that the connection comes from. The API
      server is etcd's usual client.
    run: openssl x509 -noout -enddate -in /etc/kubernetes/pki/apiserver-etcd-client.crt
    kind: check
    when: client or not member
    platform: [kubeadm, cluster-api]
  - procedure: renew-certificates
  - do: If the certificate belongs to a client, renew it there and restart that client.
    when: not member
  - procedure: verify
examples:
  - fires: |
      $ date -u +%FT%TZ
      2026-02-03T08:00:00Z
      $ openssl x509 -noout -dates -in peer.crt
      notBefore=Jan  5 10:00:00 2025 GMT
      notAfter=Jan  5 10:00:00 2026 GMT
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2026-01-05T10:00:00Z is after 2026-01-04T08:00:00Z"}'
    member: 91bc3c398fb3c146
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"x509: certificate has expired or is not yet valid: current time 2026-01-05T10:00:00Z is before 2026-02-01T00:00:00Z"}'
  - fires: '2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: x509: certificate has expired or is not yet valid'
    member: 91bc3c398fb3c146
  - fires: '2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: failed to verify client''s certificate: x509: certificate has expired or is not yet valid", ServerName "")'
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: authentication handshake failed: x509: certificate has expired or is not yet valid"'
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: authentication handshake failed: remote error: tls: expired certificate"'
  - fires: "etcd-server   Jan 02, 2026 10:00 UTC   <invalid>   etcd-ca   no"
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: x509: certificate has expired
      2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (x509: certificate has expired)
      2026-01-05 10:00:00.000000 E | rafthttp: failed to write 91bc3c398fb3c146 on pipeline (x509: certificate has expired)
      2026-01-05 10:00:00.000000 W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (x509: certificate has expired)
      2026-01-05 10:00:30.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
    member: 91bc3c398fb3c146
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from https://10.0.0.3:2380: x509: certificate has expired
      error checking the etcd cluster: x509: certificate has expired
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"x509: certificate has expired"}
      {"level":"info","ts":"2026-01-05T10:00:30Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    resolved: true
  - fires: |
      cannot reach 10.0.0.1:2379: certificate verify failed: certificate has expired
      cannot reach 10.0.0.1:2379: SSL certificate problem: certificate has expired
      cannot reach 10.0.0.1:2379: java.security.cert.CertificateExpiredException
      cannot reach 10.0.0.1:2379: sslv3 alert certificate expired
  - silent: 'Jan 05 10:00:00 cp1 kubelet[812]: E0105 10:00:00.000000     812 status_manager.go:853] "Failed to get status for pod" pod="kube-system/etcd-cp1" err="Get https://10.0.0.1:6443/api/v1/pods/etcd-cp1: x509: certificate has expired or is not yet valid"'
  - silent: 'Unable to connect to the server: x509: certificate has expired or is not yet valid'
  - silent: |
      cannot pull image of the etcd server: x509: certificate has expired
      status of the etcd server pod at https://10.0.0.1:6443: x509: certificate has expired
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:68","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"x509: certificate has expired or is not yet valid"}
      {"level":"info","ts":"2026-02-03T08:00:20.000Z","caller":"rafthttp/stream.go:412","msg":"established TCP streaming connection with remote peer","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"7d3a91c0b2e4f865"}
    resolved: true
