title:
  - {text: "etcd refuses the password of user {user}", when: password}
  - {text: "etcd refuses the password of user {user-name}", when: password}
  - {text: etcd refuses a client's user name or password, when: password}
  - {text: "A client sends no credentials, but etcd has authentication on", when: anonymous}
  - etcd denies a client permission for its request
listed_as: etcd refuses a client's password, or denies it permission
severity: error
subject: cluster
match:
  - text:
      - "invalid password for user {user}"
      - "invalid authentication request to user {user} was"
      - "auth: incorrect password for user: {user}"
      - "auth: wrong password for user {user}"
      - authentication failed, invalid user ID or password
      - password was given for no password user
      - invalid authentication was requested
    without: authentication is not enabled
    as: password
  - text: [invalid password, incorrect password, malformed basic auth encoding]
    from: [etcd]
    as: password
  - text: ["etcdserver: user name is empty", "auth: user name is empty"]
    as: anonymous
  - {text: "insufficient credentials code: 401", from: [client], as: anonymous}
  - text: ["etcdserver: permission denied", "auth: permission denied", The request requires user authentication]
  - text:
      - cannot find a user for permission check
      - "invalid user name {user} for permission checking"
      - failed to create a merged permission
      - failed to create a unified permission
      - user doesn't exist
      - invalid access for
      - does not have root role for resource
      - "auth: user {user} does not have the"
    from: [etcd]
quiet: 10m
causes: [health-check-failed, defrag-failed, snapshot-save-failed]
docs: https://etcd.io/docs/v3.6/op-guide/authentication/rbac/
why: >-
  etcd answers, but refuses a client. The password is wrong or missing, or the user has no role that allows the request.
  If a client sends only a certificate, its user is the certificate's Common Name.
fix:
  - do: As root, check that the client's user exists and which roles it has.
    run: "{etcdctl} --user root user get {user}"
    kind: check
    except: [no-etcdctl]
  - do: >-
      Try the old password. etcd keeps passwords in its data, so a reinstall with the old volumes and a new Secret does
      not change them.
    kind: check
    platform: [bitnami]
  - do: Give the client the right user and password (for etcdctl, --user or ETCDCTL_USER).
    when: password or anonymous
  - do: Grant that user a role that covers the keys. Membership and maintenance requests need the root role.
    when: not password and not anonymous
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"invalid authentication was requested","user":"app","error":"auth: authentication failed, invalid user ID or password"}'
  - fires: "2026-01-05 10:00:00.000000 N | auth: authentication failed, invalid password for user app"
  - fires: '{"level":"error","ts":"2026-01-05T10:00:00Z","msg":"cannot find a user for permission check","user-name":"app"}'
  - fires: "Error: etcdserver: user name is empty"
  - fires: "Error: etcdserver: permission denied"
  - fires: "failed to fetch data from etcd: insufficient credentials code: 401"
  - fires: |
      2026-01-05 10:00:00.000000 W | auth: invalid authentication request to user app was issued
      2026-01-05 10:00:00.000000 W | v2http: auth: incorrect password for user: app
      2026-01-05 10:00:00.000000 W | v2http: auth: wrong password for user app
      2026-01-05 10:00:00.000000 W | auth: password was given for no password user
      2026-01-05 10:00:00.000000 W | auth: malformed basic auth encoding
      2026-01-05 10:00:00.000000 W | auth: failed to apply request: auth: user name is empty
      2026-01-05 10:00:00.000000 W | auth: failed to apply request: auth: permission denied
      2026-01-05 10:00:00.000000 W | auth: invalid user name app for permission checking
      2026-01-05 10:00:00.000000 W | auth: failed to create a merged permission
      2026-01-05 10:00:00.000000 W | auth: failed to create a unified permission of user app
      2026-01-05 10:00:00.000000 W | auth: user doesn't exist
      2026-01-05 10:00:00.000000 W | auth: invalid access for user app on key /a
      2026-01-05 10:00:00.000000 W | v2http: auth: user app does not have root role for resource /a
      2026-01-05 10:00:00.000000 W | v2http: auth: user app does not have the root role
  - fires: |
      Error: 110: The request requires user authentication (Insufficient credentials)
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"invalid authentication was requested","user":"app","error":"auth: authentication is not enabled"}'
  - silent: "2026-01-05 10:00:00.000000 C | etcdmain: cannot access data directory: mkdir /var/lib/etcd: permission denied"
