platform: systemd
title: systemd
detect:
  hints: [etcd.service, etcd-events.service, {program: etcd, prefix: host}]
  unless: {prefix: pod}

snippets:
  config-place: the unit or the file that it reads ("systemctl cat etcd" shows both)

procedures:
  read-log:
    - do: Read the log of {member}.
      run: journalctl -u etcd --no-pager -n 2000
      kind: check
      on: member

  stop-member:
    - {do: "Stop etcd on {member}.", run: systemctl stop etcd, action: stop-etcd, on: member}

  start-member:
    - do: Start etcd on {member}.
      run: systemctl daemon-reload && systemctl start --no-block etcd
      action: start-etcd
      on: member

  restart-member:
    - do: Restart etcd on {member}. Restart only one member at a time.
      run: systemctl daemon-reload && systemctl restart --no-block etcd
      action: restart-etcd
      on: member
