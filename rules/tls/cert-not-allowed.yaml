title:
  - "The certificate with serial {serial} has been revoked"
  - {text: "The name in the certificate of {member} is not on the allowed list", when: member}
  - "The name in the certificate of {remote-addr} is not on the allowed list"
  - The name in a client's or peer's certificate is not on the allowed list
listed_as: etcd refuses a certificate that is revoked, or whose name is not allowed
severity: error
match:
  # A client that shares an address with a member is not that member.
  - text: &refusal
      - client certificate authentication failed
      - CommonName authentication failed
      - "transport: certificate serial {serial} revoked"
    with: on client endpoint
    subject: cluster
  - text: *refusal
    with: ['rejected connection from "{remote-addr}"', rejected connection]
    subject: remote-addr
  - text: *refusal
    from: [etcd, client]
    subject: [remote-peer-id, peer-id, remote-member-id, remote-addr]
until:
  - {text: [peer became active, "peer {peer-id} became active"], subject: peer-id}
quiet: 10m
causes: [cert-rejected-by-peer, peer-unreachable, endpoint-unreachable, publish-timeout, cluster-info-unavailable]
docs: https://etcd.io/docs/v3.6/op-guide/security/
why: >-
  etcd trusts the CA, but is configured to refuse this certificate. Its name is not in --peer-cert-allowed-cn,
  --peer-cert-allowed-hostname or --client-cert-allowed-hostname. Or its serial number is in the revocation list.
fix:
  - do: Compare the refused certificate with the allowed names and the revocation list.
    run: openssl x509 -noout -subject -serial -ext subjectAltName -in {refused-certificate}
    kind: check
    except: [no-shell]
  - do: >-
      If its owner should have access, issue a new certificate with an allowed name. Or correct the list on the members
      that refuse it, and restart them one at a time. If its owner should not have access, find that program and stop
      it.
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on peer endpoint","remote-addr":"10.0.0.3:50110","error":"client certificate authentication failed"}'
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"rejected connection on client endpoint","remote-addr":"10.0.0.9:41822","error":"transport: certificate serial 4f1a revoked"}'
  - fires: '2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.9:41822" (error "CommonName authentication failed", ServerName "")'
  - fires: |
      2026-01-05 10:00:00.000000 I | etcdserver/membership: added member 91bc3c398fb3c146 [https://10.0.0.3:2380] to cluster 5f1e0c2b7a93d4e6
      2026-01-05 10:00:00.000000 I | embed: rejected connection from "10.0.0.3:50110" (error "client certificate authentication failed", ServerName "")
      2026-01-05 10:00:30.000000 I | rafthttp: peer 91bc3c398fb3c146 became active
      {"level":"info","ts":"2026-01-05T10:00:31Z","msg":"peer became active","peer-id":"91bc3c398fb3c146"}
    member: 91bc3c398fb3c146
    resolved: true
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"invalid authentication was requested","user":"app","error":"auth: authentication failed, invalid user ID or password"}'
