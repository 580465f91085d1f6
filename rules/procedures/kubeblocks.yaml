# The start script rewrites the configuration. A member is replaced inside its pod, because scaling in asks the leaving
# pod for its id, and so never ends for a member that is down.
platform: kubeblocks
title: KubeBlocks
traits: [no-ssh, pod-volumes, fixed-addresses, own-restore]
detect:
  signs: [/var/run/etcd/default.etcd, /var/run/etcd/etcd.conf, PEER_FQDNS, apps.kubeblocks.io]

values:
  node: "{host}"
  pod: ["{pod}", "{name}"]

snippets:
  # It has the image and the volumes of etcd's container, and keeps running while etcd fails.
  in-agent: "{kubectl-here} exec {pod} -c kbagent --"
  data-path: /var/run/etcd/default.etcd
  etcdutl: "{in-agent} etcdutl"
  etcdctl-program: "{kubectl-here} exec {healthy-pod} -c etcd -- etcdctl {tls-flags}"
  tls-flags:
    - {text: --cacert=/etc/pki/tls/ca.pem --cert=/etc/pki/tls/cert.pem --key=/etc/pki/tls/key.pem, when: tls}
  config-place: the Cluster resource (the start script overwrites the configuration file)
  save-own-snapshot: snapshot save /tmp/backup.db && {kubectl-here} cp -c etcd {healthy-pod}:/tmp/backup.db {own-backup-file}

notes:
  in-agent: The container kbagent exists in KubeBlocks 1.0 and later.
  namespace: &pods '"kubectl get pods -A -L app.kubernetes.io/instance" shows the namespace, the pods and their cluster.'
  pod: *pods
  healthy-pod: *pods
  cluster: *pods

procedures:
  mind-platform:
    - do: >-
        These steps follow KubeBlocks' source, and were not tried on it. They may stall, because its controller also acts
        on the pods. If they do, keep the volumes. Do not scale in to remove a member that is down: that never ends, since
        KubeBlocks asks the leaving pod for its ID.
      kind: check
      when: replaces

  read-log:
    - do: Read the log of {member}. Add --previous for the run that failed.
      run: "{kubectl-here} logs {pod} -c etcd --tail=2000"
      kind: check
      on: member

  check-certificates:
    - do: Read the dates, issuer and names of the certificate of {member}.
      run: >-
        {kubectl-here} exec {pod} -c etcd -- cat /etc/pki/tls/cert.pem
        | openssl x509 -noout -dates -issuer -ext subjectAltName
      kind: check
      on: member

  backup:
    - do: Take a backup, and wait until its status is Completed. If it fails, stop here.
      run: kbcli -n {namespace} cluster backup {cluster} --method datafile
      kind: backup
      action: backup

  stop-member:
    - {do: "KubeBlocks cannot stop one pod. Leave the pod of {member} as it is.", action: stop-etcd, on: member}

  start-member:
    - do: Kubernetes starts {member} by itself. Under Events, see why it does not run. Do not delete its volume.
      run: "{kubectl-here} describe pod {pod}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: Restart {member}. Wait until it is ready before you restart another pod.
      run: "{save-pod-log}; {kubectl-here} delete pod {pod}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: >-
        Keep a copy of the Secret that is named in the Cluster's issuer. Then put new certificates from the same CA into
        it.
      action: renew-certificates
    - procedure: restart-member

  # In this order, a restart in between cannot found a new cluster on the empty directory.
  move-data-aside:
    - do: Tell {member} to join the existing cluster. Its start script keeps this one setting.
      run: >-
        {in-agent} sed -i 's/^initial-cluster-state:.*/initial-cluster-state: existing/' /var/run/etcd/etcd.conf
      action: configure-join
      on: member
    - do: Rename the old data of {member}, if it has any.
      run: "{in-agent} mv {data-path}/member {data-path}/member.old-{timestamp}"
      erases: the old data of {member}. Nothing is deleted. The files move to member.old-*
      effect: replace
      action: move-data
      on: member

  configure-join:
    - procedure: restart-member

  copy-data:
    - do: Copy the data of {member}, on its own volume. If that fails, stop here.
      run: "{in-agent} cp -a {data-path}/. {data-path}.copy-{timestamp}"
      kind: backup
      action: copy-data
      on: member

  announce-survivor:
    - procedure: announce-backup

  restore-cluster:
    - do: Find the latest completed Backup.
      run: "{kubectl-here} get backups.dataprotection.kubeblocks.io"
      kind: check
    - do: >-
        Do not delete the old Cluster. Take snapshots of its volumes, because they may have newer writes than the
        Backup.
      kind: backup
    - do: >-
        Restore that Backup into a new Cluster. KubeBlocks cannot restore into the old one. Check the data, and then
        point the clients to the new Cluster.
      erases: every write since that Backup{and-other-side}
      effect: restore
      action: restore
    - procedure: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally
