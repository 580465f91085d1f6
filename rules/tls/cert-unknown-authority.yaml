title:
  - {text: "The {purpose} of {member} was not issued by a CA in {refused-by}", when: member}
  - "The {purpose} in {file} was not issued by a CA in {refused-by}"
  - {text: "{member} does not trust the CA of any other member", when: isolated}
  - The certificates of {affected} come from an untrusted CA
  - {text: "The certificate of {member} comes from an untrusted CA", when: member}
  - etcd does not trust the CA of the certificate from {remote-addr}
  - A certificate used with etcd comes from an untrusted CA
# A server's certificate is checked by its clients, which may have a CA file of their own.
severity:
  error: not in-doubt or certain or logged
  warning: otherwise
match:
  # A client that shares an address with a member is not that member.
  - text: &refusal
      - certificate signed by unknown authority
      - certificate is not trusted
      - unable to get local issuer certificate
      - self signed certificate in certificate chain
      - self-signed certificate in certificate chain
      - PKIX path building failed
    with: on client endpoint
    subject: cluster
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
      - 'authority certificate "etcd'
    subject: &other-side [remote-peer-id, peer-id, remote-member-id, address, remote-addr]
    mutual: true
  - text: *refusal
    from: [etcd, client]
    without: [pull image, ":6443"]
    subject: *other-side
    mutual: true
  # An alert comes from the other side, so it is about the writer's own certificate.
  - text: &alert
      - "remote error: tls: unknown certificate authority"
      - alert unknown ca
    from: [etcd, client]
  - text: *alert
    with: *about-etcd
  - {measure: certificate, when: refused-by and role == "server", as: in-doubt}
  - {measure: certificate, when: refused-by, as: certain}
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
  - {text: established TCP streaming connection with remote peer, subject: remote-peer-id}
quiet: 10m
causes: [cert-rejected-by-peer, peer-unreachable, endpoint-unreachable, publish-timeout, quorum-lost, cluster-info-unavailable]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  TLS connections fail, because one side does not trust the CA that signed the other side's certificate. Either the CA
  file is wrong, or the certificate comes from another CA. That often happens when certificates are created again on
  only one machine.
details:
  - {text: "The issuer is {issuer}. Two CAs can have the same name but different keys.", when: refused-by}
unknown: The log does not show whether the certificate or the CA file is wrong. Compare both across the machines.
fix:
  - procedure: check-certificates
  - do: Compare the certificate's issuer with the CA file on the side that refuses it.
    run: openssl verify -CAfile {ca-of-refusing-side} {refused-certificate}
    kind: check
    except: [no-shell]
  - do: >-
      Issue the certificate again from the cluster's CA. Or add its CA to --peer-trusted-ca-file (for peers),
      --trusted-ca-file (for clients) or the client's own --cacert. etcd reads a CA file only when it starts.
  - {procedure: edit-config, when: member}
  - {procedure: restart-member, when: member}
  - procedure: verify
examples:
  - fires: |
      $ openssl x509 -noout -issuer -enddate -in peer.crt
      issuer=CN = other-ca
      notAfter=Jan  5 10:00:00 2126 GMT
      $ openssl x509 -noout -subject -enddate -in ca.crt
      subject=CN = etcd-ca
      notAfter=Jan  5 10:00:00 2126 GMT
    severity: error
  - fires: |
      $ openssl x509 -noout -issuer -enddate -in server.crt
      issuer=CN = other-ca
      notAfter=Jan  5 10:00:00 2126 GMT
      $ openssl x509 -noout -subject -enddate -in ca.crt
      subject=CN = etcd-ca
      notAfter=Jan  5 10:00:00 2126 GMT
    severity: warning
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"x509: certificate signed by unknown authority"}'
    member: 91bc3c398fb3c146
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"tls: failed to verify certificate: x509: certificate signed by unknown authority"}'
  - fires: '2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (x509: certificate signed by unknown authority)'
    member: 91bc3c398fb3c146
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: authentication handshake failed: x509: certificate signed by unknown authority"'
  - fires: '2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "remote error: tls: unknown certificate authority", ServerName "")'
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: x509: certificate signed by unknown authority
      2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (x509: certificate signed by unknown authority)
      2026-01-05 10:00:00.000000 E | rafthttp: failed to write 91bc3c398fb3c146 on pipeline (x509: certificate signed by unknown authority)
      2026-01-05 10:00:00.000000 W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (x509: certificate signed by unknown authority)
      2026-01-05 10:00:30.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
    member: 91bc3c398fb3c146
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from https://10.0.0.3:2380: x509: certificate signed by unknown authority
      error checking the etcd cluster: x509: certificate signed by unknown authority
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"x509: certificate signed by unknown authority"}
      {"level":"info","ts":"2026-01-05T10:00:30Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    resolved: true
  - fires: |
      cannot reach 10.0.0.1:2379: x509: "etcd-ca" certificate is not trusted
      cannot reach 10.0.0.1:2379: unable to get local issuer certificate
      cannot reach 10.0.0.1:2379: self signed certificate in certificate chain
      cannot reach 10.0.0.1:2379: self-signed certificate in certificate chain
      cannot reach 10.0.0.1:2379: PKIX path building failed
      cannot reach 10.0.0.1:2379: tlsv1 alert unknown ca
  - silent: 'Jan 05 10:00:00 cp1 kubelet[812]: E0105 10:00:00.000000     812 status_manager.go:853] "Failed to get status for pod" pod="kube-system/etcd-cp1" err="Get https://10.0.0.1:6443/api/v1/pods/etcd-cp1: x509: certificate signed by unknown authority"'
  - silent: 'Error: failed to pull image registry.example/etcd:3.5.21: x509: certificate signed by unknown authority'
  - silent: |
      cannot pull image of the etcd server: x509: certificate signed by unknown authority
      status of the etcd server pod at https://10.0.0.1:6443: x509: certificate signed by unknown authority
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:68","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"x509: certificate signed by unknown authority"}
      {"level":"info","ts":"2026-02-03T08:00:20.000Z","caller":"rafthttp/stream.go:412","msg":"established TCP streaming connection with remote peer","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"7d3a91c0b2e4f865"}
    resolved: true
  - fires: |
      x509: certificate signed by unknown authority (while trying to verify candidate authority certificate "etcd-ca")
