title: The mirror of {member} ({member-id}) is foreign
severity: warning
match: mirror is foreign
why: Its peers list it as {listed-id}.
fix:
  - {do: Show its entry., run: "echo {listed-id}", kind: check}
  - procedure: check-mirror
examples:
  - fires: '2026-03-01 10:00:00.000000 W | etcdserver: mirror is foreign'
  - silent: all is well
