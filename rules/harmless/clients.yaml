# What clients do, which says nothing about etcd's health.
- reason: >-
    Something connected to a TLS port and disconnected before the handshake. TCP probes and load balancers do this.
  match:
    - text: rejected connection
      when: error == "EOF"
    - text: rejected connection
      with: ['(error "EOF"', (EOF), connection reset by peer, broken pipe, use of closed network connection]
  examples:
    - fires: |
        {"level":"warn","msg":"rejected connection","remote-addr":"10.0.0.9:41822","error":"EOF"}
        W | embed: rejected connection from "10.0.0.9:41822" (error "EOF", ServerName "")
        W | embed: rejected connection from "10.0.0.9:41822" (EOF)
        W | embed: rejected connection from "10.0.0.9:41822" (error "read: connection reset by peer")
        W | embed: rejected connection from "10.0.0.9:41822" (error "write: broken pipe")
        W | embed: rejected connection from "10.0.0.9:41822" (error "use of closed network connection")
- reason: A client disconnected while a stream was open.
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
  examples:
    - fires: |
        W | etcdserver: failed to receive watch request from gRPC stream ("rpc error: code = Canceled desc = context canceled")
        W | etcdserver: failed to receive lease keepalive request from gRPC stream ("stream error: stream ID 5; CANCEL")
        W | etcdserver: failed to send watch response to gRPC stream ("client disconnected")
        W | etcdserver: failed to send watch response to gRPC stream ("the stream is done")
        W | etcdserver: failed to send watch response to gRPC stream ("body closed by handler")
        W | etcdserver: transport: http2Server.HandleStreams failed to read frame: connection reset by peer
        W | etcdserver: transport: loopyWriter.run returning: transport is closing
        W | etcdserver: grpc: Server.processUnaryRPC failed to write status: transport is closing
        W | etcdserver: grpc: Server.Serve failed to create ServerTransport: EOF
        W | etcdserver: error writing event (broken pipe)
        W | etcdserver: failed to write key event: stream closed
        W | etcdserver: failed to encode event: broken pipe
        W | etcdserver: error encoding the list of roles: broken pipe
- reason: A client cancelled its own request.
  match:
    - text: [retrying of unary invoker failed, unexpected error during readonly txn]
      with: [context canceled, the client connection is closing]
      when: not attempt >= 50  # one that uses up its 100 attempts has a caller that still waits
  examples:
    - fires: |
        {"level":"warn","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Canceled desc = context canceled"}
        {"level":"warn","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Canceled desc = grpc: the client connection is closing"}
        E | etcdserver: unexpected error during readonly txn: context canceled
- reason: A client asked for something that already exists, or does not exist. etcd answered with an error.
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
  examples:
    - fires: |
        W | etcdserver: ignored grant role request to a user
        W | etcdserver: user app is already granted role reader
        W | etcdserver: attempted to grant a duplicate role for a user
        W | etcdserver: attempted to revoke a ungranted role for a user
        W | etcdserver: 'has-role' requested for non-existing user
        W | etcdserver: tried to check user app has role reader, but user app doesn't exist
        W | etcdserver: failed to apply request: etcdserver: lease already exists
        W | etcdserver: failed to apply request: etcdserver: key not found
        W | etcdserver: failed to apply request: auth: user already exists
        W | etcdserver: failed to apply request: etcdserver: role name already exists
        W | etcdserver: failed to apply request: auth: role already exists
        W | etcdserver: failed to apply request: auth: user not found
        W | etcdserver: failed to apply request: auth: role not found
        W | etcdserver: failed to apply request: etcdserver: role is not granted to the user
- reason: A client sent a password, but authentication is off. etcd serves it without the password.
  match: [authentication is not enabled]
  examples:
    - fires: |
        W | etcdserver: failed to apply request: etcdserver: authentication is not enabled
- reason: Requests through the HTTP gateway are never identified by certificate. With authentication on they need a token.
  match: [ignoring common name in gRPC-gateway proxy request]
  examples:
    - fires: |
        W | etcdserver: ignoring common name in gRPC-gateway proxy request
- reason: >-
    A probe used a method other than GET, or excluded a check that does not exist. This says nothing about the member's
    health.
  match:
    - Health request error
    - text: /health error
      when: status-code == 405
    - /health error (status code 405)
    - some health checks cannot be excluded
    - fail exclude alarms from health check
  examples:
    - fires: |
        {"level":"warn","msg":"/health error","status-code":405}
        W | etcdserver: Health request error
        W | etcdserver: /health error (status code 405)
        W | etcdserver: some health checks cannot be excluded
        W | etcdserver: fail exclude alarms from health check
- reason: A watch started from a negative revision, which etcd treats as zero.
  match: [Unexpected negative revision range start]
  examples:
    - fires: |
        W | etcdserver: Unexpected negative revision range start
- reason: The member told clients to avoid it during a defragmentation, or that it is available again.
  match: [grpc service status changed]
  examples:
    - fires: |
        W | etcdserver: grpc service status changed
- reason: A client does not read the answers to its keep-alives. etcd still renews the lease.
  match: [lease keepalive response queue is full]
  examples:
    - fires: |
        W | etcdserver: lease keepalive response queue is full; dropping response send
