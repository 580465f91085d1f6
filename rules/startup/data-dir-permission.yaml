title:
  - "{member} is not allowed to use its data directory, {data-dir}"
  - "{member} is not allowed to use its data directory"
severity: critical
match:
  - text: [permission denied, operation not permitted, Access is denied]
    with:
      - data directory
      - member directory
      - WAL
      - snapshot directory
      - open database
      - wal error
      - failed to purge
      - member/snap
      - member/wal
    without: ["etcdserver: permission denied", "auth: permission denied", check file permission]
  - text: ["exist, but the permission is", exist without desired file permission]
    with: cannot access
  # Start scripts meet it before etcd does.
  - text: Permission denied
    with: [/bitnami/etcd, /var/lib/etcd]
    without: /opt/bitnami
  - text: error listing data dir
    fallback: true
stops: member
why: >-
  The user that etcd runs as cannot read or write there. Typically root created or restored the files, a volume was mounted
  with another owner, or SELinux refuses the label. The data itself is not damaged.
fix:
  - do: See who owns the directory and what is in it.
    run: ls -laZ {data-dir}
    kind: check
    except: [talos]
  - do: Give it to the user that etcd runs as.
    run: chown -R {etcd-user} {data-dir} && chmod 700 {data-dir}
    except: [talos, bitnami, kubeblocks]
  - do: Let the chart set the volume's owner, with volumePermissions.enabled=true, or give the volume to user 1001.
    platform: [bitnami]
  - do: Use a storage class that honours the pod's fsGroup, or give the volume to the user that the container runs as.
    platform: [kubeblocks]
  - do: Look for a machine configuration patch or a workload that mounts or changes /var/lib/etcd.
    kind: check
    platform: [talos]
  - procedure: start-member
  - procedure: verify
examples:
  - fires: '{"level":"fatal","msg":"failed to list data directory","dir":"/data/n1","error":"open /data/n1: permission denied"}'
  - fires: "2026-01-05 10:00:00.000000 C | mvcc/backend: cannot open database at /data/n1/member/snap/db (open /data/n1/member/snap/db: permission denied)"
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: error listing data dir: /data/n1"
  - fires: '2026-01-05 10:00:00.000000 C | etcdmain: cannot access data directory: directory "/data/n1" exist, but the permission is "drwxr-xr-x".'
  - silent: '{"level":"warn","msg":"check file permission","error":"directory \"/data/n1\" exist, but the permission is \"drwxr-xr-x\"."}'
  - silent: "Error: etcdserver: permission denied"
  - silent: '{"level":"fatal","msg":"discovery failed","error":"open /etc/etcd/peer.key: permission denied"}'
