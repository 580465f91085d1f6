title:
  - {text: "A client uses the v2 API, which etcd at {endpoint} does not serve", when: v2}
  - {text: "A client uses the v2 API, which this etcd does not serve", when: v2}
  - {text: "etcd does not serve the HTTP path that a client asks for", when: gateway}
  - {text: "A client's etcd endpoint is not a valid address: {address}", when: malformed}
  - {text: A client has no etcd endpoint to connect to, when: empty}
  # The endpoint is the latest one, so it is paired with an error only where there is one kind of error.
  - {text: "A client could not connect to etcd at {endpoint}", when: resolved and (refused or no-route or timed-out or failed)}
  - {text: "A client has no route to etcd at {endpoint}", when: no-route and not refused and not timed-out}
  - {text: "A client cannot connect to etcd at {endpoint}: connection refused", when: refused and not no-route and not timed-out}
  - {text: "A client cannot connect to etcd at {endpoint}: no answer", when: timed-out and not no-route and not refused}
  - {text: "A client's connection to etcd at {endpoint} is closed at once", when: hung-up and not (refused or no-route or timed-out)}
  - {text: "A client reaches something other than etcd at {endpoint}", when: not-grpc and not (refused or no-route or timed-out)}
  - {text: "A client cannot connect to etcd at {endpoint}", when: &cannot-connect refused or no-route or timed-out or hung-up or not-grpc or failed}
  - {text: A client cannot connect to etcd, when: *cannot-connect}
  - {text: "RKE2 waits for its etcd container, which is not running", when: no-container}
  - {text: "k3s or RKE2 keeps waiting for its etcd", when: waiting}
  - A client lost its connection to etcd
listed_as: A client cannot connect to etcd
severity:
  # k3s and RKE2 poll their etcd from the moment that they start it, and log each refusal as information.
  error: >-
    not (waiting and resolved and span < 5m) and (
    v2 or gateway or malformed or empty or no-route or timed-out or hung-up or not-grpc or failed
    or (refused and (level != "info" or not level or clients-only or count >= 3)))
  warning: >-
    (dropped >= 3 and 3 times within 5m) or cut >= 2 or ((no-container >= 3 or waiting >= 3) and not resolved)
    or ((dropped or cut) and clients-only and excerpt and level != "info")
  info: refused or dropped or cut or no-container or (waiting and not resolved)
symptom: true
subject: cluster
match:
  - text: ["{endpoint}/v2: {_}404 page not found", "/v2/{_}404", The endpoint is probably not valid etcd cluster endpoint]
    from: [client, supervisor, text]
    with: [etcd, Etcd, ":2379"]
    as: v2
  - {text: "Error: {_}unexpected status code 404", from: [client, text], as: v2}
  - text: [404 page not found, "response code: 404"]
    with: [/v3, etcd]
    from: [client]
    as: gateway
  - text: ["address {address}: too many colons", "address {address}: missing port"]
    from: [client]
    as: malformed
  - text:
      - "etcdclient: no available endpoints"
      - "client: no endpoints available"
      - no etcd endpoints specified
      - --etcd-servers must be specified
      - could not retrieve the list of etcd endpoints
      - no etcd endpoint annotations were found
    as: empty
  - text: [connection refused, Connection refused, ECONNREFUSED, actively refused it]
    # The first that fits gives the endpoint. The last fits any line that has a colon.
    with: &endpoint
      - "dial tcp {endpoint}: "
      - 'Addr: "{endpoint}"'
      - '"Addr": "{endpoint}"'
      - "failed to connect to {{{endpoint} "
      - "Request to server {endpoint} failed"
      - "machines from {endpoint}/v"
      - "ipv4:{endpoint}: "
      - "the service on {endpoint}. "
      - "etcd endpoint '{endpoint}/version'"
      - "#initially=[{endpoint}]"
      - "etcd-endpoints://{_}/{endpoint}"
      - ":"
    without: &other-failures
      - operation was canceled
      - context canceled
      - use of closed network connection
      - "tls: "
      - "x509: "
      - "lookup "
      - Name or service
      - ":2380"
      - ":6443"
      - containerd.sock
    # etcd's own HTTP gateway dials the client port, and fails while that opens or closes.
    when: &not-its-gateway not (message contains "addrConn." and (phase == "stopping" or phase == "starting"))
    from: [client]
    stale: 2s
    as: refused
  - text: [no route to host, No route to host, network is unreachable, Network is unreachable, host is down]
    with: *endpoint
    without: *other-failures
    from: [client]
    as: no-route
  - text: ["dial tcp {_}i/o timeout", "connect: connection timed out", Connection timed out, ConnectTimeoutError, "handshake failed: context deadline exceeded"]
    with: *endpoint
    without: *other-failures
    when: *not-its-gateway
    from: [client]
    as: timed-out
  - text: [unexpected HTTP status code received from server, "http2: frame too large", upstream connect error, no healthy upstream, "RST_STREAM with error code: PROTOCOL_ERROR"]
    with: *endpoint
    from: [client]
    as: not-grpc
  - text:
      - "handshake failed: EOF"
      - "handshake failed: read tcp {_}connection reset by peer"
      - error reading server preface
      - "connection error: connection closed"
      - connection closed before server preface
      - Remote end closed connection without response
    with: *endpoint
    without: *other-failures
    when: *not-its-gateway
    from: [client]
    as: hung-up
  - text: [addrConn.createTransport failed to connect, addrConn.resetTransport failed to create client transport]
    with: *endpoint
    without: [operation was canceled, context canceled, use of closed network connection, "tls: ", "x509: ", "lookup ", containerd.sock]
    when: not (phase == "stopping" or phase == "starting")
    from: [etcd, client]
    as: failed
  - text:
      - "dial tcp {endpoint}: "
      - Error while dialing
      - failed to connect to all addresses
      - Failed to establish a new connection
      - Max retries exceeded with url
      - "failed to dial endpoint {endpoint}"
      - while waiting for connections to become ready
      - while waiting for new LB policy update
      - all SubConns are in TransientFailure
      - last connection error
      - latest connection error
    with: *endpoint
    without: *other-failures
    when: *not-its-gateway
    from: [client]
    as: failed
  # etcdctl's summary adds nothing once it has said that the handshake failed.
  - text: ["is unhealthy: failed to commit proposal", Failed to get the status of endpoint]
    after: {text: ["x509: ", "tls: "], from: [client]}
  - text:
      - "{endpoint} is unhealthy: failed to"
      - "Failed to get the status of endpoint {endpoint} ("
      - etcd cluster is unavailable or misconfigured
      - no healthy etcd endpoint available
      - all etcd nodes are unavailable
      - etcd connection failed
      - EtcdConnectionFailed
      - etcd connection timeout
      - not able to connect to any etcd endpoints
      - "update endpoint: {endpoint} to unhealthy"
      - "etcd endpoint '{endpoint}/version' error"
      - "INFO: waiting on etcd"
      - error syncing endpoints with etc
      - "grpc: timed out when dialing"
      - "failed to check the health of member {_} on {endpoint}: "
      - "member {_} is unreachable: "
      - annot sync with the cluster using
    without: ["etcdserver: ", "membership: ", has no leader, "tls: ", "x509: ", malformed HTTP response, "lookup "]
    as: failed
  # These do not name etcd, but only Patroni and the Kubernetes API server write them, and only about etcd.
  - text:
      - "Failed to get list of machines from {endpoint}/v"
      - "Request to server {endpoint} failed: Max"
      - No more machines in the cluster
      - Etcd is not responding properly
      - "error creating storage factory: context deadline exceeded"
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
      - ailed to connect to the etcd
      - nable to connect to etcd
      - ould not connect to etcd
      - annot connect to etcd
      - rror connecting to etcd
      - can't connect to the etcd
      - connect to etcd failed
      - could not initialize etcdv3 client
      - "Unable to create storage backend: {_}:2379"
      - timed out while waiting for etcd session
      - could not establish a connection to any etcd node
      - could not establish a connection to the etcd
      - Failed to get member list from etcd cluster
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
  # Every start of RKE2 says this a few times.
  - {text: [Container for etcd not found, Pod for etcd not synced], as: no-container}
  - {text: Waiting for etcd server to become available, as: waiting}
  - {text: server closed the stream without sending trailers, from: [client], as: cut}
  # Every restart of a member does this to its clients once.
  - text: [transport is closing, error reading from server, keepalive ping failed, connection reset by peer, "etcdserver: server stopped"]
    from: [client]
    fallback: true
    as: dropped
  - measure: standing
    when: (condition == "silent" or condition == "refused") and not (is-member and others-answer)
    as: failed
