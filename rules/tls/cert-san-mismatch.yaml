title:
  - {text: "The {purpose} of {member} is not valid for {wanted}", when: member}
  - "The {purpose} in {file} is not valid for {wanted}"
  - {text: "The certificate of {member} is not valid for {wanted}", when: member}
  - {text: "The certificate of {member} is not valid for the address in use", when: member}
  - A certificate used with etcd is not valid for {wanted}
  - A certificate used with etcd is not valid for the address in use
# Clients may connect by other names than those that are advertised. Peers cannot.
severity:
  error: not in-doubt or certain or logged
  warning: otherwise
match:
  # A client that shares an address with a member is not that member.
  - text: &refusal
      - "{wanted} does not match any of DNSNames"
      - "x509: certificate is valid for {covered}, not {wanted}"
      - "x509: cannot validate certificate for {wanted} because"
      - "not valid for any names, but wanted to match {wanted}"
      - does not match any of DNSNames
      - "x509: certificate is valid for"
      - doesn't contain any IP SANs
      - certificate relies on legacy Common Name field
      - is not in peer certificate
      - No subject alternative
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
      - does not match any of DNSNames
    subject: &other-side [remote-peer-id, peer-id, remote-member-id, address, remote-addr]
  - text: *refusal
    from: [etcd, client]
    without: [pull image, ":6443"]
    subject: *other-side
  - {measure: certificate, when: covers-none and role == "peer", as: certain}
  - {measure: certificate, when: wanted, as: in-doubt}
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
  - {text: established TCP streaming connection with remote peer, subject: remote-peer-id}
quiet: 10m
causes: [cert-rejected-by-peer, peer-unreachable, endpoint-unreachable, publish-timeout, cluster-info-unavailable]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  TLS connections fail, because the address or host name is not in the certificate's subject alternative names (SANs).
  On the peer port, etcd also checks the address that a connection comes from. So NAT, a proxy or a second network
  interface can cause this.
details:
  - The certificate is valid for {covered}.
fix:
  - do: List the names and addresses in the certificate of {member}.
    run: openssl x509 -noout -ext subjectAltName -in {refused-certificate}
    kind: check
    except: [no-shell]
    when: member
  - do: List the names and addresses in the certificate.
    run: openssl x509 -noout -ext subjectAltName -in {refused-certificate}
    kind: check
    except: [no-shell]
    when: not member
  - do: >-
      Issue the certificate of {member} again with every name and address in use, including the source address of
      outgoing connections. Or connect with a name that is in it. A simple renewal usually keeps the old names.
    when: member
  - do: >-
      Issue the certificate again with every name and address in use, including the source address of outgoing
      connections. Or connect with a name that is in the certificate. A simple renewal usually keeps the old names.
    when: not member
  - {procedure: restart-member, when: member}
  - procedure: verify
examples:
  - fires: |
      --advertise-client-urls=https://10.0.0.1:2379 --initial-advertise-peer-urls=https://10.0.0.1:2380
      $ openssl x509 -noout -enddate -ext subjectAltName -in peer.crt
      notAfter=Jan  5 10:00:00 2126 GMT
      X509v3 Subject Alternative Name:
          DNS:n1, IP Address:10.0.0.7
    severity: error
  - fires: |
      --advertise-client-urls=https://10.0.0.1:2379 --initial-advertise-peer-urls=https://10.0.0.1:2380
      $ openssl x509 -noout -enddate -ext subjectAltName -in server.crt
      notAfter=Jan  5 10:00:00 2126 GMT
      X509v3 Subject Alternative Name:
          DNS:n1, IP Address:10.0.0.7
    severity: warning
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"x509: certificate is valid for 10.0.0.7, 127.0.0.1, not 10.0.0.3"}'
    member: 91bc3c398fb3c146
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on peer endpoint","remote-addr":"10.0.9.1:50110","error":"tls: \"10.0.9.1\" does not match any of DNSNames [\"n3\"] (lookup n3: no such host)"}'
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"x509: certificate relies on legacy Common Name field, use SANs instead"}'
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: authentication handshake failed: x509: cannot validate certificate for 10.0.0.1 because it doesn''t contain any IP SANs"'
  - fires: 'tls: "10.0.0.7" does not match any of DNSNames ["n1.example.com"]'
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: x509: certificate is valid for n2
      2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (x509: certificate is valid for n2)
      2026-01-05 10:00:00.000000 E | rafthttp: failed to write 91bc3c398fb3c146 on pipeline (x509: certificate is valid for n2)
      2026-01-05 10:00:00.000000 W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (x509: certificate is valid for n2)
      2026-01-05 10:00:30.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
    member: 91bc3c398fb3c146
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from https://10.0.0.3:2380: x509: certificate is valid for n2
      error checking the etcd cluster: x509: certificate is valid for n2
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"x509: certificate is valid for n2"}
      {"level":"info","ts":"2026-01-05T10:00:30Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "x509: certificate is not valid for any names, but wanted to match n3", ServerName "")
  - fires: |
      cannot reach 10.0.0.1:2379: Peer name kv.example is not in peer certificate
      cannot reach 10.0.0.1:2379: No subject alternative names present
  - silent: 'Jan 05 10:00:00 cp1 kubelet[812]: E0105 10:00:00.000000     812 status_manager.go:853] "Failed to get status for pod" pod="kube-system/etcd-cp1" err="Get https://10.0.0.1:6443/api/v1/pods/etcd-cp1: x509: certificate is valid for 10.96.0.1, not 10.0.0.1"'
  - silent: |
      cannot pull image of the etcd server: x509: certificate is valid for n2
      status of the etcd server pod at https://10.0.0.1:6443: x509: certificate is valid for n2
  - fires: |
      {"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"rafthttp/probing_status.go:68","msg":"prober detected unhealthy status","remote-peer-id":"7d3a91c0b2e4f865","error":"x509: certificate is valid for 10.0.0.8, not 10.0.0.3"}
      {"level":"info","ts":"2026-02-03T08:00:20.000Z","caller":"rafthttp/stream.go:412","msg":"established TCP streaming connection with remote peer","local-member-id":"1111aaaa2222bbbb","remote-peer-id":"7d3a91c0b2e4f865"}
    resolved: true
