title:
  - {text: "{member} cannot start: its data directory belongs to an old v2 proxy", when: proxy}
  - "{member} cannot start: its data path is not a usable directory"
severity: critical
match:
  - text:
      - oth member and proxy directories exist
      - v2 http proxy has already been deprecated
    as: proxy
  - text: [not a directory, no such file or directory, file exists, too many levels of symbolic links]
    with:
      - cannot access data directory
      - cannot access member directory
      - failed to list data directory
      - failed to create snapshot directory
      - create snapshot directory error
stops: member
stage: data-dir
why:
  - text: >-
      The data directory of {member} has a "proxy" folder, from an etcd that ran as a v2 proxy. A member cannot start
      while that folder is there.
    when: proxy
  - The path in --data-dir is a file, a broken link, or a mount whose source is gone.
fix:
  - do: Check what is at the data path of {member}.
    run: ls -la {data-dir}
    kind: check
    except: [no-shell]
  - do: 'Move the "proxy" folder out of the data directory. Do not change the "member" folder: it holds the data.'
    when: proxy
  - do: Repair the mount or the link. Or set --data-dir to the directory that has the "member" folder of {member}.
    when: not proxy
  - procedure: start-member
  - procedure: verify
examples:
  - fires: '{"level":"fatal","msg":"invalid datadir; both member and proxy directories exist"}'
  - fires: "2026-01-05 10:00:00.000000 C | etcdmain: cannot access data directory: mkdir /data/n1: not a directory"
  - silent: '{"level":"warn","msg":"found invalid file under data directory","filename":"lost+found","data-dir":"/data/n1"}'
  - fires: '{"level":"panic","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:116","msg":"v2 http proxy has already been deprecated in 3.6","dir-type":"proxy"}'
  - fires: |
      {"level":"fatal","ts":"2026-02-03T08:00:00.000Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"cannot access member directory: mkdir /var/lib/etcd/member: file exists"}
      {"level":"fatal","ts":"2026-02-03T08:00:03.000Z","caller":"etcdmain/etcd.go:435","msg":"failed to list data directory","dir":"/var/lib/etcd","error":"open /var/lib/etcd: too many levels of symbolic links"}
      {"level":"fatal","ts":"2026-02-03T08:00:06.000Z","caller":"etcdserver/server.go:363","msg":"failed to create snapshot directory","path":"/var/lib/etcd/member/snap","error":"mkdir /var/lib/etcd/member/snap: no such file or directory"}
  - fires: '2026-02-03 08:00:00.000000 C | etcdserver: create snapshot directory error: mkdir /var/lib/etcd/member: not a directory'
