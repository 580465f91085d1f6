title:
  - "{member} cannot start: its machine does not have the address {address}"
  - "{member} cannot start: its machine does not have its listen address"
severity: critical
match:
  - text:
      - "listen tcp {address}: bind: cannot assign requested address"
      - "listen tcp {address}: bind: can't assign requested address"
      - "listen tcp {address}: bind: The requested address is not valid"
      - "bind: cannot assign"
    from: etcd
  - text:
      - "listen tcp {address}: bind: cannot assign requested address"
      - "bind: cannot assign requested address"
      - "bind: can't assign requested address"
      - "bind: The requested address is not valid"
    with: [":2379", ":2380", ":2381", etcdmain, discovery failed]
    from: [client, supervisor, text, other]
stops: member
stage: listeners
why: >-
  No network interface has the IP address in the listen URL of {member}. The machine's address changed, or the network
  was not up yet. Or the address is only forwarded to this machine, such as a public address or that of a container's
  host.
fix:
  - do: List the addresses of the machine of {member}.
    run: ip -brief address
    kind: check
    except: [no-shell]
  - do: List this node's addresses.
    run: talosctl -n {address} get addresses
    kind: check
    platform: [talos]
  - do: >-
      Give the machine its old address again. Or put one of its current addresses in --listen-peer-urls and
      --listen-client-urls. Use a forwarded address only in the advertise flags.
    branch: &same its peers can go on using the address that they know
  - {procedure: edit-config, branch: *same}
  - {procedure: restart-member, branch: *same}
  - {procedure: change-address, branch: its address has changed for good}
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
examples:
  - fires: '{"level":"error","msg":"creating peer listener failed","error":"listen tcp 10.0.0.9:2380: bind: cannot assign requested address"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: listen tcp 10.0.0.9:2380: bind: can't assign requested address"
  - silent: '{"level":"warn","msg":"prober detected unhealthy status","remote-peer-id":"b2","error":"dial tcp [::1]:2380: connect: cannot assign requested address"}'
  - fires: '{"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"listen tcp 10.0.0.99:2380: bind: The requested address is not valid in its context."}'
  - fires: |
      time="2026-02-03T08:00:00Z" level=warning msg="container exited, log: etcdmain: listen tcp 10.0.0.99:12380: bind: cannot assign requested address"
      discovery failed: listen tcp 10.0.0.99:12380: bind: can't assign requested address
      listen tcp 10.0.0.99:2379: bind: cannot assign requested address
      listen tcp 10.0.0.99:2380: bind: The requested address is not valid in its context.
      listen tcp 10.0.0.99:2381: bind: cannot assign requested address
