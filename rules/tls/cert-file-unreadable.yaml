title:
  - {text: "A client of etcd cannot load {path}", when: client and not start}
  - {text: "A client of etcd cannot load its certificate or key", when: client and not start}
  - "{member} cannot load {path}"
  - "{member} cannot load the certificate {cert-file} or its key"
  - "{member} cannot load a certificate or key"
severity:
  critical: start
  error: otherwise
match:
  - text:
      - failed to find peer cert files
      - failed to find client cert files
      - failed to create peer certificate
      - failed to create client certificate
  - text: &unusable
      - "open {path}: no such file or directory"
      - "open {path}: permission denied"
      - "open {path}: The system cannot find the"
      - "open {path}: Access is denied"
      - "read {path}: is a directory"
    when: &certificate-path >-
      path contains ".crt" or path contains ".pem" or path contains ".key" or path contains ".cer"
      or path contains "/ssl/" or path contains "/pki/" or path contains "/certs/"
    with: &handshake [rejected connection, prober detected, health check for peer, failed to reach, peer became inactive]
  - text: &invalid
      - private key does not match public key
      - private key type does not match public key type
      - failed to find any PEM data in
      - "tls: failed to find {_}PEM block"
      - found a certificate rather than a key in the PEM
      - "tls: failed to parse private key"
      - "x509: malformed certificate"
    with: *handshake
  - {text: *unusable, when: *certificate-path, from: [etcd], as: start}
  - {text: *invalid, from: [etcd], as: start}
  - text:
      - KeyFile and CertFile must both be present
      - KeyFile and CertFile are not presented
      - ClientKeyFile and ClientCertFile must both be present
      - could not get certs
      - "failed to get {_}self-signed certs"
      - cannot create cert directory
      - cannot cert file
      - cannot key file
      - cannot generate cert
    from: [etcd]
    as: start
  - {text: *unusable, when: *certificate-path, with: etcd, as: client}
  - {text: *invalid, from: [client, supervisor], as: client}
  - {text: [KeyFile and CertFile must both be present, KeyFile and CertFile are not presented], as: client}
stops: member
# Talos asks etcd before it has written the files.
until: {text: "service[etcd](Running): Health check successful", subject: cluster}
quiet: 10m
causes: [cert-rejected-by-peer, publish-timeout]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  A certificate, key or CA file is missing, unreadable or not valid PEM, or the key belongs to another certificate. etcd
  does not start without these files. It also reads the certificate and key again for every new connection.
fix:
  - do: >-
      Check that the file exists where the process looks for it. Check that the process's user may read the file and
      enter its folders.
    run: namei -l {path}
    kind: check
    except: [no-shell]
  - procedure: check-certificates
  - do: >-
      Correct the path, the mount or the owner. Or put back a certificate and a key that belong together. An https URL
      needs both. Always replace both at the same time.
  - {procedure: edit-config, when: start}
  - {procedure: start-member, when: start}
  - procedure: verify
examples:
  - fires: '{"level":"fatal","ts":"2026-01-05T10:00:00Z","msg":"discovery failed","error":"open /etc/etcd/peer.key: permission denied"}'
    severity: critical
  - fires: '2026-01-05 10:00:00.000000 C | etcdmain: tls: private key does not match public key'
    severity: critical
  - fires: '2026-01-05 10:00:00.000000 C | etcdmain: cannot listen on TLS for 10.0.0.1:2380: KeyFile and CertFile are not presented'
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to find peer cert files","cert-file":"/etc/etcd/server.crt","error":"open /etc/etcd/server.crt: no such file or directory"}'
    severity: error
  - fires: 'Error: open /etc/etcd/ca.pem: no such file or directory'
    severity: error
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: open /etc/etcd/ssl/authority: no such file or directory"
    severity: critical
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to find client cert files"}
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to create peer certificate"}
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"failed to create client certificate"}
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "open /etc/etcd/server.crt: The system cannot find the file specified.")
      2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: open /etc/etcd/peer.key: Access is denied.
      2026-01-05 10:00:00.000000 W | etcdserver: failed to reach the peerURL(https://10.0.0.3:2380): read /etc/etcd/peer.key: is a directory
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","error":"tls: private key type does not match public key type"}
      {"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"peer became inactive (message send to peer failed)","error":"tls: failed to find any PEM data in key input"}
    severity: error
  - fires: |
      Error: etcd client: tls: failed to find "CERTIFICATE" PEM block in certificate input
      Error: etcd client: tls: found a certificate rather than a key in the PEM for the private key
      Error: etcd client: tls: failed to parse private key
      Error: etcd client: x509: malformed certificate
      Error: etcd client: KeyFile and CertFile must both be present
    severity: error
  - fires: |
      2026-01-05 10:00:00.000000 C | etcdmain: ClientKeyFile and ClientCertFile must both be present
      2026-01-05 10:01:00.000000 C | etcdmain: could not get certs
      2026-01-05 10:02:00.000000 C | etcdmain: failed to get peer self-signed certs
      2026-01-05 10:03:00.000000 C | etcdmain: cannot create cert directory
      2026-01-05 10:04:00.000000 C | etcdmain: cannot cert file
      2026-01-05 10:05:00.000000 C | etcdmain: cannot key file
      2026-01-05 10:06:00.000000 C | etcdmain: cannot generate cert
    severity: critical
  - fires: |
      [talos] error creating etcd client: open /system/secrets/etcd/admin.crt: no such file or directory
      [talos] service[etcd](Running): Health check successful
    resolved: true
  - silent: '2026-01-05 10:00:00.000000 C | etcdmain: cannot access data directory: open /var/lib/etcd/.touch: permission denied'
  - silent: 'E0105 10:00:00.000000     812 run.go:74] "command failed" err="open /etc/kubernetes/pki/ca.crt: no such file or directory"'
