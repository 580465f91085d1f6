title:
  - {text: etcd disconnects a client that sends keep-alive pings too often, when: named}
  - A gRPC server, which may be etcd, disconnects a client for pinging too often
severity:
  warning: named
  info: otherwise
subject: cluster
match:
  - text:
      - too_many_pings
      - too many pings from the client
      - ENHANCE_YOUR_CALM
      - ErrCodeEnhanceYourCalm
    as: named
  # gRPC's own line does not say which server it was.
  - {text: Client received GoAway with, with: [too_many_pings, EnhanceYourCalm], from: [other]}
quiet: 10m
causes: [endpoint-unreachable]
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
  - fires: "I0105 10:00:00.000000       1 http2_client.go:900] Client received GoAway with http2.ErrCodeEnhanceYourCalm."
    severity: info
  - fires: |
      watch on 10.0.0.1:2379: Client received GoAway with http2.ErrCodeEnhanceYourCalm
      I0105 10:00:00.000000       1 http2_client.go:900] Client received GoAway with debug data "too_many_pings".
  - silent: 'watch on 10.0.0.1:2379 ended: received prior goaway: code: NO_ERROR, debug data: "graceful_stop"'
