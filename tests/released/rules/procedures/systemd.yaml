platform: systemd
snippets:
  mirrorctl: sudo mirrorctl
procedures:
  stop-member:
    - {do: "Stop etcd on {member}.", run: systemctl stop etcd-main, action: stop-etcd, on: member}
