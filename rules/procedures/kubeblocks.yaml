# The operator owns the membership, and the start script rewrites the configuration.
platform: kubeblocks
title: KubeBlocks
detect:
  signs: [/var/run/etcd/default.etcd, /var/run/etcd/etcd.conf, PEER_FQDNS, apps.kubeblocks.io]

values:
  node: "{host}"
  pod: ["{pod}", "{name}"]

snippets:
  claim: data-{pod}
  etcdctl-program: "{kubectl-here} exec {healthy-pod} -c etcd -- etcdctl {tls-flags}"
  tls-flags:
    - {text: --cacert=/etc/pki/tls/ca.pem --cert=/etc/pki/tls/cert.pem --key=/etc/pki/tls/key.pem, when: tls}
  config-place: the Cluster resource, as the start script rewrites the configuration file

notes:
  namespace: &pods '"kubectl get pods -A -L app.kubernetes.io/instance" shows the namespace, the pods and their cluster.'
  pod: *pods
  healthy-pod: *pods
  cluster: *pods

procedures:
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
    - do: Take a backup, and wait until it is Completed. If it fails, stop here.
      run: kbcli -n {namespace} cluster backup {cluster} --method datafile
      kind: backup
      action: backup

  stop-member:
    - {do: "KubeBlocks cannot stop one pod. Go on with {member} as it is.", action: stop-etcd, on: member}

  start-member:
    - do: Kubernetes starts {member} by itself. See what holds it back, and keep its volume.
      run: "{kubectl-here} describe pod {pod}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: Restart {member}, and only one pod at a time.
      run: "{save-pod-log}; {kubectl-here} delete pod {pod}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - do: Put new certificates from the same CA in the Secret that the Cluster's issuer names. Keep the old ones.
      action: renew-certificates
    - procedure: restart-member

  swap-member: &scale
    - procedure: mind-other-faults
    - procedure: backup
    - procedure: keep-volume
    - do: >-
        Take {member} offline, which removes it from etcd. Wait until the OpsRequest has succeeded. It may stall while etcd is
        down in that pod, since the add-on asks the leaving pod for its id. The others keep serving then, and removing the
        member by hand does not help: take it to the KubeBlocks project.
      run: >-
        {save-pod-log}; kbcli -n {namespace} cluster scale-in {cluster} --components=etcd --replicas=1 --offline-instances={pod}
      erases: the membership and the volume claim of {member}; the volume is kept as Released
      effect: replace
      action: remove-member
      on: member
    - procedure: add-member

  readmit-member: *scale

  add-member:
    - do: Scale out by one. The operator adds the new member.
      run: kbcli -n {namespace} cluster scale-out {cluster} --components=etcd --replicas=1
      effect: replace
      action: add-member

  restore-cluster:
    - do: Find the latest completed Backup.
      run: "{kubectl-here} get backups.dataprotection.kubeblocks.io"
      kind: check
    - do: Keep the old Cluster and snapshot its volumes, which may hold newer writes than the Backup.
      kind: backup
    - do: There is no repair in place. Restore that Backup into a new Cluster, verify it there, and move the clients over.
      erases: every write since that Backup
      effect: restore
      action: restore
    - procedure: restart-clients

  raise-quota:
    - procedure: raise-quota-centrally
