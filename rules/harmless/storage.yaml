# Housekeeping in the data directory.
- reason: etcd skips a file that is not its own, such as lost+found, or a leftover temporary file.
  match:
    - found invalid file under data directory
    - found invalid file/dir
    - ignored file in WAL directory
    - ignored file {_} in wal
    - found unexpected non-snap file
    - skipped unexpected non snapshot file
    - failed to parse index from filename
  examples:
    - fires: |
        W | etcdserver: found invalid file under data directory
        W | etcdserver: found invalid file/dir a under data dir a (Ignore this if you are upgrading etcd)
        W | etcdserver: ignored file in WAL directory
        W | etcdserver: ignored file a in wal
        W | etcdserver: found unexpected non-snap file; skipping
        W | etcdserver: skipped unexpected non snapshot file a
        W | etcdserver: failed to parse index from filename
- reason: etcd deletes a snapshot that it no longer needs.
  match: [found orphaned .snap.db file]
  examples:
    - fires: |
        W | etcdserver: found orphaned .snap.db file; deleting
- reason: An old WAL file is still in use. etcd deletes it later.
  match:
    - text: failed to lock file
      with: file already locked
  examples:
    - fires: |
        W | etcdserver: failed to lock file: fileutil: file already locked
- reason: A new or just upgraded member records its storage version once it has written its first entries.
  match:
    - Failed to detect storage schema version
    - text: [failed to update storage version, Failed to detect schema version]
      with: [missing confstate information, missing term information]
  examples:
    - fires: |
        W | etcdserver: Failed to detect storage schema version. Please wait till wal snapshot before upgrading cluster.
        W | etcdserver: Failed to detect schema version: missing confstate information
        W | etcdserver: failed to update storage version: missing term information
- reason: The database holds no applied index yet, as after a restore or a move from etcd 2. etcd replays its log.
  match: [consistent index was never saved, consistent index never saved]
  examples:
    - fires: |
        W | etcdserver: consistent index was never saved
        W | etcdserver: consistent index never saved (snapshot index=7)
- reason: Someone cleared an alarm.
  match: [alarm disarmed]
  examples:
    - fires: |
        W | etcdserver: alarm disarmed
- reason: A backup or snapshot transfer is slow but still running. A failed one is reported separately.
  match: [snapshotting taking too long to transfer, snapshotting is taking more than]
  examples:
    - fires: |
        W | etcdserver: snapshotting taking too long to transfer
        W | etcdserver: snapshotting is taking more than a seconds to finish transferring a MB [started at a]
- reason: etcd closed a file or connection that was already closed.
  match:
    - text: [failed to close, failed to unlock, error closing snapshot]
      with: [file already closed, use of closed network connection, bad file descriptor, broken pipe]
  examples:
    - fires: |
        W | etcdserver: failed to close: file already closed
        W | etcdserver: failed to close: use of closed network connection
        W | etcdserver: failed to unlock/close: bad file descriptor
        W | etcdserver: error closing snapshot (broken pipe)
- reason: An old file that etcd wanted to delete was already gone.
  match:
    - text: [failed to remove, remove file failed]
      with: no such file or directory
  examples:
    - fires: |
        W | etcdserver: failed to remove file: no such file or directory
        W | etcdserver: remove file failed: no such file or directory