until:
  - text: [ready to serve client requests, serving client traffic]
  - text:
      - etcd data store connection OK
      - Connection to etcd is ready
      - ETCD server is now running
      - "service[etcd](Running): Health check successful"
      - Initial etcd session established
      - Session connect to etcd success
  # Patroni has read and written its keys.
  - {text: "no action. ", from: [client, supervisor, text, other]}
quiet: 2m
causes: [request-timeouts, health-check-failed, client-gave-up]
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
why:
  - text: >-
      etcd is running, but answers 404 to the old v2 API. That API is off by default since 3.4, and was removed in 3.6.
    when: v2
  - text: >-
      etcd is running, but answers 404. Its HTTP gateway is off, or the client uses an old path such as /v3alpha or
      /v3beta. With a configuration file, the gateway is off unless the file turns it on.
    when: gateway
  - text: >-
      The client cannot read its own endpoint setting, so it did not try to connect. This says nothing about etcd's
      health.
    when: malformed
  - text: >-
      The client's list of endpoints is empty, so it did not try to connect. This says nothing about etcd's health.
      Clients older than 3.4 also log this when no endpoint answers.
    when: empty
  - text: >-
      The packets do not reach etcd. A firewall rejects them, the machine is off, or the address is old. firewalld gives
      this error for a closed port, even when ping works.
    when: no-route
  - text: >-
      The machine answers, but nothing listens on that port. etcd is stopped, is still starting, or listens on another
      address.
    when: refused
  - text: >-
      The client gets no answer at all. A firewall drops the packets, the machine is off, or the address is wrong. A
      member that starts without a quorum also does not answer.
    when: timed-out
  - text: >-
      The port is open, but the other side closes the connection at once. Usually one side uses TLS and the other does
      not. A proxy with no healthy etcd behind it does the same.
    when: hung-up
  - text: >-
      A web server or a proxy answers instead of etcd, or the port is not etcd's client port. etcd's clients need gRPC
      over HTTP/2.
    when: not-grpc
  - text: RKE2 runs etcd as a static pod. The kubelet has not started that pod, or the pod stops at once.
    when: no-container and not failed
  - text: The server has started its etcd, which is not ready. It usually waits for a quorum, or exits at once.
    when: waiting and not failed
  - text: >-
      Requests are interrupted before they get a reply. etcd restarted, or a proxy between the client and etcd closes
      the connection.
    when: (cut or dropped) and not failed
  - >-
    A client got no answer from etcd, and does not say why. etcd may be stopped, or may have no quorum. The address or
    the TLS settings may also be wrong.
details:
  - text: >-
      The endpoint is on the client's own machine or container. If etcd runs somewhere else, the client's setting is
      wrong.
    when: refused and (endpoint contains "127.0.0.1" or endpoint contains "localhost" or endpoint contains "[::1]")
  - text: RKE2 finds no running etcd container on this server.
    when: no-container and (refused or failed)
unknown:
  - text: A client's log does not show the cause. Read the log of the member at that endpoint.
    when: not (v2 or gateway or malformed or empty)
