title:
  - "A client cannot connect to etcd at {endpoint}"
  - A client cannot connect to etcd
severity: error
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
    without:
      [addrConn., operation was canceled, context canceled, "tls: ", "lookup ", Name or service, ":2380", ":6443"]
    from: [client]
  - text:
      - "{endpoint} is unhealthy: failed to"
      - "Failed to get the status of endpoint {endpoint} ("
      - etcd cluster is unavailable or misconfigured
      - "etcdclient: no available endpoints"
      - has no healthy etcd endpoint available
      - all etcd nodes are unavailable
      - etcd connection failed
      - EtcdConnectionFailed
      - error syncing endpoints with etc
    without: ["etcdserver: ", "tls: ", "x509: ", "lookup "]
  - text: [Failed to get list of machines from, No more machines in the cluster, Etcd is not responding properly]
    from: [client, supervisor, text, other]
    fallback: true
  - text: [timed out when dialing, "UNAVAILABLE: io exception", failed to connect to all addresses, failed to dial endpoint]
    with: [etcd, Etcd]
    fallback: true
  # The gateway and the gRPC proxy are clients too.
  - text:
      - deactivated endpoint
      - failed to activate endpoint
      - session expired; possible network partition or server restart
      - creating a new session to rejoin
      - failed to establish endpoint watch
      - ordering recovery failed
    from: [etcd]
until:
  - {text: ready to serve client requests, subject: cluster}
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
  - silent: 'W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: Error while dialing: dial tcp 10.0.0.1:2379: operation was canceled"'
  - silent: |
      2026-01-05 10:00:00.000000 N | pkg/osutil: received terminated signal, shutting down...
      WARNING: 2026/01/05 10:00:00 grpc: addrConn.createTransport failed to connect to {127.0.0.1:2379 0}. Err :connection error: desc = "transport: Error while dialing dial tcp 127.0.0.1:2379: connect: connection refused". Reconnecting...
  - silent: "2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: dial tcp 10.0.0.3:2380: connect: connection refused"
