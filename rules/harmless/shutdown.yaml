# What a member says while it stops. Why it stopped is reported separately.
- reason: The member is stopping and has closed its listeners.
  match:
    - text: [grpc server due to error, setting up serving from embedded etcd failed]
      with:
        - use of closed network connection
        - Server closed
        - server closed
        - listener closed
        - the server has been stopped
- reason: Work was dropped because the member is stopping.
  match:
    - server has stopped; skipping
    - server has stopped (skipping
    - stopped publish because server is
    - aborting cluster version update; server is stopped
    - canceled sending merged snapshot; server stopping
    - interrupted due to stop signal
    - "raft: stopped"
    - "etcdserver: server stopped"
- reason: A stopping leader found nobody to hand over to, as when all members stop. Any that remain hold an election.
  match: [leadership transfer failed, failed to transfer leadership]
- reason: A start has failed and etcd is releasing its ports. The error that stopped it is reported separately.
  match: [closing peer listener, closing client listener]
- reason: etcd's own HTTP gateway dialled the client port while that was opening or closing.
  match:
    - text: addrConn.
      when: phase == "starting" or phase == "stopping"
- reason: The caller gave up its own connection attempt. Nothing was refused.
  match:
    - text: [Error while dialing, addrConn.]
      with: [operation was canceled, context canceled]
- reason: The member is stopping and has already forgotten the peers that still call it.
  match:
    - text: [failed to find remote peer in cluster, "failed to find member {_} in cluster"]
      when: phase == "stopping"
- reason: The member stopped while it was announcing itself. Why it stopped is logged beside it.
  match:
    - text: [failed to publish local member to cluster through raft, "publish error:"]
      with: [request cancelled, request canceled, server stopped]
