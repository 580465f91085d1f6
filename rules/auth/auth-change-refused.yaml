title:
  - {text: "Authentication cannot be turned on: it needs user root with role root", when: no-root}
  - etcd refuses to delete user root or its role while authentication is on
listed_as: etcd refuses a change that would leave no working root user
severity: warning
subject: cluster
match:
  - text: ["etcdserver: root user does not", "auth: root user does not"]
    as: no-root
  - text: ["etcdserver: invalid auth management", "auth: invalid auth management"]
  - text:
      - cannot delete 'root'
      - "'root' user cannot revoke 'root' role"
      - root must not be deleted
      - root must not be revoked
    from: [etcd]
quiet: 10m
until:
  - {text: [enabled authentication, Authentication enabled, Authentication Enabled], subject: cluster}
docs: https://etcd.io/docs/v3.6/op-guide/authentication/rbac/
why: >-
  With authentication on, etcd needs a user named root with the role root, so that someone always has access. The
  refused request changed nothing.
fix:
  - do: Check whether the user root exists, and which roles it has.
    run: "{etcdctl} user get root"
    kind: check
    except: [no-etcdctl]
  - do: Add the user root and grant it the role root. Then enable authentication again. Until then, anyone has access.
    when: no-root
  - do: Change the script or tool, so that it does not delete the user root or its role.
    when: not no-root
  - procedure: verify
examples:
  - fires: "Error: etcdserver: root user does not have root role"
  - fires: '{"level":"error","ts":"2026-01-05T10:00:00Z","msg":"cannot delete ''root'' user","user-name":"root"}'
  - fires: |
      Error: etcdserver: invalid auth management
      2026-01-05 10:00:00.000000 W | etcdserver: failed to apply request with error "auth: invalid auth management"
      2026-01-05 10:00:00.000000 W | etcdserver: failed to apply request with error "auth: root user does not exist"
      2026-01-05 10:00:00.000000 E | auth: 'root' user cannot revoke 'root' role
      2026-01-05 10:00:00.000000 E | auth: the user root must not be deleted
      2026-01-05 10:00:00.000000 E | auth: the role root must not be revoked from the user root
      2026-01-05 10:01:00.000000 N | auth: Authentication enabled
      2026-01-05 10:01:01.000000 I | auth: enabled authentication
      Authentication Enabled
    resolved: true
  - silent: "Error: etcdserver: user name already exists"
