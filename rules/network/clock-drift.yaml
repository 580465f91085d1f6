title:
  - "The clock of {member} differs from a peer's by {clock-drift}"
  - "The clock of {member} differs from a peer's by more than a second"
severity:
  warning: measured
  info: otherwise
subject: [remote-peer-id, peer-id]
match:
  # A failed probe repeats an old reading, and a slow one inflates it.
  - text: prober found high clock drift
    when: error or rtt > 1s
  - text:
      - prober found high clock drift
      - "clock difference against peer {peer-id} is too high [{clock-drift} >"
      - "clock difference against peer {peer-id} is too high"
    mutual: true
    as: measured
quiet: 5m
why: >-
  Members compare clocks when they probe each other, and the one that is ahead by more than a second logs it. Raft does
  not depend on the time of day, so this causes no elections, but certificates and tokens do depend on it.
unknown: The log shows only the difference, not which clock is right. A stalled process or slow link also inflates it.
fix:
  - do: On each member, check that the clock is synchronised.
    run: timedatectl status
    kind: check
    except: [talos]
  - do: Compare each node's clock with its time server.
    run: talosctl -n {address} time
    kind: check
    platform: [talos]
  - do: Run time synchronisation against the same servers on every member, and let it through the firewall (UDP 123).
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober found high clock drift","remote-peer-id":"91bc3c398fb3c146","clock-drift":"4.2s","rtt":"1.1ms"}'
    member: 91bc3c398fb3c146
    severity: warning
  - fires: "2026-01-05 10:00:00.000000 W | rafthttp: the clock difference against peer 91bc3c398fb3c146 is too high [2m3.5s > 1s]"
    member: 91bc3c398fb3c146
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober found high clock drift","remote-peer-id":"91bc3c398fb3c146","clock-drift":"1.4s","error":"i/o timeout"}'
    severity: info
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"prober detected unhealthy status","remote-peer-id":"91bc3c398fb3c146","rtt":"2s"}'