fix:
  - do: >-
      Make the client use the v3 API. In patroni.yml, rename the section "etcd" to "etcd3". For etcdctl, set ETCDCTL_API=3.
      Keys that were written through v2 are not visible through v3.
    when: v2
  - do: If the client has no v3 support, start etcd 3.4 or 3.5 with --enable-v2=true until you can replace the client.
    when: v2
  - do: 'Set "enable-grpc-gateway: true" in etcd''s configuration file, or update the client so that it uses the path /v3.'
    when: gateway
  - do: Write each endpoint as https://host:2379, or with http. Put an IPv6 address in square brackets, and commas between endpoints.
    when: malformed
  - do: >-
      Give the client the client URLs of the members. If a script or a chart builds that list, find out why the list is
      empty.
    when: empty
  - do: Try the port from the client's machine. Any reply, even a TLS error, shows that the network path is open.
    run: curl -v --max-time 5 {endpoint}
    kind: check
    when: no-route or timed-out
    except: [no-shell]
  - do: >-
      Check that the machine is up and has this address. Then open TCP ports 2379 and 2380 in its firewall, its security
      group and any NetworkPolicy.
    when: no-route or timed-out
  - do: Find out why the kubelet does not run the etcd pod. A failed image pull is a common cause.
    run: grep -i etcd /var/lib/rancher/rke2/agent/logs/kubelet.log | tail -n 20
    kind: check
    when: no-container
    except: [no-shell]
  - {procedure: get-missing-log, when: not (v2 or gateway or malformed or empty or no-route)}
  - do: On the member's machine, check whether etcd listens, and on which addresses.
    run: ss -ltnp
    kind: check
    when: refused or failed
    except: [no-shell]
  - {procedure: start-member, branch: "etcd does not run there, and its log ends with no error", when: refused or failed}
  - do: >-
      If etcd is not running or not ready, fix the error in its log. If etcd is ready, make the client's endpoint match
      --listen-client-urls.
    when: refused or failed
  - do: >-
      Compare the client's endpoint with --listen-client-urls. Both must use https, or both http. For https, give the
      client the CA, a certificate and a key.
    when: hung-up or failed
  - do: Connect the client directly to a member's client port. If that works, fix the proxy or load balancer.
    when: hung-up or not-grpc or cut
  - do: If etcd is healthy and the client does not recover, restart the client.
    when: cut or dropped
  - procedure: verify
