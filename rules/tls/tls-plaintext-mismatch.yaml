title:
  - {text: "{member} and the other members disagree on whether to use TLS", when: member}
  - A client at {remote-addr} connects without TLS to a TLS port of etcd
  - One side of a connection to etcd uses TLS and the other does not
severity:
  # A scanner fails a few handshakes and goes away. A client keeps trying.
  error: not (caller or on-peer-port) or (member and caller) or span >= 1m or remote-addr contains "127.0.0.1"
  warning: otherwise
match:
  # A client that shares an address with a member is not that member.
  - text: &refusal
      - first record does not look like a TLS handshake
      - server gave HTTP response to HTTPS client
      - "tls: oversized record received"
      - HTTP request to an HTTPS server
      - 'malformed HTTP response "{_}x15'
      - 'bogus greeting from client: "{_}x16'
      - wrong version number
      - WRONG_VERSION_NUMBER
      - not an SSL/TLS record
    with: on client endpoint
    subject: cluster
    as: caller
  # Peers dial the URL that is registered for the writer, so it is the writer's URL that says http.
  - text: *refusal
    with: on peer endpoint
    as: on-peer-port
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
  # etcdctl's v2 commands give the error of each endpoint on a line of its own.
  - {text: *refusal, with: "error #", from: text, subject: cluster}
  - text: *refusal
    from: [etcd, client]
    without: [pull image, ":6443"]
    subject: *other-side
    mutual: true
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
quiet: 10m
causes: [cert-rejected-by-peer, peer-unreachable, endpoint-unreachable, publish-timeout, cluster-info-unavailable]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  The connection fails, because one side uses http and the other uses https. Members connect to the URL in the member
  list. That URL does not change when you change a member's flags.
fix:
  - {do: "Find out which program connects from that address. If it is a security scanner, nothing is wrong.", kind: check, when: caller or on-peer-port}
  - procedure: check-members
  - do: >-
      Check for http or https in the member list and in each client's endpoints. Compare that with the member's listen
      URLs.
    kind: check
  - do: >-
      Use the same scheme on both sides. A client of an https port also needs the CA, and usually a certificate. Send
      plain HTTP probes to --listen-metrics-urls.
    when: not member
  - do: >-
      In --listen-peer-urls and --initial-advertise-peer-urls of {member}, use the scheme from the member list. If the
      member list is wrong, update the peer URL of {member} there instead.
    when: member
  - {procedure: edit-config, when: member}
  - {procedure: restart-member, when: member}
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"http: server gave HTTP response to HTTPS client"}'
    member: 91bc3c398fb3c146
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"tls: first record does not look like a TLS handshake"}'
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on peer endpoint","remote-addr":"10.0.0.2:50110","error":"tls: first record does not look like a TLS handshake"}'
  - fires: '2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: oversized record received with length 21536", ServerName "")'
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: authentication handshake failed: tls: first record does not look like a TLS handshake"'
  - fires: |
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: http: server gave HTTP response to HTTPS client
      2026-01-05 10:00:00.000000 E | rafthttp: failed to dial 91bc3c398fb3c146 on stream Message (http: server gave HTTP response to HTTPS client)
      2026-01-05 10:00:00.000000 E | rafthttp: failed to write 91bc3c398fb3c146 on pipeline (http: server gave HTTP response to HTTPS client)
      2026-01-05 10:00:00.000000 W | etcdserver: cannot get the version of member 91bc3c398fb3c146 (http: server gave HTTP response to HTTPS client)
      2026-01-05 10:00:30.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
    member: 91bc3c398fb3c146
    resolved: true
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver: could not get cluster response from https://10.0.0.3:2380: http: server gave HTTP response to HTTPS client
      error checking the etcd cluster: http: server gave HTTP response to HTTPS client
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","error":"http: server gave HTTP response to HTTPS client"}
      {"level":"info","ts":"2026-01-05T10:00:30Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    resolved: true
  - fires: |
      cannot reach 10.0.0.1:2379: Client sent an HTTP request to an HTTPS server
      cannot reach 10.0.0.1:2379: malformed HTTP response "\x15\x03\x01"
      cannot reach 10.0.0.1:2379: SSL: WRONG_VERSION_NUMBER wrong version number
      cannot reach 10.0.0.1:2379: not an SSL/TLS record
  - fires: |
      2026-01-05 10:00:00.000000 I | etcdserver/api/v3rpc: transport: bogus greeting from client: "\x16\x03\x01"
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41820" (error "tls: first record does not look like a TLS handshake", ServerName "")
      2026-01-05 10:02:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "tls: first record does not look like a TLS handshake", ServerName "")
    severity: error
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"EOF"}'
  - silent: 'Jan 05 10:00:00 cp1 kubelet[812]: E0105 10:00:00.000000     812 status_manager.go:853] "Failed to get status for pod" pod="kube-system/etcd-cp1" err="Get https://10.0.0.1:6443/api/v1/pods/etcd-cp1: http: server gave HTTP response to HTTPS client"'
  - silent: |
      cannot pull image of the etcd server: http: server gave HTTP response to HTTPS client
      status of the etcd server pod at https://10.0.0.1:6443: http: server gave HTTP response to HTTPS client
  - fires: |
      error #1: malformed HTTP response "\x15\x03\x01\x00\x02\x02"
