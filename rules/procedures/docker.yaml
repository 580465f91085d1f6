# The log names paths inside the container. The image has no shell, so files are handled on the host.
platform: docker
title: Docker
traits: [local-start]
detect:
  hints: [/etcd-data, {prefix: docker}, /bitnami/etcd, Bitnami etcd container, "INFO  ==> ", "WARN  ==> ", "ERROR ==> "]
  unless: [{prefix: pod}, .svc, StatefulSet/]

snippets:
  etcdctl-program: docker exec {api-variable} {healthy-container} etcdctl {tls-flags}
  api-variable:
    - {text: -e ETCDCTL_API=3, when: version < 3.4.0}
  data-path: "{data-dir-on-host}"
  wal-path: "{wal-dir-on-host}"
  certificate-files: "{cert-file-on-host}"
  config-place: the container's command or environment
  from-working-directory: " (on the host)"
  start-etcd: docker start {container}
  save-own-snapshot: snapshot save /tmp/backup.db && docker cp {healthy-container}:/tmp/backup.db {own-backup-file}

notes:
  healthy-container: <healthy-container> is the container of a healthy member. "docker ps -a" lists the containers.
  container: <container> is its name in "docker ps -a".
  data-dir-on-host: &mounts '"docker inspect" shows the paths on the host, under Mounts.'
  wal-dir-on-host: *mounts
  cert-file-on-host: *mounts
  etcdutl: Download {etcdutl} with the etcd release of your version.

procedures:
  read-log:
    - do: Read the log of {member}.
      run: docker logs --tail 2000 {container}
      kind: check
      on: member

  backup:
    - do: Take a backup, and copy it out of the container. If that fails, stop here.
      run: "{etcdctl} snapshot save /tmp/backup.db && docker cp {healthy-container}:/tmp/backup.db {backup-file}"
      kind: backup
      action: backup

  stop-member:
    - {do: "Stop the container of {member}.", run: "docker stop {container}", action: stop-etcd, on: member}

  start-member:
    - do: >-
        Start the container of {member}. If you changed its settings, this command is not enough: save its log, and
        create a new container with the same data volume.
      run: "{start-etcd}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: >-
        Restart the container of {member}. If you changed its settings, this command is not enough: save its log, and
        create a new container with the same data volume.
      run: docker restart {container}
      effect: restart
      action: restart-etcd
      on: member
