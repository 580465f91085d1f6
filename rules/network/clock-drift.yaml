title:
  - The clocks of {member} and another member differ by {clock-drift}
  - The clocks of {member} and another member differ by over a second
listed_as: The clocks of two members differ by over a second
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
  A wrong clock can make certificates and tokens invalid. It causes no elections, because raft does not use the time of
  day. The member whose clock is ahead by more than a second logs this warning.
unknown: >-
  The log shows only the difference, not which clock is right. A paused process or a slow network also makes the
  difference look larger.
fix:
  - do: On each member, check that the clock is synchronised.
    run: timedatectl status
    kind: check
    except: [no-shell]
  - do: Compare each node's clock with its time server.
    run: talosctl -n {address} time
    kind: check
    platform: [talos]
  - do: Synchronise all members with the same time servers. Allow UDP port 123 in the firewall.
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
