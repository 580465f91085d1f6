# Who is at fault, and what the finding knows of that member.
title: The mirror link to {member} ({member-id}) is down
severity: error
subject: [peer-name, remote-peer-id]
match:
  - {text: mirror link is down, mutual: true}
  - {text: "mirror link to {address} is down", subject: address}
why: Either end may be at fault.
details:
  - {text: "Seen by {witnesses}.", when: witnesses}
  - {text: It is isolated., when: isolated}
  - {text: It restarted., when: restarted}
  - {text: It was planned., when: planned}
  - "{version} in {cluster-id} with {data-dir}, at {peer-url} and {client-url}."
  - "{initial-cluster} names {initial-cluster-names}."
  - "{voters} voters on {platform}."
fix: [{do: Look at the mirror., kind: verify}]
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror link is down","remote-peer-id":"3c3c3c3c3c3c3c3c"}'
  - silent: all is well
