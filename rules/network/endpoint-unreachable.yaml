title:
  - {text: A client lost its connection to etcd, when: not failed}
  - "A client cannot connect to etcd at {endpoint}"
  - A client cannot connect to etcd
severity:
  error: failed
  warning: dropped >= 3 and 3 times within 5m
  info: dropped
symptom: true
subject: cluster
match:
  # etcd's own HTTP gateway dials the client port, and fails while that opens or closes.
  - text:
      - "addrConn.{_}dial tcp {endpoint}: "
      - addrConn.createTransport failed to connect
      - addrConn.resetTransport failed to create client transport
    without: [operation was canceled, context canceled, "tls: ", "x509: ", "lookup ", containerd.sock]
    when: not (phase == "stopping" or phase == "starting")
    from: [etcd, client]
    as: failed
  - text:
      - "dial tcp {endpoint}: "
      - Error while dialing
      - error reading server preface
      - connection refused
      - Connection refused
      - ECONNREFUSED
      - actively refused it
      - No route to host
      - failed to connect to all addresses
      - Failed to establish a new connection
      - all SubConns are in TransientFailure
      - last connection error
      - latest connection error
    without:
      [addrConn., operation was canceled, context canceled, "tls: ", "lookup ", Name or service, ":2380", ":6443"]
    from: [client]
    as: failed
  # etcdctl's summary adds nothing once it has said that the handshake failed.
  - text: ["is unhealthy: failed to commit proposal", Failed to get the status of endpoint]
    after: {text: ["x509: ", "tls: "], from: [client]}
  - text:
      - "{endpoint} is unhealthy: failed to"
      - "Failed to get the status of endpoint {endpoint} ("
      - etcd cluster is unavailable or misconfigured
      - "etcdclient: no available endpoints"
      - no healthy etcd endpoint available
      - all etcd nodes are unavailable
      - etcd connection failed
      - EtcdConnectionFailed
      - error syncing endpoints with etc
      - "grpc: timed out when dialing"
      - "failed to check the health of member {_} on {endpoint}: "
      - The endpoint is probably not valid etcd cluster endpoint
      - "member {_} is unreachable: "
    without: ["etcdserver: ", "membership: ", has no leader, "tls: ", "x509: ", malformed HTTP response, "lookup "]
    as: failed
  - text: [Failed to get list of machines from, No more machines in the cluster, Etcd is not responding properly]
    from: [client, supervisor, text, other]
    fallback: true
    as: failed
  - text: ["UNAVAILABLE: io exception", failed to connect to all addresses]
    with: [etcd, Etcd]
    fallback: true
    as: failed
  # What programs say when they cannot set up their client.
  - text:
      - "failed to dial endpoint {endpoint} with maintenance client"
      - ailed to connect to etcd
      - nable to connect to etcd
      - ould not connect to etcd
      - can't connect to the etcd
      - connect to etcd failed
      - could not initialize etcdv3 client
      - "Unable to create storage backend: {_}:2379"
      - timed out while waiting for etcd session
      - could not establish a connection to any etcd node
      - could not establish a connection to the etcd
    without: ["etcdserver: ", "tls: ", "x509: ", "lookup ", "open /"]
    as: failed
  # The gateway and the gRPC proxy are clients too.
  - text:
      - deactivated endpoint
      - failed to activate endpoint
      - session expired; possible network partition or server restart
      - creating a new session to rejoin
      - failed to establish endpoint watch
      - ordering recovery failed
    from: [etcd]
    as: failed
  # Every restart of a member does this to its clients once.
  - text: [transport is closing, error reading from server, keepalive ping failed, connection reset by peer]
    from: [client]
    fallback: true
    as: dropped
until:
  - {text: ready to serve client requests, subject: cluster}
  - text: [etcd data store connection OK, "service[etcd](Running): Health check successful"]
    subject: cluster
quiet: 2m
causes: [request-timeouts, health-check-failed]
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
why: >-
  A client got no answer from an etcd endpoint. "Connection refused" means that nothing listens there: etcd is down or
  listens on another address. A timeout means a firewall, a dead machine, or a member that is waiting for quorum.
unknown: A client's log cannot show why. The log of the member at that endpoint can.
fix:
  - procedure: read-log
  - do: On the member's machine, see whether etcd listens, and on which addresses.
    run: ss -ltnp
    kind: check
    except: [talos]
  - do: >-
      If etcd is not running or not ready, mend what its log shows. If it is, make the client's endpoint match
      --listen-client-urls, scheme included, and open that port in the firewall.
  - procedure: verify
examples:
  - fires: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: Error while dialing: dial tcp 10.0.0.1:2379: connect: connection refused"'
  - fires: "https://10.0.0.1:2379 is unhealthy: failed to commit proposal: context deadline exceeded"
  - fires: "Error: client: etcd cluster is unavailable or misconfigured"
  - fires: "2026-01-05 10:00:00,120 ERROR: Failed to get list of machines from http://10.0.0.1:2379/v3: MaxRetryError()"
  - fires: "2026/01/05 10:00:00 [error] 7#7: *2 [lua] config_etcd.lua:70: no healthy etcd endpoint available, next retry after 4s"
    severity: error
  - fires: "etcd cluster is not healthy: failed to dial endpoint https://10.0.0.1:2379 with maintenance client: context deadline exceeded"
    severity: error
  - fires: 'level=fatal msg="Unable to connect to etcd" error="context deadline exceeded"'
    severity: error
  - fires: "Error: grpc: timed out when dialing"
    severity: error
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = latest balancer error: last connection error: connection closed"}'
    severity: error
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Unavailable desc = error reading from server: EOF"}'
    severity: info
  - fires: |
      [talos] service[etcd](Running): Health check failed: dial tcp 127.0.0.1:2379: connect: connection refused
      [talos] service[etcd](Running): Health check successful
    resolved: true
  - fires: "member 7d3a91c0b2e4f865 is unreachable: no available published client urls"
    severity: error
  - silent: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: Error while dialing: dial tcp 10.0.0.1:2379: operation was canceled"'
  - silent: |
      2026-01-05 10:00:00.000000 N | pkg/osutil: received terminated signal, shutting down...
      WARNING: 2026/01/05 10:00:00 grpc: addrConn.createTransport failed to connect to {127.0.0.1:2379 0}. Err :connection error: desc = "transport: Error while dialing dial tcp 127.0.0.1:2379: connect: connection refused". Reconnecting...
  - silent: "2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: dial tcp 10.0.0.3:2380: connect: connection refused"
  - silent: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = authentication handshake failed: x509: certificate signed by unknown authority"}
      https://10.0.0.1:2379 is unhealthy: failed to commit proposal: context deadline exceeded
