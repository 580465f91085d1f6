# etcd's own procedures, which every platform inherits unless it has its own.
values:
  node: ["{name}", "{host}"]
  pod: ["{pod}", "etcd-{node}"]
  namespace: ["{namespace}", {text: "{address}", part: '[^.]+\.[^.]+\.([^.]+)\.svc(?:\..*)?'}]
  statefulset: {text: "{pod}", part: '(.+)-\d+'}

snippets:
  etcdctl: "{etcdctl-program} --endpoints={one-endpoint}"
  one-endpoint: "{healthy-endpoint}"
  etcdctl-program:
    - {text: "{etcdctl-with-tls}", when: tls}
    - "{etcdctl-without-tls}"
  etcdctl-without-tls: "{etcdctl-v3}"
  etcdctl-with-tls: "{etcdctl-v3} {tls-flags}"
  healthy-host: ["{healthy-member}", "a healthy {node-kind}"]
  node-kind: member
  or-elsewhere:  # the log may be older than a member's end
    - {text: "If etcd does not run there, use another {node-kind} where it does.", when: not alone}
  certificate-holder: ["{tls-member}", a member]
  etcdctl-v3:
    - {text: env ETCDCTL_API=3 etcdctl, when: version < 3.4.0}
    - etcdctl
  tls-flags:
    - {text: "--cacert={ca-cert} --cert={client-cert} --key={client-key}", when: tls}
  etcdutl:
    - {text: "{etcdctl-v3}", when: version < 3.5.0}
    - etcdutl
  entry-id: ["{listed-id}", {text: "{member-id}", when: not removed}, "{listed-id}"]
  list-members: "{etcdctl} member list -w table"
  remove-by-id: "{etcdctl} member remove"
  old-release-advice:
    - text: Before 3.5, use etcdctl for etcdutl. Before 3.5.10, leave out the last two flags.
      when: not version
  # The members at fault are never the only ones asked.
  all-endpoints:
    - {text: "{endpoints}", when: healthy-endpoint or all-known}
    - {text: "{one-endpoint},{endpoints}", when: endpoints}
    - "{one-endpoint}"
  read-revision: >-
    {etcdctl} endpoint status -w fields | awk '/^"Revision"/ {print $3}'
  find-new-id: '"$({etcdctl} member list | grep -F {peer-url}, | cut -d, -f1)"'
  # A folder of its own keeps older collections out.
  collect-and-analyze:
    - text: >-
        dir=$(mktemp -d); etcdlogdoctor collect | sudo sh > "$dir/node.tar.gz"; etcdlogdoctor analyze "$dir"
      when: voters == 1 and not nodes
    - >-
      dir=$(mktemp -d); for node in {nodes}; do etcdlogdoctor collect | ssh "$node" sudo sh > "$dir/$node.tar.gz"; done;
      etcdlogdoctor analyze "$dir"
  missing-nodes:
    - {text: Add each node of the cluster that is missing from this list., when: nodes and not all-known}
  has-its-id:
    - "{member} must have the ID {listed-id}. {or-collect}"
    - {text: "{member} must have the ID {member-id}. {or-collect}", when: not removed}
    - Find the row of {member}.
  may-differ: It may hold writes that the others do not have. If it gives none, copy its data directory.
  or-collect: If it has another ID, stop here and collect again.
  majority-answers:
    - {text: "At least {majority} of the {voters} members must answer", when: voters > 2}
    - A majority of all members must answer
  # "snapshot save" writes the db file and then its SHA-256.
  seal: snapshot="$PWD"/sealed-{timestamp}.db && (cat "$db" && openssl dgst -sha256 -binary "$db") > "$snapshot"
  seal-database: db={newest-db} && {seal}
  and-other-side:
    - {text: "; and the writes that only the other members have, which stay in the copies", when: chosen and irreplaceable}
    - {text: "; and the writes that only the other side has, which stay in the copies", when: irreplaceable}
  or-since-snapshot:
    - {text: "; with a snapshot in its place, all writes since that was taken", when: side-open}
  name-sides:
    - {text: "The sides are: {sides}. The logs do not show the side of {sideless}, so compare the member lists in their logs.", when: sides and sideless}
    - {text: "The sides are: {sides}.", when: sides}
  or-name-survivor: To get the next steps for that member alone, run etcdlogdoctor again with --survivor and its name.
  on-one-side:
    - {text: ", among those of {chosen}", when: chosen}
    - {text: ", on the side that you need", when: irreplaceable}
  and-own-writes:
    - {text: ", with the writes that only the other side has", when: foreign}
  unless-empty:
    - {text: "test ! -e {data-path}/member ||", when: no-db}
  joined-list: ['{printed-cluster}, as "member add" printed it', the list that "member add" printed]
  use-snapshot: put its path in place of the db file's in the restore command
  new-machine: set up a new one, and use its name and address below
  save-pod-log: "{kubectl-here} logs {pod} -c etcd > {pod}-{timestamp}.log"
  kubectl-here: kubectl -n {namespace}
  define-stop: stop() { echo "$1, so make this change by hand." >&2; exit 1; }
  timestamp: $(date +%s)
  backup-file: etcd-backup-{timestamp}.db
  own-backup-file: etcd-backup-{member}-{timestamp}.db
  save-own-snapshot: snapshot save {own-backup-file}
  data-path: "{data-dir}"
  wal-path: "{wal-dir}"
  # Without them, etcd would found a new cluster.
  has-files: ls {data-path}/member/snap/db {wal-folder}/*.wal
  wal-folder: [{text: "{wal-path}", when: wal-dir}, "{data-path}/member/wal"]
  config-place: etcd's flags, environment or configuration file
  learner-flag:
    - {text: --learner, when: not room-for-voter and not version < 3.4.0}
  # The new token gives a new cluster id, which keeps the old members out.
  restore-flags: >-
    --data-dir={data-path}/restored --name={name} --initial-cluster={restored-cluster}
    --initial-advertise-peer-urls={peer-url} --initial-cluster-token=restored-{timestamp} {bump-flags}
  restored-cluster: ["{own-cluster}", "{name}={peer-url}"]
  bump-flags:
    - text: --bump-revision=1000000000 --mark-compacted
      when: not version < 3.5.10 or (version >= 3.4.27 and version < 3.5.0)
  and-move-wal:
    - {text: "; mv {wal-path} {wal-path}.old-{timestamp}", when: wal-dir}
  and-copy-wal:
    - {text: "&& cp -a {wal-path}/. {wal-path}.copy-{timestamp}", when: wal-dir}
  and-place-wal:
    - {text: "&& mv -T --backup=numbered {data-path}/member/wal {wal-path}", when: wal-dir}
  certificate-files: ["{cert-file} {peer-cert-file}", "{peer-cert-file}", "{cert-file}"]
  without-majority:
    - {text: stop here, when: quorum == "survives" and quorum-without != "unknown"}
    - change no membership
  from-working-directory:
    - {text: ", from etcd's working directory", when: relative-data-dir}

notes:
  etcdctl-without-tls: Run etcdctl on any member.
  etcdctl-with-tls: Run etcdctl on {certificate-holder}, which has these certificate files.
  healthy-endpoint: <healthy-endpoint> is the --advertise-client-urls of a member that works.
  healthy-endpoints: <healthy-endpoints> are the --advertise-client-urls of the other members, joined by commas.
  client-url: <client-url> is under CLIENT ADDRS in the member list.
  ca-cert: &tls The certificate files are those of etcd's --trusted-ca-file, --cert-file and --key-file.
  client-cert: *tls
  client-key: *tls
  cert-file: *tls
  bump-flags: "{old-release-advice}"
  listed-id: <listed-id> is the ID of its row in the member list.
  stale-id: <stale-id> is the ID of that row in the member list.
  learner-id: <learner-id> is the ID of the learner in the member list.
  new-id: <new-id> is the id that "member add" printed.
  collect-and-analyze: "{missing-nodes}"
  nodes: <nodes> are the machines that run etcd, with spaces between them and no quotes.
  name: &identity <name> and <peer-url> are its --name and --initial-advertise-peer-urls.
  peer-url: *identity
  data-dir: <data-dir> is its --data-dir, which it logs at each start. If it has a separate --wal-dir, do the same with that.
  etcd-user: <etcd-user> is the User= of its unit, or the user of its container.
  snapshot: <snapshot> is the path of that file.
  save-pod-log: The first command saves the log, which goes with the pod.
  printed-cluster: <printed-cluster> is the value of ETCD_INITIAL_CLUSTER that "member add" printed.
  newest-db: <newest-db> is the path of that copy.
  larger-quota: <larger-quota> is in bytes. Begin with twice the present quota. etcd advises at most 8 GiB.
  logs: <logs> are the files and options that you gave it this time, with no quotes. If you piped the logs in, pipe them again.
  best-member: <best-member> is the name or id of that member.
  new-address: <new-address> is the node's address now.
  new-peer-url: <new-peer-url> is its peer URL with the new address.

procedures:
  check-members:
    - do: List the members.
      run: "{list-members}"
      kind: check
      action: check-members

  check-status:
    - do: See which members answer, which one leads, and how large their databases are.
      run: "{etcdctl-program} --endpoints={all-endpoints} endpoint status -w table"
      kind: check
      action: check-status

  check-size:
    - do: See how large the databases are now.
      run: "{etcdctl-program} --endpoints={all-endpoints} endpoint status -w table"
      kind: check
      action: check-status

  check-quorum:
    - do: Check the quorum. {majority-answers}, and one must show IS LEADER = true. If not, {without-majority}.
      run: "{etcdctl-program} --endpoints={healthy-endpoints} endpoint status -w table"
      kind: check
      action: check-quorum

  # A read needs a quorum, and unlike a health check it works under an alarm.
  await-quorum:
    - do: Wait until the cluster can serve a read. If this fails, stop here and collect again.
      run: "{etcdctl} get health"
      kind: check
      action: await-quorum
      retry: true
      except: [no-etcdctl]
    - {procedure: check-quorum, platform: [no-etcdctl]}

  check-data:
    - do: On {member}, check that its data is there. If this fails, do not start it.
      run: ls {data-path}/member/snap/db
      kind: check
      action: check-data
      on: member

  check-alarms:
    - do: List the alarms. If one is CORRUPT, the members have different data, and you must repair that first.
      run: "{etcdctl} alarm list"
      kind: check
      action: check-alarms

  # Without --rev each member hashes at its own revision, and a sound cluster under load shows an odd one out.
  check-hashes:
    - do: >-
        Compare the hashes of all members at one revision. A member whose hash differs from the others is damaged. Repeat
        this if the compact revisions differ, or if a member has not reached that revision.
      run: revision=$({read-revision}) && {etcdctl} endpoint hashkv --cluster --rev="$revision" -w json
      kind: check
      action: check-hashes

  check-certificates:
    - do: On {member}, read the dates, issuer and names of the certificates.
      run: for file in {certificate-files}; do openssl x509 -in "$file" -noout -dates -issuer -ext subjectAltName; done
      kind: check
      on: member

  read-log:
    - do: Get the log of {member}. Give it to etcdlogdoctor together with the other logs.
      kind: check
      on: member
      when: member and not has-log
    - do: Get the etcd logs that are missing from this input, one for each member. Give all logs to etcdlogdoctor together.
      kind: check
      when: not (member or has-log)
    - {do: "In the log of {member}, read the last lines before each exit.", kind: check, on: member, when: has-log}

  backup:
    - do: Take a backup. If that fails, stop here.
      run: "{etcdctl} snapshot save {backup-file}"
      kind: backup
      action: backup

  back-up-each:
    - {procedure: back-up-member, on: each}
    - {do: Do the same for each other member., kind: backup, when: not all-known}

  back-up-member:
    - do: Save a snapshot of {member}. {may-differ}
      run: "{etcdctl-program} --endpoints={client-url} {save-own-snapshot}"
      kind: backup
      action: back-up-member

  verify:
    - do: Verify that every member is healthy.
      run: "{etcdctl} endpoint health --cluster"
      kind: verify
      retry: true
      action: verify

  edit-config:
    - do: Make the change for {member} in {config-place}.
      action: edit-config
      on: member

  end-forced-start:
    - procedure: remove-force-by-hand

  remove-force-by-hand:
    - do: Remove --force-new-cluster (on k3s and RKE2, --cluster-reset) from the settings of {member}.
    - procedure: edit-config

  stop-member:
    - {do: "Stop etcd on {member}. Make sure that nothing starts it again.", action: stop-etcd, on: member}

  start-member:
    - {do: "Start etcd on {member}.", effect: start, action: start-etcd, on: member}

  restart-member:
    - {do: "Restart etcd on {member}. Restart only one member at a time.", effect: restart, action: restart-etcd, on: member}

  renew-certificates:
    - do: >-
        Copy the old certificates of {member}. Then put new ones from the same CA at the same paths.
        etcd reads them for each new connection. Only a new CA file needs a restart.
      action: renew-certificates
      on: member

  # Removing comes first because etcd refuses it without a quorum, so the data is touched only once one is proven.
  swap-member:
    - procedure: mind-other-faults
    - procedure: check-entry
    - procedure: backup
    - procedure: remove-entry
    - procedure: join-afresh

  readmit-member:
    - procedure: mind-other-faults
    - procedure: backup
    - procedure: remove-if-listed
    - procedure: join-afresh

  check-entry:
    - do: List the members. {has-its-id}
      run: "{list-members}"
      kind: check
      action: check-members

  check-listed:
    - do: >-
        List the members. If {member} has rejoined and is healthy, skip to the last step. If other members are missing
        that nobody removed, stop here and collect again. One member was then forced to start alone, and may lack writes.
      run: "{list-members}"
      kind: check
      action: check-members
      when: not foreign
    - do: List the members. {member} belongs to another cluster, even if this list shows it as started.
      run: "{list-members}"
      kind: check
      action: check-members
      when: foreign

  remove-entry:
    - do: Remove {member} from the cluster. If that fails, stop here.
      run: "{remove-by-id} {entry-id}"
      erases: the membership of {member}. Its id can never be used again
      effect: replace
      action: remove-member

  # The id in its own log is dead, or belongs to another cluster.
  remove-leftover-entry:
    - do: >-
        Remove the entry that has the peer URL of {member}, unless it has the name of another member. If that fails, stop
        here.
      run: "{remove-by-id} {listed-id}"
      when: not no-row
      erases: the membership of {member}. Its id can never be used again
      effect: replace
      action: remove-member

  remove-stale-entry:
    - do: Remove that entry. The id below must be the one in its row.
      run: "{remove-by-id} {stale-id}"
      erases: that entry's membership. Its id can never be used again
      effect: replace
      action: remove-member

  join-afresh:
    - procedure: stop-member
    - {procedure: compare-with-cluster, when: not no-db and (removed or no-row or (cluster-id and not same-cluster))}
    - procedure: move-data-aside
    - procedure: add-member

  # A member that was thrown out, or that ran apart, may be the one with the newest data.
  compare-with-cluster:
    - do: Read the cluster's revision.
      run: "{read-revision}"
      kind: check
      action: check-revision
    - do: >-
        On {member}, read the revision of its own data. If that is higher, stop here and keep both copies. It then
        has writes that the cluster does not have.
      run: "{etcdutl} snapshot status {data-path}/member/snap/db -w table"
      kind: check
      action: compare-revisions
      on: member
    - do: >-
        A restore can raise the cluster's revision by a billion. If the cluster was restored from older data than that of
        {member}, and you need the writes in between, stop here and keep both copies.
      kind: check
      when: foreign

  move-data-aside:
    - do: On {member}, move the old data aside, if it has any{from-working-directory}.
      run: "{unless-empty} mv {data-path}/member {data-path}/member.old-{timestamp}{and-move-wal}"
      erases: the old data of {member}{and-own-writes}. Nothing is deleted. The files move to member.old-*
      effect: replace
      action: move-data
      on: member

  add-member:
    - do: Add {member} to the cluster.
      run: "{etcdctl} member add {name} --peer-urls={peer-url} {learner-flag}"
      retry: true
      effect: replace
      action: add-member
    - procedure: configure-join
    - procedure: start-member
    - do: Make {member} a voter. etcd refuses until it has caught up.
      run: "{etcdctl} member promote {find-new-id}"
      retry: true
      action: promote-member
      when: not room-for-voter and not version < 3.4.0
    # "endpoint health --cluster" leaves out a member that has not started.
    - do: Wait until {member} is listed as started. If it is not, read its log.
      run: "{etcdctl} member list | grep -F {peer-url}, | grep -F ', started,'"
      kind: check
      retry: true
      when: room-for-voter or version < 3.4.0

  configure-join:
    - do: >-
        On {member}, change two settings in {config-place}. Set initial-cluster-state to "existing". Set initial-cluster to
        {joined-list}.
      action: configure-join
      on: member

  promote-learner:
    - procedure: check-members
    - do: Promote the learner. etcd refuses until it has caught up, so you may have to try again.
      run: "{etcdctl} member promote {learner-id}"
      branch: a learner is listed as started, and is meant to vote
      action: promote-member

  compact:
    - do: Compact the history. If etcd answers "has been compacted", this was done already, so go on.
      run: >-
        revision=$({read-revision}) && {etcdctl} --command-timeout=5m compact --physical "$revision"
      erases: the earlier revisions of every key. The current values stay
      action: compact

  defragment-members:
    - do: Defragment {member}. It answers no request until this is done.
      run: "{etcdctl-program} --endpoints={client-url} --command-timeout=5m defrag"
      action: defragment
      on: each
      when: all-known and all-serve
    # "defrag --cluster" would wait five minutes for each member that is dead.
    - do: Defragment the members that answer, one after the other. Each answers no request until its turn is over.
      run: >-
        {etcdctl-program} --endpoints="$({etcdctl} endpoint status --cluster | cut -d, -f1 | paste -sd, -)"
        --command-timeout=5m defrag
      action: defragment
      when: not (all-known and all-serve)

  disarm-alarms:
    - do: Clear the alarms.
      run: "{etcdctl} alarm disarm"
      retry: true
      action: disarm

  raise-quota:
    - do: Raise --quota-backend-bytes to {larger-quota} on every member.
      action: raise-quota
    - {procedure: edit-config, on: all}
    - {procedure: restart-member, on: all}

  # Where one change reaches all members, and restarts them.
  raise-quota-centrally:
    - do: Raise etcd's quota-backend-bytes to {larger-quota}.
      action: raise-quota
    - procedure: edit-config

  upgrade:
    - do: >-
        Move to the newest patch release (3.4.45, 3.5.33, 3.6.14 or 3.7.1), one member and one minor version at a time. All
        members need 3.5.32 or later before 3.6, or removed members can come back, and 3.6.11 or later before 3.7.
      action: upgrade
    - do: With authentication on, 3.4 to 3.5 cannot be done as a rolling upgrade.
      when: version < 3.5.0

  upgrade-distribution:
    - do: >-
        etcd comes with the distribution, so upgrade that, one minor version at a time. Take its newest patch release before
        each step. etcd must be at 3.5.32 or later before 3.6, and at 3.6.11 or later before 3.7.
      action: upgrade

  move-member:
    - {procedure: check-members, when: not alone}
    - do: Tell the cluster the new peer URL of {member}. This needs a quorum among the others.
      run: "{etcdctl} member update {entry-id} --peer-urls={new-peer-url}"
      action: update-member
      when: not alone
    - procedure: take-new-address
    - do: Record the new peer URL. Send this and the last command to its new client URL.
      run: "{etcdctl-program} --endpoints={new-client-url} member update {entry-id} --peer-urls={new-peer-url}"
      action: update-member
      retry: true
      when: alone

  take-new-address:
    - {do: "Issue certificates for {member} that name the new address.", action: renew-certificates, on: member, when: tls}
    - procedure: write-new-address
    - procedure: restart-member

  write-new-address:
    - do: On {member}, put the new address in the listen and advertise URLs, in {config-place}.
      action: edit-config
      on: member

  stop-clients:
    - do: >-
        Stop the clients that watch or cache keys, such as Kubernetes API servers. If you use Patroni, it demotes the
        PostgreSQL primary while etcd is down.
      action: stop-clients

  start-clients:
    - {do: Start the clients again., action: start-clients}

  restart-clients:
    - do: Restart the clients that watch or cache keys, and every Kubernetes API server first. They then read all keys again.
      action: restart-clients

  restore-cluster:
    - procedure: rebuild-cluster

  rebuild-cluster:
    - procedure: stop-clients
    - procedure: choose-survivor
    - do: >-
        The survivor is the member with the highest revision on the side that you chose. {or-name-survivor} If only a
        snapshot of that side can be read, {use-snapshot}. Every write since that snapshot is then lost.
      kind: check
      when: side-open
    - procedure: restore-survivor
      on: survivor
    - {procedure: disarm-alarms, when: chosen}  # they are kept in the db file
    - procedure: start-clients
    - procedure: regrow-cluster
      when: not alone

  # A member that was restarted without a quorum answers no request, so the files are compared.
  choose-survivor:
    - {procedure: replay-wal, when: not alone and not irreplaceable and (stopped or not newest)}
    - procedure: stop-member
      on: all
    - {procedure: copy-data, on: all, when: irreplaceable}
    - {procedure: replay-alone, on: survivor, when: chosen and irreplaceable and down and not is-damaged}
    - procedure: compare-data
      on: all

  # While others run, their leader could replace its db file.
  replay-alone:
    - do: On {member}, check that its files are there. If one is missing, stop here, because etcd could start with no data.
      run: "{has-files}"
      kind: check
    - procedure: start-member
    - do: Wait until the last writes of {member} have reached its db file. It needs no leader for that.
      run: sleep 30
      kind: check
      action: replay-wal
    - procedure: stop-member

  replay-wal:
    - do: >-
        If a member was killed and its data is undamaged, start it on its own data for ten seconds. Only then do its last
        writes reach its db file.
      action: replay-wal
      except: [local-start]
    - do: >-
        On {member}, start etcd for a moment if its data is there. Only then do the last writes of a member that was
        killed reach its db file. Skip a machine that is gone.
      run: if {has-files}; then {start-etcd}; sleep 30; fi
      action: replay-wal
      on: stopped
      platform: [local-start]

  start-peers:
    - do: On {member}, start etcd if its data is there.
      run: if {has-files}; then {start-etcd}; fi
      effect: start
      action: start-peer
      on: peers
      platform: [local-start]
    - {procedure: await-quorum, platform: [local-start]}

  compare-data:
    - do: On {member}, check that the db file can be read, and write down its revision. Do the same for your latest snapshot.
      run: &status "{etcdutl} snapshot status {data-path}/member/snap/db -w table"
      kind: check
      action: check-database
      when: alone and not no-db
    - do: On {member}, write down the revision of the db file, if it can be read.
      run: *status
      kind: check
      action: check-database
      when: not alone and not no-db
    - do: >-
        Do the same for your latest snapshot. The highest revision has the newest data. That is not true if a member was
        restored or forced to start alone: in that case stop here. Do not let etcd start on a machine that comes back, or
        you will have two clusters.
      kind: check
      when: not alone and not irreplaceable
    - do: >-
        Choose a side by the revisions and the numbers of keys. The higher revision is not always the one that you need.
        Clients may have written to both sides, and a restore can add a billion to the revision of old data. Within one
        side, the highest revision has the newest data. {name-sides}
      kind: check
      when: irreplaceable and not chosen
    - do: >-
        If the db file of {chosen} cannot be read, stop here. A member with a higher revision or more keys may have writes
        that {chosen} lacks. If you need those, stop here too. In both cases, run etcdlogdoctor again with another
        member as --survivor.
      kind: check
      when: chosen

  name-survivor:
    - do: The survivor is the member whose db file has the highest revision. {or-name-survivor}
      kind: check
      when: not member and not irreplaceable
    - do: >-
        {member} had the newest data when you collected. If another member shows a higher revision now, stop here and
        collect again. If a snapshot does, {use-snapshot}.
      kind: check
      action: confirm-survivor
      when: newest

  restore-survivor:
    - procedure: name-survivor
    - {procedure: copy-data, when: not irreplaceable}
    - {procedure: restore-from-database, when: newest or side-open or chosen}
    - {procedure: restore-from-snapshot, when: alone and no-db}
    - {procedure: restore-from-newest, when: not (newest or side-open or chosen) and not (alone and no-db)}
    - procedure: place-restored
    - procedure: start-member

  # A forced start after a crash cuts entries off the WAL that the db file already has. Members that join and replay that
  # WAL would lack those writes.
  drop-raft-log:
    - {procedure: restore-from-database, on: member}
    - {procedure: place-restored, on: member}

  place-restored:
    - do: On {member}, put the restored data in place.
      run: >-
        chown -R --reference={data-path} {data-path}/restored
        && mv -T --backup=numbered {data-path}/restored/member {data-path}/member {and-place-wal}
        && rmdir {data-path}/restored
      erases: the old data of {member}. Nothing is deleted. The files move to member.~1~
      effect: replace
      action: move-data

  restore-from-newest:
    - procedure: restore-from-database
      branch: the db file of {member} is the newest that can be read
    - procedure: restore-from-other-database
      branch: the db file of another member is the newest
      when: member and not alone
    - procedure: restore-from-snapshot
      branch: a snapshot is newer than any db file that can be read

  copy-data:
    - do: On {member}, copy the data{from-working-directory}. If that fails, stop here.
      run: "{unless-empty} cp -a {data-path}/. {data-path}.copy-{timestamp} {and-copy-wal}"
      kind: backup
      action: copy-data
      on: member

  # For the platforms whose members are pods with a volume claim.
  keep-volume:
    - do: Have the volume of {member} kept when its claim is deleted. If that fails, stop here.
      run: >-
        kubectl patch pv "$({kubectl-here} get pvc {claim} -o jsonpath='{.spec.volumeName}')"
        -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"} }'
      kind: backup
      on: member

  restore-from-database:
    - do: On {member}, build a one-member cluster from its db file.
      run: "{etcdutl} snapshot restore {data-path}/member/snap/db --skip-hash-check {restore-flags}"
      erases: &behind the old membership, and any write that had not reached this file, as in the last moment before a crash{or-since-snapshot}{and-other-side}
      effect: restore
      action: restore

  restore-from-other-database:
    - do: Copy that file to {member}, and build a one-member cluster from it there.
      run: "{etcdutl} snapshot restore {newest-db} --skip-hash-check {restore-flags}"
      erases: *behind
      effect: restore
      action: restore

  restore-from-snapshot:
    - do: On {member}, build a one-member cluster from that snapshot.
      run: "{etcdutl} snapshot restore {snapshot} {restore-flags}"
      erases: every write since that snapshot{and-other-side}
      effect: restore
      action: restore

  regrow-cluster:
    - do: >-
        The cluster now works with one member. Add the others one at a time, and finish one before you begin the next.
        If a machine is gone, {new-machine}.
      kind: check
    - procedure: join-restored
      on: others

  join-restored:
    - procedure: move-data-aside
    - procedure: add-member
