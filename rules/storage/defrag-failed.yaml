title:
  - {text: "A client stopped waiting for a defragmentation to finish", when: timed-out and not failed and not crashed}
  - "Defragmentation failed on {member}"
severity:
  critical: crashed
  error: failed
  warning: otherwise
match:
  - text:
      - failed to rename tmp database
      - failed to close tmp database
      - cannot rename database
      - unexpected panic during defrag
    as: crashed
  - text: [failed to defragment, Failed to defragment]
    with: [deadline exceeded, context canceled]
    as: timed-out
  - text: [failed to defragment, Failed to defragment, failed to remove db.tmp after defragmentation]
    as: failed
until:
  - finished defragmenting
  - Finished defragmenting
  - {text: defragmented, from: etcd}
  - ready to serve client requests
causes: [crash-loop]
why:
  - text: >-
      etcdctl waits five seconds by default, and a large database takes longer.
      The member carries on, and serves nothing until it is done.
    when: timed-out and not failed and not crashed
  - >-
    Defragmentation writes a second copy of the live data beside the database, then swaps the two.
    It needs that much free space, and a database that can be read from end to end.
details:
  - "etcd says: {error}"
fix:
  - procedure: check-status
  - do: Make sure that the volume has more free space than the database has in use.
    run: df -h {data-dir}
    kind: check
    except: [talos]
  - procedure: start-member
    when: crashed
  - procedure: defragment
    branch: the database has not shrunk
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/maintenance/
examples:
  - fires: '{"level":"warn","msg":"failed to defragment","error":"write /data/n1/member/snap/db.tmp.1: no space left on device"}'
    severity: error
  - fires: "Failed to defragment etcd member[https://10.0.0.1:2379] (context deadline exceeded)"
    severity: warning
  - silent: '{"level":"info","msg":"defragmenting","path":"/data/n1/member/snap/db"}'
