# Phrases, captures, a clause's conditions, tags, bursts and texts.
title:
  - {text: "never chosen", when: count > 100}
  - "{not-known} is skipped"
  - "The mirror of {member} lags by {lag} on shard {shard}"
severity:
  critical: 50 times within 1m
  error: 3 times within 1m and not resolved
  info: otherwise
match:
  - text: ["mirror lags by {lag} on {_} shard {shard}", "mirror state {{stalled"]
    with: [primary, standby]
    without: [drill, rehearsal]
    when: phase == "serving" and level != "debug"
    as: behind
  - text: mirror queue
    when: message == "mirror queue" and (size >= 10MiB or fill > 90%) and time-spent <= 2h and not paused
    as: queued
quiet: 1h
why:
  - {text: "It queued {size}.", when: queued}
  - It lags.
details:
  - "{count} records in {span}: {behind} behind, {queued} queued."
  - {text: The target is a backup., when: target contains "backup"}
  - {text: Sizes are compared., when: size > 20MB and size < 1GiB and size < 1TB and size > 1KiB}
  - {text: Durations are compared., when: span > 500ms and span < 1d}
  - {text: Versions are compared., when: version >= 3.6.2 and version < 3.10.0}
  - {text: never shown, when: missing < 1 or missing >= 1 or missing}
  - "{missing} is never shown"
unknown: "The log of shard {shard} would say why."
docs: https://example.org/mirror
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: |
      2026-03-01 10:00:00.000000 I | embed: name = n1
      2026-03-01 10:00:01.000000 I | embed: ready to serve client requests
      2026-03-01 10:00:02.000000 W | etcdserver: mirror lags by 3s on primary shard 4
    severity: info
    member: n1
    resolved: false
  - silent: '2026-03-01 10:00:02.000000 W | etcdserver: mirror lags by 3s on primary shard 4'
