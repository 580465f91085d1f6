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
  from-working-directory: ", on the host"
  start-etcd: docker start {container}
  save-own-snapshot: snapshot save /tmp/backup.db && docker cp {healthy-container}:/tmp/backup.db {own-backup-file}
  # What "docker inspect" shows of a container that can lose data by stopping.
  volatile: >-
    '"AutoRemove": true|"Tmpfs": .$|"Type": "tmpfs"'
  if-volatile: >-
    Stopping it deletes what is in a tmpfs, and with --rm all that is in no named volume or folder of the host. If its
    data is there, first save a snapshot with etcdctl and copy that to the host.
  and-copy-wal-out:
    - {text: '&& docker cp -a {container}:{wal-dir} "$old.wal"', when: wal-dir}
  define-stop: >-
    stop() { echo "$1, so make this change by hand. Before you remove the container, stop it and copy its data out with docker cp." >&2; exit 1; }
  # A script or a shell may add flags that no edit here would reach. Bitnami's passes the variables on.
  runs-etcd: >-
    show '{{{{.Path}}}} {{{{json .Args}}}}' | grep -qE '^(\S*/)?etcd |\["/opt/bitnami/scripts/etcd/run.sh"]$'
  # Docker cannot change a container's settings, and only its API takes all of them as "docker inspect" gives them.
  # Four braces are the two of a Go template. Of two equal keys, the daemon takes the later.
  read-container: >-
    {define-stop}; umask 077; show() { docker inspect -f "$1" "$c"; }; state=$(show '{{{{.State.Status}}}}') && old=$c-{timestamp} || exit;
    docker inspect "$c" | grep -E {volatile} && echo "$c was not changed. {if-volatile}" >&2 && exit 1;
    docker inspect "$c" | grep -E '"Subpath"|swarm.task|-config-file|ETCD_CONFIG_FILE' && stop "$c has that setting";
    {runs-etcd} || stop "$c does not run etcd itself";
    docker stop "$c" && docker logs -t "$c" > "$old.log" 2>&1 && docker inspect "$c" > "$old.json" || exit;
    body=$(show '{{{{json .Config}}}}@"Image":"etcd-old:'"$old"'","NetworkingConfig":{"EndpointsConfig":{{{{json .NetworkSettings.Networks}}}} },{same-mounts} }');
    edit() { body=$(printf %s "$body" | sed -E "$1"); }; edit 's/}@"Image"/,"Image"/'
  # By name, since an anonymous volume would otherwise be a new, empty one.
  same-mounts: >-
    "HostConfig":{{{{json .HostConfig}}}},"HostConfig":{"Mounts":null,"VolumesFrom":null,"Binds":[{{{{$s := ""}}}}{{{{range .Mounts}}}}{{{{if .Source}}}}{{{{$s}}}}"{{{{or .Name .Source}}}}:{{{{.Destination}}}}:{{{{if .RW}}}}{{{{or .Mode "rw"}}}}{{{{else}}}}ro{{{{end}}}}"{{{{$s = ","}}}}{{{{end}}}}{{{{end}}}}]}
  # The old container cannot stay, since Compose would take both for its own. "docker port" fails if there is no new one.
  create-container: >-
    socket=$(docker context inspect -f '{{{{.Endpoints.docker.Host}}}}'); docker commit "$c" "etcd-old:$old" && printf %s "$body"
    | curl -sS --unix-socket "${socket#unix://}" -H Content-Type:application/json -d @- "localhost/containers/create?name=$old"
    && docker port "$old" && docker rm "$c" || stop "$c is stopped, with its old settings";
    docker rename "$old" "$c" && if [ "$state" = running ]; then docker start "$c" && sleep 15; fi
  # Sets each NAME=VALUE of "$@": in its flag, or else in its variable.
  apply-settings: >-
    {read-container}; for setting; do key=${setting%%=*}; variable=ETCD_$(echo "$key" | tr a-z- A-Z_)=; line=$variable${setting#*=};
    edit 's~([" ])--?'"$key"'((=| +|",")[^-" \\][^" \\]*)?([" ])~\1--'"$setting"'\4~g; t; s~"'"$variable"'[^"]*~"'"$line"'~; t; s~"Env":\[~&"'"$line"'",~';
    case $body in *"$setting"* | *"$line"*) ;; *) stop "$c is stopped, and $key could not be set";; esac; done; {create-container}
  define-set: set_etcd() (c=$1; shift; {apply-settings})

notes:
  read-container: >-
    Docker cannot change settings, so this puts a new container in the place of the old one, with the same files, volumes and
    networks. It keeps the old one as the image etcd-old, and its log and settings in this folder. It needs curl. If it
    fails, stop here. Make the same change in your Compose file or "docker run" command, for the next time that you use it.
  etcdctl-program: Run "docker exec" on the host of {healthy-host}.
  healthy-container: <healthy-container> is the container of {healthy-host}. "docker ps -a" lists the containers.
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
    - do: >-
        On {member}, stop the container. If this prints AutoRemove or tmpfs, it has stopped nothing, so stop here.
        {if-volatile}
      run: >-
        ! docker inspect {container} | grep -E {volatile} && docker stop {container}
      action: stop-etcd
      on: member

  start-member:
    - {do: "On {member}, start the container.", run: "{start-etcd}", effect: start, action: start-etcd, on: member}

  restart-member:
    - do: On {member}, restart the container. Finish one member before you restart the next.
      run: docker restart {container}
      effect: restart
      action: restart-etcd
      on: member

  edit-config:
    - procedure: stop-member
    - do: >-
        On {member}, save the container's log, settings and data in this folder. If that fails, stop here, unless this
        member has never had any data.
      run: >-
        (umask 077; old=etcd-old-{timestamp}; docker logs -t {container} > "$old.log" 2>&1
        && docker inspect {container} > "$old.json" && docker cp -a {container}:{data-dir} "$old.data" {and-copy-wal-out})
      kind: backup
      action: copy-data
      on: member
    - do: >-
        On {member}, make the change in your Compose file or "docker run" command, and create the container again with the
        same data. The saved settings show its volume under Mounts. If there is none, or it has no name of your own, mount
        the copy in its place. Otherwise etcd starts empty.
      effect: restart
      action: edit-config
      on: member

  # The quotes keep out any value that sed or JSON could take for more than text.
  configure-join:
    - do: On {member}, tell etcd to join the existing cluster.
      run: '{define-set}; set_etcd {container} initial-cluster-state=existing "initial-cluster={printed-cluster}"'
      action: configure-join
      on: member

  raise-quota:
    - do: On {member}, raise the quota. This restarts etcd, so finish one member before you begin the next.
      run: '{define-set}; set_etcd {container} "quota-backend-bytes={larger-quota}"'
      effect: restart
      action: raise-quota
      on: all

  end-forced-start:
    - do: On {member}, turn --force-new-cluster off. This restarts etcd if it runs.
      run: '{define-set}; set_etcd {container} force-new-cluster=false'
      effect: restart
      action: edit-config
      on: member

  write-new-address:
    - do: On {member}, put the new address in place of the old one, in every URL and published port.
      run: >-
        (c={container}; {read-container}; edit 's~(//|"HostIp":"){address}([:"])~\1{new-address}\2~g'; {create-container})
      action: edit-config
      on: member
