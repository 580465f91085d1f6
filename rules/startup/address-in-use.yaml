title:
  - "{member} cannot start: another process listens on {address}"
  - "{member} cannot start: another process uses its port"
severity: critical
match:
  - text:
      - "listen tcp {address}: bind: address already in use"
      - "listen tcp {address}: bind: Only one usage of each socket address"
      - "bind: address already in use"
    from: etcd
  - text:
      - "listen tcp {address}: bind: address already in use"
      - "bind: address already in use"
      - "bind: Only one usage of each socket address"
      - port is already allocated
    with: [":2379", ":2380", ":2381", etcdmain, discovery failed]
    from: [client, supervisor, text, other]
  - text: [Port 2379 is in use, Port 2380 is in use]
    from: [client, supervisor, text, other]
stops: member
stage: listeners
why: >-
  Usually the other process is also etcd: a packaged service, an old container, or {member} itself, already running. The
  same error appears if the listen URLs have both 0.0.0.0 and a single address.
fix:
  - do: Find the process that uses the port.
    run: ss -ltnp
    kind: check
    except: [no-shell]
  - do: Find the process that uses the port.
    run: talosctl -n {address} netstat --listening --programs
    kind: check
    platform: [talos]
  - do: >-
      If that process is {member}, it is already running, and you need not start it. If it is another program that you
      do not need, stop that program. Otherwise give etcd another port.
  - procedure: start-member
  - procedure: verify
examples:
  - fires: '{"level":"fatal","msg":"discovery failed","error":"listen tcp 10.0.0.1:2380: bind: address already in use"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: listen tcp 127.0.0.1:2379: bind: Only one usage of each socket address (protocol/network address/port) is normally permitted."
  - fires: "[ERROR Port-2379]: Port 2379 is in use"
  - silent: 'Jan 05 10:00:00 n1 kubelet[90]: E0105 10:00:00.000000 90 server.go:1] "Failed to listen" err="listen tcp 0.0.0.0:10250: bind: address already in use"'
  - fires: |
      time="2026-02-03T08:00:00Z" level=warning msg="container exited, log: etcdmain: listen tcp 10.0.0.11:12380: bind: address already in use"
      discovery failed: listen tcp 10.0.0.11:12380: bind: address already in use
      listen tcp 127.0.0.1:2381: bind: address already in use
      listen tcp 127.0.0.1:2380: bind: Only one usage of each socket address (protocol/network address/port) is normally permitted.
  - fires: 'docker: Error response from daemon: driver failed programming external connectivity on endpoint n1: Bind for 0.0.0.0:2379 failed: port is already allocated.'
  - fires: '[ERROR Port-2380]: Port 2380 is in use'
