# What clients do, which says nothing about etcd's health.
- reason: Something opened a TLS port and hung up before the handshake, as TCP probes and load balancers do.
  match:
    - text: rejected connection
      when: error == "EOF"
    - text: rejected connection
      with: ['(error "EOF"', (EOF), connection reset by peer, broken pipe, use of closed network connection]
- reason: A client went away with a stream still open.
  match:
    - text: [from gRPC stream, to gRPC stream]
      with: &gone
        - context canceled
        - Canceled
        - CANCEL
        - client disconnected
        - transport is closing
        - the stream is done
        - connection reset by peer
        - broken pipe
        - body closed by handler
        - stream closed
        - EOF
    - text:
        - "transport: http2Server.HandleStreams failed"
        - "transport: loopyWriter"
        - "grpc: Server.processUnaryRPC failed to write"
        - "grpc: Server.Serve failed to create ServerTransport"
        - error writing event
        - failed to write key event
        - failed to encode
        - error encoding
      with: *gone
- reason: A client cancelled its own request.
  match:
    - text: [retrying of unary invoker failed, unexpected error during readonly txn]
      with: context canceled
- reason: A client asked for something that exists already, or does not exist, and was told so.
  match:
    - ignored grant role request to a user
    - is already granted role
    - attempted to grant a duplicate role
    - attempted to revoke a ungranted role
    - "'has-role' requested for non-existing user"
    - "tried to check user {_} doesn't exist"
    - lease already exists
    - "etcdserver: key not found"
    - "auth: user already exists"
    - name already exists
    - "auth: role already exists"
    - "auth: user not found"
    - "auth: role not found"
    - is not granted to the
- reason: A client offered a password although authentication is off. It is served without one.
  match: [authentication is not enabled]
- reason: Requests through the HTTP gateway are never identified by certificate. With authentication on they need a token.
  match: [ignoring common name in gRPC-gateway proxy request]
- reason: A probe used a method other than GET, or excluded a check that does not exist. The member's health is not in question.
  match:
    - Health request error
    - text: /health error
      when: status-code == 405
    - /health error (status code 405)
    - some health checks cannot be excluded
    - fail exclude alarms from health check
- reason: A watch started from a negative revision, which etcd treats as zero.
  match: [Unexpected negative revision range start]
- reason: The member told health-checking clients to avoid it during defragmentation, or to come back.
  match: [grpc service status changed]
- reason: A client does not read its keep-alive answers. The lease is renewed all the same.
  match: [lease keepalive response queue is full]
