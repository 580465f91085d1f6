# Every key of a step.
title: The mirror of {member} is corrupt
severity:
  error: count > 5
  warning: otherwise
match: {text: mirror is corrupt, subject: writer}
why: A fatal record is critical, whatever the conditions say.
details:
  - {text: The quorum survives., when: quorum == "survives"}
fix:
  - do: Look at {path}.
    run: ls {path} {not-logged} && echo '{{"a":1}}'
    kind: check
    on: member
  - {do: "Copy the mirror of {member}.", run: "{mirrorctl} copy", kind: backup, on: healthy, action: copy-mirror}
  - do: Reset it.
    run: "{mirrorctl} reset"
    erases: the mirror of {member}
    branch: the copy is whole
  - {do: "Reload {member}.", kind: change, on: each}
  - {do: Only when it is over., when: resolved}
  - {do: Only under systemd., platform: [systemd]}
  - {do: Except under systemd., except: systemd}
  - procedure: show-cluster
  - procedure: show-member
  - {procedure: stop-member, platform: [systemd]}
  - procedure: check-mirror
examples:
  - fires: '{"level":"warn","ts":"2026-03-01T10:00:00Z","caller":"etcdserver/mirror.go:40","msg":"mirror is corrupt"}'
  - silent: all is well
