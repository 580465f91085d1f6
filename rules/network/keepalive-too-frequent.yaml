title: etcd disconnects a client that sends keep-alive pings too often
severity: warning
subject: cluster
match:
  - text:
      - too_many_pings
      - too many pings from the client
      - ENHANCE_YOUR_CALM
      - ErrCodeEnhanceYourCalm
quiet: 10m
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
why: >-
  etcd closes a connection that pings more often than --grpc-keepalive-min-time allows, five seconds by default, or that
  keeps pinging with no call open. The client reconnects, but its watches and calls are interrupted each time.
fix:
  - do: Look up the client's keep-alive interval, and whether it pings idle connections.
    kind: check
  - do: Set the interval to ten seconds or more, and turn off pings without a stream (PermitWithoutStream in Go).
  - procedure: verify
examples:
  - fires: 'watch on 10.0.0.1:2379 ended: received prior goaway: code: ENHANCE_YOUR_CALM, debug data: "too_many_pings"'
  - fires: "ERROR: 2026/01/05 10:00:00 transport: Got too many pings from the client, closing the connection."
  - silent: 'watch on 10.0.0.1:2379 ended: received prior goaway: code: NO_ERROR, debug data: "graceful_stop"'
