# Which repair fits which cluster. The commands are in the files of the platforms.
procedures:
  replace-member:
    - {procedure: choose-replacement, when: not resolved}

  choose-replacement:
    - {procedure: check-quorum, when: not alone and not pair}
    - {procedure: check-status, when: pair}
    - {procedure: swap-member, when: quorum-without == "survives"}
    - {procedure: restore-cluster, when: alone or pair}
    - {procedure: swap-or-restore, when: quorum-without != "survives" and not alone and not pair}

  swap-or-restore:
    - procedure: wait-for-quorum
      branch: there is no leader, but other members are only down
    - procedure: swap-member
      branch: the others have a leader
    - procedure: restore-cluster
      branch: a majority is gone for good
      when: voters > 1
    - procedure: restore-cluster
      branch: it is the only member, or a majority is gone for good
      when: not voters > 1

  rejoin-member:
    - {procedure: choose-rejoining, when: not resolved}

  # The data of a member that was removed is out of date, so the cluster is never restored from it.
  choose-rejoining:
    - procedure: check-quorum
    - procedure: wait-for-quorum
      branch: there is no leader
      when: quorum != "survives"
    - procedure: readmit-member
      branch: the others have a leader
      when: quorum != "survives"
    - procedure: readmit-member
      when: quorum == "survives"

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
      when: quorum != "survives"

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
    - procedure: backup
    - procedure: remove-stale-entry

  reclaim-space:
    - {procedure: free-space, when: not resolved}

  free-space:
    - procedure: check-alarms
    - procedure: backup
    - procedure: compact
    - procedure: defragment-members
    - procedure: disarm-nospace

  defragment:
    - procedure: check-status
    - procedure: backup
    - procedure: defragment-members

  disarm-nospace:
    - procedure: disarm-alarms
      branch: NOSPACE is the only kind of alarm listed

  mind-other-faults:
    - do: >-
        Repair one member at a time. Also down or at fault: {also-broken}. etcd refuses a new member while a listed
        voter is down, so first start any that is only stopped.
      kind: check
      when: also-broken