examples:
  - fires: "ERROR: Failed to get list of machines from http://10.0.0.1:2379/v2: EtcdException('Bad response : 404 page not found')"
    severity: error
  - fires: |
      GET http://10.0.0.1:2379/v2/keys/app returned 404
      Couldn't fetch network config: client: response is invalid json. The endpoint is probably not valid etcd cluster endpoint.
      Error:  unexpected status code 404
  - fires: "ERROR: Failed to get list of machines from http://10.0.0.1:2379/v3beta: <Unknown error: '404 page not found', code: 2> (etcd)"
  - fires: "failed to fetch data from etcd: failed to watch data, response code: 404"
  - fires: |
      Error: etcdclient: no available endpoints
      Error: client: no endpoints available
      Error: --etcd-servers must be specified
      could not retrieve the list of etcd endpoints: etcd Pods exist, but no etcd endpoint annotations were found
  - fires: |
      W0105 10:00:00.000000       1 logging.go:59] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.1:2379"}. Err: connection error: desc = "transport: Error while dialing: dial tcp 10.0.0.1:2379: connect: connection refused"
      ERROR: Request to server http://10.0.0.1:2379 failed: NewConnectionError('Failed to establish a new connection: [Errno 111] Connection refused')
      request etcd endpoint 'http://10.0.0.1:2379/version' error, connection refused
      Error: 14 UNAVAILABLE: connect ECONNREFUSED 10.0.0.1:2379
      failed to connect to all addresses; last error: UNKNOWN: ipv4:10.0.0.1:2379: the target machine actively refused it
    severity: error
  - fires: |
      put: dial tcp 10.0.0.1:2379: connect: no route to host
      put: dial tcp 10.0.0.1:2379: connect: network is unreachable
      put: dial tcp 10.0.0.1:2379: connect: host is down
      ERROR: Failed to get list of machines from http://10.0.0.1:2379/v3: [Errno 113] No route to host
      ERROR: Failed to get list of machines from http://10.0.0.1:2379/v3: [Errno 101] Network is unreachable
  - fires: |
      put: dial tcp 10.0.0.1:2379: i/o timeout
      put: dial tcp 10.0.0.1:2379: connect: connection timed out
      ERROR: Request to server http://10.0.0.1:2379 failed: ConnectTimeoutError()
      grpc: addrConn.createTransport failed to connect to { "Addr": "10.0.0.1:2379" }. Err: authentication handshake failed: context deadline exceeded
  - fires: |
      put to etcd: unexpected HTTP status code received from server: 503: no healthy upstream
      put to etcd: upstream connect error or disconnect/reset before headers
      put to etcd: error reading server preface: http2: frame too large
  - fires: |
      grpc: addrConn.createTransport failed to connect to {10.0.0.1:2379 0}. Err: authentication handshake failed: EOF
      put to etcd: authentication handshake failed: read tcp 10.0.0.9:41822->10.0.0.1:2379: read: connection reset by peer
      put to etcd: error reading server preface: EOF
      put to etcd-endpoints://0xc000100000/#initially=[10.0.0.1:2379] error reading server preface: EOF
      put to etcd: Remote end closed connection without response
      put to etcd: last connection error: connection closed before server preface received
  - fires: |
      grpc: addrConn.resetTransport failed to create client transport: connection error; Reconnecting to {10.0.0.1:2379 <nil>}
      put to etcd: all SubConns are in TransientFailure, latest connection error: <nil>
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","target":"etcd-endpoints://0xc000100000/10.0.0.1:2379","error":"rpc error: code = DeadlineExceeded desc = latest balancer error: last connection error: connection closed"}'
    severity: error
  - fires: |
      https://10.0.0.1:2379 is unhealthy: failed to commit proposal: context deadline exceeded
      Failed to get the status of endpoint https://10.0.0.1:2379 (context deadline exceeded)
      Error: client: etcd cluster is unavailable or misconfigured
      Error: grpc: timed out when dialing
      Error: cannot sync with the cluster using endpoints http://10.0.0.1:2379
      failed to check the health of member 7d3a91c0b2e4f865 on http://10.0.0.1:2379: EOF
      member 7d3a91c0b2e4f865 is unreachable: no available published client urls
    severity: error
  - fires: |
      2026/01/05 10:00:00 [error] 7#7: *2 [lua] config_etcd.lua:70: no healthy etcd endpoint available, next retry after 4s
      all etcd nodes are unavailable
      etcd3.exceptions.ConnectionFailedError: etcd connection failed
      etcd.EtcdConnectionFailed: No more machines in the cluster
      error syncing endpoints with etcd: context deadline exceeded
    severity: error
  - fires: |
      2026-01-05 10:00:00,120 ERROR: Failed to get list of machines from http://10.0.0.1:2379/v3: MaxRetryError()
      2026-01-05 10:00:00,130 ERROR: Request to server http://10.0.0.1:2379 failed: MaxRetryError()
      2026-01-05 10:00:01,120 ERROR: No more machines in the cluster
      2026-01-05 10:00:01,130 ERROR: Etcd is not responding properly
      2026-01-05 10:00:20,000 INFO: no action. I am (db1), the leader with the lock
    resolved: true
  - fires: "F0105 10:00:20.000000       1 instance.go:232] Error creating leases: error creating storage factory: context deadline exceeded"
    severity: error
  - fires: |
      io.etcd.jetcd.Client: io.grpc.StatusRuntimeException: UNAVAILABLE: io exception
      EtcdStore: failed to connect to all addresses
  - fires: |
      etcd cluster is not healthy: failed to dial endpoint https://10.0.0.1:2379 with maintenance client: context deadline exceeded
      level=fatal msg="Unable to connect to etcd" error="context deadline exceeded"
      Failed to connect to etcd, and could not connect to etcd again
      can't connect to the etcd cluster
      connect to etcd failed
      could not initialize etcdv3 client
      Unable to create storage backend: config (&{ /registry [https://10.0.0.1:2379]}), err (context deadline exceeded)
      timed out while waiting for etcd session
      could not establish a connection to any etcd node
      could not establish a connection to the etcd leader
      Failed to get member list from etcd cluster. Will assume this member is already added
    severity: error
  - fires: |
      2026-01-05 10:00:00.000000 W | proxy/tcpproxy: deactivated endpoint [10.0.0.1:2379] due to EOF for 1m0s
      2026-01-05 10:01:00.000000 W | proxy/tcpproxy: failed to activate endpoint [10.0.0.1:2379] due to EOF
      2026-01-05 10:01:01.000000 W | proxy/grpcproxy: session expired; possible network partition or server restart
      2026-01-05 10:01:01.000000 W | proxy/grpcproxy: creating a new session to rejoin
      2026-01-05 10:01:02.000000 W | proxy/grpcproxy: failed to establish endpoint watch
      2026-01-05 10:01:03.000000 W | etcdmain: ordering recovery failed
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Container for etcd not found (no matching container found), retrying"
      time="2026-01-05T10:00:20Z" level=info msg="Pod for etcd not synced (pod sandbox not found), retrying"
      time="2026-01-05T10:00:40Z" level=info msg="Pod for etcd not synced (pod sandbox not found), retrying"
    severity: warning
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Pod for etcd not synced (pod sandbox not found), retrying"
      time="2026-01-05T10:00:20Z" level=info msg="Connection to etcd is ready"
    severity: info
    resolved: true
  - fires: |
      get from etcd: rpc error: code = Internal desc = server closed the stream without sending trailers
      put to etcd: rpc error: code = Internal desc = server closed the stream without sending trailers
    severity: warning
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Unavailable desc = error reading from server: EOF"}'
    severity: warning
  - fires: |
      2026-01-05 10:00:00.000000 I | embed: name = n1
      {"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"transport is closing"}
    severity: info
  - fires: |
      put to etcd: transport is closing
      put to etcd: keepalive ping failed to receive ACK within timeout
      put to etcd: read: connection reset by peer
      Initial etcd session established
      Session connect to etcd success
    resolved: true
  - fires: |
      [talos] service[etcd](Running): Health check failed: dial tcp 127.0.0.1:2379: connect: connection refused
      [talos] service[etcd](Running): Health check successful
    resolved: true
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Failed to test data store connection: dial tcp 127.0.0.1:2379: connect: connection refused"
      2026-01-05 10:00:08.000000 I | embed: ready to serve client requests
      time="2026-01-05T10:00:09Z" level=info msg="etcd data store connection OK"
    resolved: true
  - fires: |
      put: dial tcp: address htps://10.0.0.1:2379: too many colons in address
      put to etcd: dial tcp: address kv.example: missing port in address
  - fires: |
      {"level":"info","ts":"2026-01-05T10:00:08.2Z","caller":"embed/serve.go:250","msg":"serving client traffic securely","address":"127.0.0.1:2379"}
      time="2026-01-05T10:00:08Z" level=info msg="Failed to test data store connection: dial tcp 127.0.0.1:2379: connect: connection refused"
    resolved: true
  - silent: |
      put: dial tcp 10.0.0.1:2379: operation was canceled
      put: dial tcp 10.0.0.1:2379: context canceled
      put to etcd: error reading server preface: use of closed network connection
      put to etcd: last connection error: remote error: tls: bad certificate
      put to etcd: last connection error: x509: certificate signed by unknown authority
      put to etcd: Error while dialing: dial tcp: lookup kv.example: no such host
      put to etcd: Failed to establish a new connection: [Errno -2] Name or service not known
      probe from etcd: dial tcp 10.0.0.3:2380: connect: connection refused
      status of etcd server pod: dial tcp 10.0.0.1:6443: connect: connection refused
      status of etcd server container: Error while dialing unix /run/containerd/containerd.sock
  - silent: |
      10.0.0.1:2379 is unhealthy: failed to commit proposal: etcdserver: no leader
      error syncing endpoints with etcd: membership: ID removed
      etcd cluster is unavailable or misconfigured; member has no leader
      etcd cluster is unavailable or misconfigured; malformed HTTP response
      unable to connect to etcd: open /etc/etcd/ca.pem: no such file or directory
  - silent: |
      2026-01-05 10:00:00.000000 N | pkg/osutil: received terminated signal, shutting down...
      WARNING: 2026/01/05 10:00:00 grpc: addrConn.createTransport failed to connect to {127.0.0.1:2379 0}. Err :connection error: desc = "transport: Error while dialing dial tcp 127.0.0.1:2379: connect: connection refused". Reconnecting...
  - silent: "2026-01-05 10:00:00.000000 W | rafthttp: health check for peer 91bc3c398fb3c146 could not connect: dial tcp 10.0.0.3:2380: connect: connection refused"
  - silent: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = authentication handshake failed: tls: failed to verify certificate: x509: certificate signed by unknown authority"}
      https://10.0.0.1:2379 is unhealthy: failed to commit proposal: context deadline exceeded
      Failed to get the status of endpoint https://10.0.0.1:2379 (context deadline exceeded)
  - fires: |
      WARN[0031] [etcd] host [10.0.0.2] failed to check etcd health: Unable to access the service on 10.0.0.2:2379. ssh: rejected: connect failed (Connection timed out)
    severity: error
  - fires: |
      etcdclient: failed to connect to the etcd server: context deadline exceeded
  - fires: |
      Failed to create datastore client error=no etcd endpoints specified
      etcd3.exceptions.ConnectionTimeoutError: etcd connection timeout
      Err: not able to connect to any etcd endpoints
      2026/01/05 10:00:00 [warn] 7#7: update endpoint: http://10.0.0.1:2379 to unhealthy
      Request etcd endpoint 'http://10.0.0.1:2379/version' error, timeout
      2026-01-05 10:00:01,000 INFO: waiting on etcd
      Cannot connect to etcd.
      Error connecting to etcd.
      HTTPConnectionPool(host='10.0.0.1', port=2379): Max retries exceeded with url: /v3/kv/range
    severity: error
  - fires: "failed to remove member 7: etcdserver: server stopped"
    severity: warning
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Waiting for etcd server to become available"
      time="2026-01-05T10:00:30Z" level=info msg="Waiting for etcd server to become available"
      time="2026-01-05T10:01:00Z" level=info msg="Waiting for etcd server to become available"
    severity: warning
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Container for etcd not found (no matching container found), retrying"
      time="2026-01-05T10:00:20Z" level=info msg="ETCD server is now running"
    resolved: true
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Failed to test etcd connection: dial tcp 127.0.0.1:2379: connect: connection refused"
      {"level":"info","ts":"2026-01-05T10:00:00.1Z","caller":"embed/etcd.go:140","msg":"configuring peer listeners"}
    severity: info
  - fires: |
      etcd cluster is not healthy: failed to dial endpoint https://10.0.0.3:2379
      get from etcd: context deadline exceeded while waiting for connections to become ready
      get from etcd: received context error while waiting for new LB policy update
    severity: error
  - fires: |
      time="2026-01-05T10:00:00Z" level=info msg="Waiting for etcd server to become available"
      {"level":"warn","ts":"2026-01-05T10:00:05Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"dial tcp 127.0.0.1:2379: connect: connection refused"}
      time="2026-01-05T10:02:00Z" level=info msg="etcd data store connection OK"
    severity: info
  - fires: "get from etcd: stream terminated by RST_STREAM with error code: PROTOCOL_ERROR"
