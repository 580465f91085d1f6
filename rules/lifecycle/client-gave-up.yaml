title:
  - {text: "A program that needs etcd stopped: {message}", when: not command}
  - "An etcd command failed: {message}"
listed_as: A program or command that needs etcd stopped with an error
severity: error
symptom: true
subject: cluster
match:
  - when: level == "fatal" or level == "panic"
    with: [etcd, Etcd, ETCD, ":2379", managed database, with local datastore]
    from: [client, supervisor, text]
    fallback: true
  # Bitnami's scripts exit after every error.
  - {when: level == "error" and logger == "bitnami", fallback: true}
  - text:
      - "Error: failed to {_}etcd"
      - "Error: rpc error: code = "
      - "error execution phase {_}etcd"
      - "[ERROR ExternalEtcd"
      - Failed to upgrade etcd
      - Failed to reconcile etcd plane
      - "/libetcd.sh: line "
      - "FATAL: {_}etcd"
    from: [client, supervisor, text]
    with: [etcd, Etcd, "Error: rpc error"]
    without: [pull image, ":6443"]
    fallback: true
    as: command
until:
  - ready to serve client requests
  - text: [etcd data store connection OK, Connection to etcd is ready, "service[etcd](Running): Health check successful"]
quiet: 10m
why:
  - text: >-
      A running k0s controller refused to add a new controller to etcd. etcd accepts one new member at a time, and only
      while all members are up.
    when: message contains "etcd config"
  - >-
    A program that starts or uses etcd stopped with an error that etcdlogdoctor does not know. The last part of the
    message is usually the cause.
unknown: This line does not show whether etcd itself has a problem. Read the logs of the members.
docs: https://etcd.io/docs/v3.6/op-guide/failures/
fix:
  - procedure: check-status
  - procedure: get-missing-log
  - do: Join controllers one at a time. Wait until each is a healthy member before you start the next.
    when: message contains "etcd config"
  - do: If etcd is healthy, fix the problem in the message, and start the program again.
  - procedure: verify
examples:
  - fires: 'time="2026-01-05T10:00:00Z" level=fatal msg="starting kubernetes: ETCD join failed: unexpected answer from etcd"'
    severity: error
  - fires: |
      FATA[0031] [etcd] Failed to bring up Etcd Plane: unexpected answer
      FATA[0032] start managed database: unexpected answer
      F0105 10:00:00.000000       1 main.go:40] no usable store at 10.0.0.1:2379
  - fires: "Jan 05 10:00:00 cp2 k0s[812]: Error: failed to start controller node components: failed to sync etcd config: 500 Internal Server Error"
  - fires: |
      error execution phase control-plane-join/etcd: unexpected answer
      [ERROR ExternalEtcdVersion]: this version of kubeadm only supports a newer external etcd
      Error: rpc error: code = Unimplemented desc = unknown service etcdserverpb.KV
  - fires: |
      time="2026-01-05T10:00:00Z" level=fatal msg="etcd cluster join failed: unexpected answer"
      2026-01-05 10:00:30.000000 I | embed: ready to serve client requests
      time="2026-01-05T10:00:31Z" level=info msg="etcd data store connection OK"
      time="2026-01-05T10:00:32Z" level=info msg="Connection to etcd is ready"
      [talos] service[etcd](Running): Health check successful
    resolved: true
  - fires: |
      panic: cannot open the etcd store: unexpected answer

      goroutine 1 [running]:
      example.com/app/store.Open()
  - fires: |
      etcd 10:00:00.00 ERROR ==> The snapshot folder is not mounted
  - silent: 'time="2026-01-05T10:00:00Z" level=fatal msg="etcd cluster join failed: etcdserver: too many learner members in cluster"'
  - silent: 'time="2026-01-05T10:00:00Z" level=fatal msg="failed to find memory cgroup"'
  - silent: |
      Error: failed to pull image registry.example/etcd:3.5.21
      Error: failed to get https://10.0.0.1:6443/api/v1/pods/etcd-cp1
  - fires: |
      [upgrade/etcd] Failed to upgrade etcd: static Pod hash did not change
      [upgrade/apply] FATAL: fatal error when trying to upgrade the etcd cluster
    severity: error
  - fires: |
      Failed to reconcile etcd plane: Failed to add etcd member [etcd-n4] to etcd cluster
      /opt/bitnami/scripts/libetcd.sh: line 100: /bitnami/etcd/data/new_member_envs: No such file or directory
  - fires: 'time="2026-01-05T10:00:00Z" level=fatal msg="failed to reconcile with local datastore: odd answer"'
