title:
  - "{member} has no permission to use its data directory {data-dir}"
  - "{member} has no permission to use its data directory"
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
      - "/member: "
      - member/snap
      - member/wal
    without: ["etcdserver: permission denied", "auth: permission denied", check file permission]
  - text: ["exist, but the permission is", exist without desired file permission]
    with: cannot access
  # Start scripts meet it before etcd does.
  - text: [Permission denied, Operation not permitted]
    with: /bitnami/etcd
    without: /opt/bitnami/etcd
  # So does a person who looks at the directory without sudo, and that is as it should be.
  - text: [Permission denied, Operation not permitted]
    with: /var/lib/etcd
    without: ["ls: ", "du: ", "cd: ", "find: ", backup]
  - text: error listing data dir
    fallback: true
stops: member
stage: data-dir
why: >-
  The user that runs etcd cannot read or write the data directory. Usually root created or restored the files, the
  volume has another owner, or SELinux refuses access. This error does not mean that the data is damaged.
fix:
  - do: Check who owns the directory and its files.
    run: ls -laZ {data-dir}
    kind: check
    except: [no-shell]
  - do: Make the user that runs etcd the owner of the directory.
    run: chown -R {etcd-user} {data-dir} && chmod 700 {data-dir}
    except: [no-shell, pod-volumes]
  - do: Set volumePermissions.enabled=true, so that the chart sets the volume's owner. Or make user 1001 the owner.
    platform: [bitnami]
  - do: Use a storage class that applies the pod's fsGroup. Or make the container's user the owner of the volume.
    platform: [pod-volumes]
    except: [bitnami]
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
  - fires: |
      2026-01-05 10:00:00.000000 C | etcdmain: open /data/member: permission denied
  - silent: '{"level":"warn","msg":"check file permission","error":"directory \"/data/n1\" exist, but the permission is \"drwxr-xr-x\"."}'
  - silent: "Error: etcdserver: permission denied"
  - silent: '{"level":"fatal","msg":"discovery failed","error":"open /etc/etcd/peer.key: permission denied"}'
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"cannot access member directory: mkdir /data/member: operation not permitted"}
      {"level":"fatal","ts":"2026-02-03T08:00:03.000Z","caller":"etcdserver/server.go:363","msg":"failed to create snapshot directory","error":"mkdir C:\\etcd\\member\\snap: Access is denied."}
      {"level":"fatal","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/storage.go:96","msg":"failed to open WAL","error":"open /var/lib/etcd/member/wal/0000000000000000-0000000000000000.wal: permission denied"}
      {"level":"fatal","ts":"2026-02-03T08:00:09.000Z","caller":"etcdserver/server.go:908","msg":"failed to purge snap file","error":"remove /var/lib/etcd/member/snap/0000000000000002-00000000000186a1.snap: permission denied"}
  - fires: '2026-02-03 08:00:00.000000 C | etcdserver: open wal error: open /var/lib/etcd/member/wal: permission denied'
  # etcd 3.3.23 and 3.4.10
  - fires: '2026-02-03 08:00:00.000000 C | etcdmain: cannot access data directory: directory "/var/lib/etcd","drwxr-xr-x" exist without desired file permission "-rwx------".'
  - fires: |
      mkdir: cannot create directory '/bitnami/etcd/data': Permission denied
      chmod: cannot access '/var/lib/etcd/member': Permission denied
  - fires: '/opt/bitnami/scripts/libetcd.sh: line 40: /bitnami/etcd/data/member_id: Permission denied'
  - silent: 'touch: cannot touch ''/opt/bitnami/etcd/conf/etcd.yaml'': Permission denied'
  - silent: '{"level":"warn","ts":"2026-02-03T08:00:00.000Z","caller":"fileutil/fileutil.go:53","msg":"check file permission","error":"stat /var/lib/etcd/member/snap: permission denied"}'
  - silent: |
      E0203 08:00:00.000000    4120 backup.go:88] cannot read /WAL/1 from etcd: etcdserver: permission denied
      cannot write /WAL/1: auth: permission denied
  - fires: "chmod: changing permissions of '/bitnami/etcd/data': Operation not permitted"
  - fires: |
      mkdir: cannot create directory '/var/lib/etcd/data': Permission denied
      chown: changing ownership of '/var/lib/etcd': Operation not permitted
  - silent: |
      ls: cannot open directory '/var/lib/etcd': Permission denied
      du: cannot read directory '/var/lib/etcd': Permission denied
      bash: cd: /var/lib/etcd: Permission denied
      find: '/var/lib/etcd': Permission denied
      chown: changing ownership of '/var/lib/etcd-backup/1.db': Operation not permitted
