# The etcd operator owns the configuration, the certificates and the adding of members.
platform: openshift
title: OpenShift
traits: [own-collector, own-restore, fixed-addresses, local-start]
detect:
  signs: [/etc/kubernetes/static-pod-certs/, etcd-all-certs, openshift-etcd, dataDir has been destroyed, but dataDir exists, EtcdMember found, EtcdMembersDegraded]
  unless: /var/lib/microshift/

snippets:
  node-kind: control-plane node
  # The container presets the certificates and all endpoints, and etcdctl refuses a flag that shadows a variable.
  etcdctl-program: "{in-etcd-pod} env -u ETCDCTL_ENDPOINTS etcdctl"
  in-etcd-pod:
    - {text: "oc -n openshift-etcd exec {healthy-pod} -c etcdctl --", when: quorum == "survives" and not alone}
    - "{in-etcd-container}"
  in-etcd-container: crictl exec "$(crictl ps -q --name '^etcdctl$')"
  data-path: /var/lib/etcd
  patch-etcd: oc patch etcd cluster --type=merge -p
  delete-secrets: oc -n openshift-etcd delete secret etcd-peer-{node} etcd-serving-{node} etcd-serving-metrics-{node}
  config-place: the resource etcd/cluster (the operator overwrites the files on the nodes)
  redeploy: >-
    '{"spec": {"forceRedeploymentReason": "recovery-'{timestamp}'"} }'
  guard-off: >-
    {patch-etcd} '{"spec": {"unsupportedConfigOverrides": {"useUnsupportedUnsafeNonHANonProductionUnstableEtcd": true} } }'
  guard-on: >-
    {patch-etcd} '{"spec": {"unsupportedConfigOverrides": null} }'
  save-log: tar -czhf /var/tmp/etcd-logs-{timestamp}.tar.gz /var/log/pods/openshift-etcd_etcd-*
  manifest-out: >-
    {save-log}; mv --backup=numbered /etc/kubernetes/manifests/etcd-pod.yaml /etc/kubernetes/
  manifest-in: mv -n /etc/kubernetes/etcd-pod.yaml /etc/kubernetes/manifests/
  start-etcd: test -e /etc/kubernetes/manifests/etcd-pod.yaml || {manifest-in}

notes:
  quota-gib: <quota-gib> is the new quota in GiB. It can be from 8, the default, to 32, and cannot be lowered again.
  collect: |
    OpenShift has a collector of its own. Run these where oc works:
        oc adm must-gather --dest-dir=must-gather
        etcdlogdoctor analyze must-gather
    With the API server down, ask each control-plane node:
        etcdlogdoctor collect | ssh core@NODE sudo sh > NODE.tar.gz
  in-etcd-container: Run this as root on {healthy-host}. {or-elsewhere}
  node: <node> is its name in "oc get nodes".
  save-log: The tar command saves etcd's logs first, because the kubelet deletes them with the pod.
  etcdutl: Download {etcdutl} with the etcd release of your version.
  backup-dir: <backup-dir> is the folder that cluster-backup.sh wrote.

