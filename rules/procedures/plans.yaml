# Which repair fits which cluster. The commands are in the files of the platforms.
procedures:
  # The planner puts this before every plan that starts, restarts, replaces or restores a member.
  precautions:
    - procedure: mind-quorum
    - procedure: mind-platform

  mind-platform: []

  mind-quorum:
    - do: >-
        This plan restarts a member while other members are out. A restart takes one more member away. Bring the others
        back first, unless they need this change to come back.
      kind: check
      action: mind-quorum
      when: restarts and not replaces and (serving or not blamed) and (also-broken or quorum == "lost")
    - {procedure: await-started, when: restarts and not replaces and (serving or not blamed) and started}

  await-started:
    - procedure: check-status
    - do: Restart no other member until {started} can answer and vote. A restart could otherwise cost the quorum.
      kind: check
      action: mind-quorum

  get-missing-log:
    - {procedure: read-log, when: not has-log}

  # The planner puts this last, if the plan changed anything.
  collect-again:
    - do: Collect the logs and the state again. The repair is finished when the report shows no active fault.
      run: "{collect-and-analyze}"
      kind: verify
      action: collect-again
      except: [own-collector, no-ssh]
    - do: >-
        Collect again with the commands that this prints, and give the files to "etcdlogdoctor analyze". The repair is
        finished when the report shows no active fault.
      run: &own-collector etcdlogdoctor collect --platform {platform}
      kind: verify
      action: collect-again
      platform: [own-collector]
    - do: Collect the state again. The repair is finished when the report shows no active fault.
      run: "{etcdctl} endpoint status --cluster -w json 2>&1 | etcdlogdoctor analyze"
      kind: verify
      action: collect-again
      platform: [no-ssh]

  # The one command that settles most, for a report that was made from logs alone.
  gather-evidence:
    - do: Collect the logs and the current state of every member. The plan then has fewer questions.
      run: "{collect-and-analyze}"
      kind: check
      action: collect
      except: [own-collector, no-ssh]
    - do: This prints the commands that collect the current state. Give their files to "etcdlogdoctor analyze".
      run: *own-collector
      kind: check
      action: collect
      platform: [own-collector]
    - do: Save the current state of every member. Give state.txt to "etcdlogdoctor analyze" together with the logs.
      run: "{etcdctl-program} --endpoints={all-endpoints} endpoint status -w json > state.txt 2>&1"
      kind: check
      action: collect
      platform: [no-ssh]

  replace-member:
    - {procedure: choose-replacement, when: not resolved and not unlisted}
    - {procedure: choose-rejoining, when: not resolved and unlisted}

  choose-replacement:
    - {procedure: replace-only-member, when: alone}
    - {procedure: replace-one-of-two, when: pair}
    - {procedure: replace-one-of-many, when: not alone and not pair and not majority-damaged}
    - {procedure: restore-for-certain, when: not alone and not pair and majority-damaged}

  # The planner puts this in place of a replacement, where the log is older than the member list.
  ask-successor:
    - do: >-
        The member list has another ID for {member} than its log, and that member has started. It seems to have been
        replaced since this log was written, so remove nothing. If it is not healthy, its current log will say why.
      kind: check

  # A member that was wiped can vote for one that lacks committed entries. Whoever has those refuses that leader's log.
  replace-stuck-member:
    - do: >-
        {member} may have committed writes that the others lost, as happens when a member is wiped and votes again. It can
        then never follow them. The next steps lose the writes that only {member} has. If you need those, stop here and keep
        its data directory.
      kind: check
      action: mind-own-writes
    - procedure: confirm-quorum
    - procedure: swap-member

  restore-if-alone:
    - {procedure: replace-member, when: alone}

  look-for-data:
    - do: >-
        On {member}, confirm that the db file is missing. If it is there, stop here and collect again. If not, look for a
        volume that is not mounted. If you find the data, put it back, start etcd, and skip to the last step.
      run: ls {data-path}/member/snap/db
      kind: check
      except: [no-shell]
      on: member

  leave-for-next-report:
    - do: >-
        Another member may need new data, so the next check can fail. Replace no other member now. The next report has
        that repair.
      kind: check

  replace-only-member:
    - do: >-
        Make sure that {member} is the only member. Its settings cannot show that, because others may have joined later.
        If there are others, stop here and give their logs to etcdlogdoctor too.
      kind: check
    - procedure: restore-cluster

  # While both serve they have a quorum, so one can be removed. To stop it first would end that quorum.
  replace-one-of-two:
    - procedure: check-status
    - {procedure: swap-member, when: serving and quorum == "survives", except: [stops-before-removal]}
    - {procedure: restore-other-of-two, when: serving and quorum == "survives", platform: [stops-before-removal]}
    - {procedure: restore-other-of-two, when: not (serving and quorum == "survives")}

  restore-other-of-two:
    - do: >-
        Make sure that there are only two members. If the other one has a leader while {member} is down, the log is old.
        In that case stop here, and give etcdlogdoctor the current logs of all members.
      kind: check
    - procedure: restore-cluster

  replace-one-of-many:
    - procedure: confirm-quorum
    - {procedure: swap-member, when: quorum-without == "survives"}
    - {procedure: swap-or-restore, when: quorum-without != "survives"}

  # Even where the state shows a quorum, one look proves that nothing has changed since it was collected.
  confirm-quorum:
    - {procedure: await-quorum, when: quorum-regained}
    - {procedure: check-quorum, when: not quorum-regained and not (quorum-seen and quorum-without == "survives")}
    - {procedure: check-still-listed, when: quorum-seen and quorum-without == "survives"}

  check-still-listed:
    - {procedure: check-entry, when: not outsider and not unlisted}
    - {procedure: check-listed, when: outsider or unlisted}

  swap-or-restore:
    - procedure: wait-for-quorum
      branch: there is no leader, but other members are only down
    - procedure: swap-member
      branch: the others have a leader
    - procedure: restore-or-refer
      branch: a majority is permanently lost
      when: voters > 1 and not majority-intact
    - procedure: restore-or-refer
      branch: it is the only member, or a majority is permanently lost
      when: not voters > 1

  # With no sign that it is needed and no member to aim it at, a restore is eighteen steps of placeholders.
  restore-or-refer:
    - {procedure: restore-cluster, when: quorum-without == "lost" or survivor-known}
    - do: >-
        Keep every data directory as it is, and skip to the last step. The new report has the restore, for the member
        with the newest data.
      action: look-up-restore
      when: quorum-without != "lost" and not survivor-known

  # Of several members to replace, all are dropped before the first joins. Some platforms replace a member in one go.
  drop-member:
    - procedure: drop-damaged
      when: not unlisted
      except: [replaces-in-one-go]
    - {procedure: drop-outsider, when: unlisted}

  drop-damaged:
    - procedure: confirm-quorum
    - procedure: check-entry
    - procedure: backup
    - procedure: remove-entry

  drop-outsider:
    - {procedure: drop-leftover, except: [replaces-in-one-go]}

  drop-leftover:
    - procedure: confirm-quorum
    - procedure: check-listed
    - procedure: backup
    - procedure: remove-if-listed

  remove-if-listed:
    - {procedure: remove-leftover-entry, when: list-seen and listed-id}
    - {procedure: remove-leftover-entry, when: not list-seen, branch: "{member} is still listed"}

  rejoin-member:
    - {procedure: choose-rejoining, when: not resolved and not rejoined}

  # The data of a member that was removed or never belonged is not the cluster's, so nothing is restored from it.
  choose-rejoining:
    - procedure: confirm-quorum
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
        Start the other members on their own data. Never start one on an empty data directory. Do not add or remove a
        member, and keep the data of {member}. Go on when they have a leader.
      action: start-others
      except: [local-start]
    - do: >-
        Until the other members have a leader, do not add or remove a member, and keep the data of {member}. Never start
        one on an empty data directory.
      action: start-others
      platform: [local-start]
    - procedure: start-peers

  restore-quorum:
    - {procedure: choose-recovery, when: not resolved}

  choose-recovery:
    - {procedure: restore-for-certain, when: majority-damaged}
    - {procedure: recover-intact, when: majority-intact and not majority-damaged}
    - {procedure: start-or-restore, when: not majority-intact and not majority-damaged}

  restore-for-certain:
    - {procedure: check-status, when: not quorum-seen}
    - do: >-
        {damaged} cannot start from the data on disk. That leaves fewer than {majority} of the {voters} members, so the
        cluster must be restored. If it has a leader now, stop here and collect again.
      kind: check
    - procedure: restore-cluster

  recover-intact:
    - {procedure: start-stopped, when: stopped}
    - do: >-
        At least {majority} members run and have their data, so do not restore. Make sure that they can reach each other
        on their peer URLs.
      kind: check
      when: not stopped

  start-or-restore:
    - procedure: check-status
    - do: >-
        Find out whether the missing members still have their data. Never start a member on an empty data directory.
        Two such members can outvote the one that has the data.
      kind: check
      action: check-machines
    - procedure: start-stopped
      branch: they are only down or cut off, with their data intact
      when: stopped or not quorum-seen
    - procedure: restore-cluster
      branch: there is no leader and a majority is permanently lost
      when: quorum != "survives" and voters > 1
    - procedure: restore-cluster
      branch: there is no leader, and the only member is damaged or a majority is permanently lost
      when: quorum != "survives" and not voters > 1

  start-stopped:
    - {procedure: start-on-own-data, on: stopped}

  start-on-own-data:
    - {procedure: check-data, when: data-dir and not has-data, except: [no-shell, pod-volumes]}
    - procedure: start-member

  remove-stale-member:
    - {procedure: check-members, when: not resolved}
    - procedure: drop-stale-entry
      branch: an entry's process is permanently lost or will never start
      when: not resolved

  settle-learner:
    - procedure: promote-learner
    - procedure: drop-stale-entry
      branch: an entry's process is permanently lost or will never start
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
    - {procedure: compact, when: not db-remedy or db-remedy == "compact"}
    - {procedure: defragment-members, when: not db-remedy == "raise-quota"}
    - {procedure: make-room, when: db-remedy == "raise-quota"}
    - {procedure: check-size, when: not db-remedy}
    - {procedure: make-room, when: not db-remedy, branch: a database still takes more than half of the quota}
    - procedure: disarm-nospace

  # Before the quota is reached.
  shrink-database:
    - {procedure: defragment, when: not db-remedy or db-remedy == "defragment"}
    - {procedure: compact-and-defragment, when: db-remedy == "compact"}
    - {procedure: make-room, when: db-remedy == "raise-quota"}

  compact-and-defragment:
    - procedure: check-status
    - procedure: backup
    - procedure: compact
    - procedure: defragment-members

  make-room:
    - do: >-
        Live keys fill the database, so compacting cannot free enough. See which kinds of keys there are most of. If you
        can delete enough of them, do that and skip to the last step.
      run: "{etcdctl} get '' --prefix --keys-only | cut -d/ -f1-3 | grep . | sort | uniq -c | sort -rn | head"
      kind: check
      except: [no-etcdctl]
    - procedure: raise-quota

  change-address:
    - {procedure: move-member, except: [fixed-addresses]}
    - do: >-
        This platform cannot give a member another address, so {member} is replaced. Remove it by its old address. In every
        other command, put the new address in place of the old one.
      kind: check
      platform: [fixed-addresses]
    - {procedure: replace-member, platform: [fixed-addresses]}

  defragment:
    - procedure: check-status
    - procedure: backup
    - procedure: defragment-members

  disarm-nospace:
    - {procedure: disarm-alarms, when: only-nospace}
    - {procedure: disarm-alarms, when: not only-nospace, branch: NOSPACE is the only kind of alarm listed}

  # After a forced start or a restore, the members that were left behind may hold the only copy of some writes.
  compare-forks:
    - {procedure: end-forced-start, on: forced}
    - procedure: mind-fork
    - {procedure: choose-side, when: larger-side == "old" and stopped}
    - {procedure: restore-one-side, when: not (larger-side == "old" and stopped)}

  # For what else is found after a forced start. Two ways to choose a side would be one too many.
  leave-to-forced-start:
    - procedure: mind-fork
    - do: Follow the plan for the forced start, which compares the two sides and repairs this too.
      kind: check

  mind-fork:
    - do: >-
        Do not change the data of {irreplaceable}. A forced start or a restore split the cluster. That data may hold
        writes that the other side does not have.
      kind: check
      action: keep-data

  choose-side:
    - {procedure: revive-old-side, branch: "you go on with {irreplaceable}, as they were before the restore"}
    - {procedure: restore-one-side, branch: "you need the restored side, or must compare the two first"}

  # Once it has a quorum again, the next report replaces the members that were restored.
  revive-old-side:
    - do: >-
        Keep the clients away from {restored}, or they write to both sides. The next report replaces what runs
        there. What was restored, and all that was written there since, then remains only in their old files.
      kind: check
    - procedure: start-stopped

  # A restore needs no majority on that side and no WAL, and its new cluster id keeps the other side out.
  restore-one-side:
    - do: >-
        Decide which side you need. Where a step below chooses a member, a file or a backup, choose only among those of
        that side. A restore can add a billion to the revision of old data, so the higher one proves nothing. {name-sides}
      kind: check
      platform: [own-restore]
    - procedure: restore-cluster

  # For a choice that only the reader can make, and that is too rare to have its steps in every plan.
  offer-own-data:
    - do: Skip the other steps. This prints the plan that restores the whole cluster from {member}.
      run: etcdlogdoctor analyze --survivor {member} {logs}
      kind: check
      action: name-survivor

  offer-best-data:
    - do: >-
        Skip the other steps, and choose the member whose data you trust most. This prints the plan that restores the
        whole cluster from it.
      run: etcdlogdoctor analyze --survivor {best-member} {logs}
      kind: check
      action: name-survivor

  # The whole plan with --survivor.
  restore-chosen:
    - procedure: announce-survivor
    - do: >-
        The data of {chosen} is damaged or missing, so its db file may be old or empty. If another member has the data
        that you need, choose that one instead.
      kind: check
      when: is-damaged and not alone
    - do: >-
        {chosen} is a learner, so it may never have received all the data. If a voter has the data that you need, choose
        that one instead.
      kind: check
      when: is-learner
    # A forced member forgets the others, so the logs may show fewer than there were.
    - do: >-
        Besides {chosen}, this plan knows {irreplaceable}. If you still have the disk of a member that it does not name, stop
        here. That member may have the newest data, so give its log to etcdlogdoctor too.
      kind: check
      when: voters > 1
    - {procedure: end-forced-start, on: forced}
    - do: Where a step below chooses a member, a file or a backup, choose only among those of {chosen}.
      kind: check
      platform: [own-restore]
    - procedure: restore-cluster
    - procedure: disarm-after-restore
    - {procedure: check-hashes, when: not alone}

  disarm-after-restore:
    - {procedure: disarm-alarms, platform: [own-restore]}

  announce-survivor:
    - do: >-
        This plan stops the cluster, and restores it from {chosen} because you chose that member. Skip the steps for
        another member only if its machine is gone for good.
      kind: check
      action: keep-data

  # For the platforms whose restore takes nothing but their own backups.
  announce-backup:
    - do: >-
        This platform cannot restore from {chosen} itself, only from a backup. If you need writes that {chosen} took
        since its last backup, stop here and keep its volume.
      kind: check
      action: keep-data

  undo-forced-start:
    - {procedure: start-one-side, when: sides-can-start}
    - {procedure: compare-forks, when: not sides-can-start}

  start-one-side:
    - procedure: compare-sides
    - procedure: return-to-cluster
      branch: "the data of {irreplaceable} is the one that you need"
    - procedure: keep-forced-member
      branch: "the data of {member} is the one that you need"
    - procedure: start-clients

  compare-sides:
    - procedure: mind-fork
    - do: >-
        If other members have joined {member} since its forced start, stop here and give their logs to etcdlogdoctor too.
        They may have newer data than {member}.
      kind: check
    - procedure: stop-clients
    - procedure: choose-survivor

  keep-forced-member:
    - do: Go on with {member} as the survivor.
      erases: the writes that only the other side has, which stay in the copies
      action: choose-side
      except: [own-restore]
    - do: >-
        Go on with {member} as the survivor. If it had crashed before its forced start, its WAL may lack the last writes
        before that crash. The members that join can then lack them too, although {member} has them.
      erases: >-
        the writes that only the other side has, which stay in the copies; and on the members that join, the last writes
        before such a crash
      action: choose-side
      platform: [own-restore]
    - {procedure: drop-raft-log, except: [own-restore]}
    - procedure: start-member
    - do: Wait until {member} serves a read. If it does not, stop here and collect again.
      run: "{etcdctl-program} --endpoints={client-url} get health"
      kind: check
      action: await-quorum
      retry: true
      except: [no-etcdctl]
    - procedure: regrow-cluster
    - {procedure: check-hashes, platform: [own-restore]}

  return-to-cluster:
    - do: >-
        Leave {member} stopped. Start {irreplaceable} on their own data, and wait until they have a leader. If they get
        none, stop here and collect again.
      erases: &other-side the writes that only the other side has, which stay in the copies
      action: start-others
      except: [local-start]
    - do: Go on with {irreplaceable}, and leave {member} stopped.
      erases: *other-side
      action: start-others
      platform: [local-start]
    - procedure: start-peers
    - procedure: swap-member

  mind-other-faults:
    - do: >-
        Also down or at fault: {also-broken}. etcd refuses a new member while a listed voter is down. First start each
        member that is only stopped.
      kind: check
      when: also-broken and not (version >= 3.6.11 or (version >= 3.5.30 and version < 3.6.0))
    - do: >-
        Also down or at fault: {also-broken}. etcd accepts a new member only if a majority of the voters runs afterwards.
        First start each member that is only stopped.
      kind: check
      when: also-broken and (version >= 3.6.11 or (version >= 3.5.30 and version < 3.6.0))
