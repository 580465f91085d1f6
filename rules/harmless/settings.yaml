# Remarks on the configuration, repeated at every start.
- reason: Printed at every start that uses the default token type, even with authentication off.
  match: [simple token is not cryptographically signed]
- reason: Printed at every start without --listen-client-http-urls. It matters only under very heavy watch load.
  match: [Running http and grpc server on single port]
- reason: The data directory is open to more users than mode 0700 allows. etcd carries on.
  match: [check file permission]
- reason: etcd ignores a variable or flag that it does not use. Kubernetes sets several ETCD_ variables for a Service called etcd.
  match:
    - unrecognized environment variable
    - found invalid env
    - "but unused: shadowed by corresponding flag"
    - is no longer supported - ignoring
    - cannot set special environment variable
- reason: The option still works in this release. Replace it before the next minor upgrade.
  match:
    - is deprecated
    - Deprecated '--
    - feature gate {_} It will be removed in a future release
- reason: etcd uses its default for a setting that was left out or is out of range.
  match:
    - "'data-dir' was empty; using default"
    - no data-dir provided, using default
    - it isn't recommended to use default name
    - default bcrypt cost instead
    - Use default bcrypt-cost
    - adjusting watch progress notify interval
    - couldn't parse log level string
    - unknown JWT options
    - unable to set a member local address
- reason: A limit is set above what etcd recommends, or turned off. It is applied as given.
  match:
    - quota exceeds the maximum value
    - exceeds maximum recommended
    - exceeded recommended request limit
    - disabling backend quota
- reason: Lease checkpoints are kept in memory only, so a restart can lengthen a lease, as it does by default.
  match: [checkpointing is enabled without persistence]
- reason: etcd made its own certificates because auto TLS is on, or used the given ones instead.
  match: [automatically generate certificates, auto TLS since certs given]
- reason: Discovery is used only for the first start, and this member already has its data.
  match:
    - discovery token ignored since
    - discovery token is ignored since
    - DNS SRV discovery ignored since
- reason: The program that embeds etcd has registered this handler or these metrics itself.
  match: [already registered by user handler, failed to register grpc metrics]
- reason: etcd cannot count its file descriptors on this system. Only that metric is missing.
  match:
    - cannot monitor file descriptor usage
    - failed to get file descriptor
- reason: etcd is ready, and its unit is not of Type=notify, so systemd is not told.
  match: [forgot to set Type=notify in systemd service file]