procedures:
  read-log:
    - do: On {member}, read the log of the latest etcd container.
      run: crictl logs --tail 2000 "$(crictl ps -a -q --latest --name '^etcd$')"
      kind: check
      on: member

  check-certificates:
    - do: The etcd operator renews the certificates. See what it reports.
      run: oc describe clusteroperator etcd
      kind: check

  backup:
    - do: >-
        As root on {member}, take a backup. The script refuses while an operator is Progressing or the API is down. In
        that case, add --force before the path. If that also fails, stop here.
      run: /usr/local/bin/cluster-backup.sh /home/core/assets/backup-{timestamp}
      kind: backup
      action: backup
      on: healthy

  back-up-member:
    - do: As root on {member}, take a backup of that member. {may-differ}
      run: /usr/local/bin/cluster-backup.sh --force /home/core/assets/backup-{timestamp}
      kind: backup
      action: back-up-member

  stop-member:
    - do: As root on {member}, stop etcd by moving its manifest away. The command waits until the kubelet has stopped it.
      run: "{manifest-out} && sleep 30 && while crictl ps -q --name '^etcd$' | grep -q .; do sleep 2; done"
      action: stop-etcd
      on: member

  start-member:
    - do: As root on {member}, start etcd by moving its manifest back. The kubelet must be running.
      run: "{start-etcd}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: As root on {member}, restart etcd. Finish one member before you restart the next.
      run: "{manifest-out} && sleep 30 && {manifest-in}"
      effect: restart
      action: restart-etcd
      on: member

  renew-certificates:
    - procedure: check-certificates
    - procedure: backup
    - do: Delete the certificates of {member}. The operator creates new ones.
      run: "{delete-secrets}"
      erases: the etcd certificates and keys of {member}
      action: renew-certificates

  # A later restore on this node refuses a data directory that is not empty.
  move-data-aside:
    - do: As root on {member}, move the old data out of the data directory.
      run: mv {data-path}/member {data-path}-member.old-{timestamp}
      erases: the old data of {member}. Nothing is deleted. The files move to {data-path}-member.old-*
      effect: replace
      action: move-data
      on: member

  add-member:
    - do: Turn the quorum guard off. Otherwise the operator does nothing while a member is missing.
      run: "{guard-off}"
    - do: >-
        Delete the old certificates of {member}, and tell the operator to deploy etcd again. The operator then adds
        {member}.
      run: >-
        {delete-secrets} && {patch-etcd} {redeploy}
      erases: the etcd certificates and keys of {member}, which the operator issues anew
      effect: replace
      action: add-member
    - do: Turn the quorum guard on again.
      run: "{guard-on}"

  promote-learner:
    - procedure: check-members
    - do: >-
        The operator promotes a learner when it has all the data. If that does not happen, see what the operator
        reports.
      run: oc describe clusteroperator etcd
      kind: check

  restore-cluster:
    - do: >-
        Open an SSH session to every control-plane node now. "oc debug" will not work later, because the API will be
        down.
      kind: check
    - do: >-
        As root on {member}, take a new backup if etcd still runs there. This works without a quorum and without the
        API.
      run: /usr/local/bin/cluster-backup.sh --force /home/core/assets/backup-{timestamp}
      kind: backup
      action: backup
      on: all
    - do: >-
        As root on {member}, stop etcd. If your release does not have this script, move etcd-pod.yaml out of
        /etc/kubernetes/manifests.
      run: "{save-log}; /usr/local/bin/disable-etcd.sh"
      action: stop-etcd
      on: all
    - {procedure: copy-data, on: all, when: irreplaceable}
    - {procedure: compare-data, on: all}
    - {procedure: restore-survivor, on: survivor}
    - {procedure: regrow-cluster, when: not alone}

  restore-survivor:
    - do: >-
        The survivor is the undamaged member with the highest revision. If that is not {member}, do the next steps on
        the survivor instead.
      kind: check
      when: member and not alone and not (side-open or chosen)
    - {do: "The survivor is the undamaged member with the highest revision{on-one-side}.", kind: check, when: not member}
    - {procedure: copy-data, when: not irreplaceable}
    - do: As root on {member}, reset etcd to a cluster of one member.
      run: /usr/local/bin/quorum-restore.sh
      erases: the old membership, and any write that had not reached {member}, or that it took in the last moment before a crash{and-other-side}
      branch: its data is undamaged and this is OpenShift 4.18 or later
      effect: restore
      action: restore
    - do: >-
        As root on {member}, restore the backup that you just took there. If that backup failed, use your latest one.
        The steps differ between releases, so read the guide for your release first.
      run: /usr/local/bin/cluster-restore.sh {backup-dir}
      erases: every write since that backup{and-other-side}
      branch: its data is damaged or the release is older
      effect: restore
      action: restore

  regrow-cluster:
    - do: >-
        Wait until the API answers. Then turn the quorum guard off. Otherwise the operator does nothing while members
        are missing.
      run: "{guard-off}"
      retry: true
    - do: >-
        Create new control-plane Machines for the lost ones, as the guide for your release describes. Then wait for the
        operator with this command.
      run: oc adm wait-for-stable-cluster
      action: regrow
    - {do: Turn the quorum guard on again., run: "{guard-on}"}

  raise-quota:
    - do: >-
        Raise the quota. The operator then restarts the members one at a time. This needs the feature gate
        EtcdBackendQuota and an API server that accepts writes. If the alarm blocks the command, delete objects instead.
      run: >-
        {patch-etcd} '{"spec": {"backendQuotaGiB": {quota-gib} } }'
      action: raise-quota

  restart-clients:
    - do: Restart the API servers, the controller managers and the schedulers, to clear their caches.
      run: >-
        for kind in kubeapiserver kubecontrollermanager kubescheduler; do oc patch "$kind" cluster --type=merge -p {redeploy}; done
      action: restart-clients

  upgrade:
    - procedure: upgrade-distribution
