# Which repair fits which cluster. The commands are in the files of the platforms.
procedures:
  # The planner puts this before every plan that starts, restarts, replaces or restores a member.
  precautions:
    - procedure: mind-quorum
    - procedure: mind-platform

  mind-platform: []

  mind-quorum:
    - do: >-
        This plan restarts a member while the cluster is short of members. Unless it is what brings the others back,
        restore them first: each restart takes one more member away.
      kind: check
      action: mind-quorum
      when: restarts and not replaces and (serving or not blamed) and (also-broken or quorum == "lost")

  replace-member:
    - {procedure: choose-replacement, when: not resolved}

  choose-replacement:
    - {procedure: replace-only-member, when: alone}
    - {procedure: replace-one-of-two, when: pair}
    - {procedure: replace-one-of-many, when: not alone and not pair}

  replace-only-member:
    - do: >-
        Make sure that {member} is the only member. Its own settings cannot tell, as others may have joined since.
        If there are others, stop here and give etcdlogdoctor their logs too.
      kind: check
    - procedure: restore-cluster

  # While both serve they have a quorum, so one can be removed. k3s and RKE2 stop it first, which ends that quorum.
  replace-one-of-two:
    - procedure: check-status
    - {procedure: swap-member, when: serving and quorum == "survives", except: [k3s, rke2]}
    - {procedure: restore-other-of-two, when: serving and quorum == "survives", platform: [k3s, rke2]}
    - {procedure: restore-other-of-two, when: not (serving and quorum == "survives")}

  restore-other-of-two:
    - do: >-
        Make sure that there are just two members. If the other has a leader while {member} is down, the log is out of
        date: stop here and give etcdlogdoctor the current logs of all members.
      kind: check
    - procedure: restore-cluster

  replace-one-of-many:
    - procedure: check-quorum
    - {procedure: swap-member, when: quorum-without == "survives"}
    - {procedure: swap-or-restore, when: quorum-without != "survives"}

  swap-or-restore:
    - procedure: wait-for-quorum
      branch: there is no leader, but other members are only down
    - procedure: swap-member
      branch: the others have a leader
    - procedure: restore-or-refer
      branch: a majority is gone for good
      when: voters > 1
    - procedure: restore-or-refer
      branch: it is the only member, or a majority is gone for good
      when: not voters > 1

  # With no sign that it is needed and no member to aim it at, a restore is nine steps of placeholders.
  restore-or-refer:
    - {procedure: restore-cluster, when: quorum-without == "lost" or survivor-known}
    - do: >-
        Keep every data directory as it is, and follow the restore that
        "etcdlogdoctor explain quorum-lost --platform {platform}" prints.
      action: look-up-restore
      when: quorum-without != "lost" and not survivor-known

  rejoin-member:
    - {procedure: choose-rejoining, when: not resolved}

  # The data of a member that was removed or never belonged is not the cluster's, so nothing is restored from it.
  choose-rejoining:
    - procedure: check-quorum
    - procedure: wait-for-quorum
      branch: there is no leader
      when: quorum-without != "survives"
    - procedure: readmit-if-absent
      branch: the others have a leader
      when: quorum-without != "survives"
    - procedure: readmit-if-absent
      when: quorum-without == "survives"

  readmit-if-absent:
    - procedure: check-listed
    - procedure: readmit-member

  wait-for-quorum:
    - do: >-
        Bring the other members back on their own data, never on an empty directory. Change no membership and keep
        the data of {member}. Go on when they have a leader.
      action: start-others

  restore-quorum:
    - {procedure: choose-recovery, when: not resolved}

  choose-recovery:
    - procedure: check-status
    - do: >-
        Find out whether the missing members still have their data. Never start one on an empty data directory:
        two such members can outvote the one that has the data.
      kind: check
      action: check-machines
    - procedure: start-member
      on: down
      branch: they are only down or cut off, with their data intact
    - procedure: restore-cluster
      branch: there is no leader and a majority is gone for good
      when: quorum != "survives" and voters > 1
    - procedure: restore-cluster
      branch: there is no leader, and the only member is damaged or a majority is gone for good
      when: quorum != "survives" and not voters > 1

  remove-stale-member:
    - {procedure: check-members, when: not resolved}
    - procedure: drop-stale-entry
      branch: an entry's process is gone for good or will never start
      when: not resolved

  settle-learner:
    - procedure: promote-learner
    - procedure: drop-stale-entry
      branch: an entry's process is gone for good or will never start
      when: not resolved

  drop-stale-entry:
    - {procedure: check-quorum, when: quorum != "survives"}
    - procedure: backup
    - procedure: remove-stale-entry

  reclaim-space:
    - {procedure: free-space, when: not resolved}

  free-space:
    - procedure: check-alarms
    - procedure: backup
    - procedure: compact
    - procedure: defragment-members
    - procedure: check-status
    - procedure: make-room
      branch: a database still takes more than half of the quota
    - procedure: disarm-nospace

  make-room:
    - do: >-
        Live keys fill it, so the alarm would soon be back. See which kinds there are most of. If you can delete enough, do
        that and start over from the compaction.
      run: "{etcdctl} get '' --prefix --keys-only | cut -d/ -f1-3 | grep . | sort | uniq -c | sort -rn | head"
      kind: check
      except: [talos]
    - procedure: raise-quota

  change-address:
    - {procedure: move-member, platform: &by-hand [generic, systemd, docker, kubeadm]}
    - do: >-
        This platform has no way to give a member another address. Replace the member, as "etcdlogdoctor explain wal-corrupt
        --platform {platform}" describes.
      except: *by-hand

  defragment:
    - procedure: check-status
    - procedure: backup
    - procedure: defragment-members

  disarm-nospace:
    - procedure: disarm-alarms
      branch: NOSPACE is the only kind of alarm listed

  # After a forced start or a restore, the members that were left behind may hold the only copy of some writes.
  compare-forks:
    - procedure: compare-sides
    - do: >-
        Start the members of that side. If they get a leader, replace each of the others as "etcdlogdoctor explain
        member-removed --platform {platform}" describes. If not, follow the restore of "etcdlogdoctor explain quorum-lost
        --platform {platform}". Either way the writes that only the other side has stay behind in the copies.
      action: look-up-restore
    - procedure: start-clients

  compare-sides:
    - do: >-
        Keep the data of {irreplaceable} as it is. The cluster was split by a forced start or a restore, and that data
        may hold writes which the other side lacks.
      kind: check
      action: keep-data
    - procedure: stop-clients
    - {procedure: stop-member, on: all}
    - {procedure: copy-data, on: all}
    - {procedure: compare-data, on: all}

  undo-forced-start:
    - procedure: compare-sides
    - procedure: return-to-cluster
      branch: "the data of {irreplaceable} is the one that you need"
    - procedure: keep-forced-member
      branch: "the data of {member} is the one that you need"
    - procedure: start-clients

  keep-forced-member:
    - do: Go on with {member} as the survivor.
      erases: the writes that only the other side has, which stay in the copies
      action: choose-side
    - procedure: start-member
    - procedure: regrow-cluster

  return-to-cluster:
    - do: >-
        Leave {member} stopped. Start {irreplaceable} on their own data, and wait until they have a leader. If too few of them
        start, restore from the newest instead, as "etcdlogdoctor explain quorum-lost --platform {platform}" describes.
      erases: the writes that only the other side has, which stay in the copies
      action: start-others
    - procedure: swap-member

  mind-other-faults:
    - do: >-
        Repair one member at a time. Also down or at fault: {also-broken}. etcd refuses a new member while a listed
        voter is down, so first start any that is only stopped.
      kind: check
      when: also-broken and not (version >= 3.6.11 or (version >= 3.5.30 and version < 3.6.0))
    - do: >-
        Repair one member at a time. Also down or at fault: {also-broken}. etcd accepts a new member only if the running
        voters are still a majority afterwards, so first start any that is only stopped.
      kind: check
      when: also-broken and (version >= 3.6.11 or (version >= 3.5.30 and version < 3.6.0))
