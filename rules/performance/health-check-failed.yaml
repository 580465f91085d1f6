title:
  - {text: "The API server fails its health check, because it cannot use etcd", when: reason contains "the API server's check"}
  - {text: "{member} failed its health checks", when: member and resolved}
  - {text: "etcd failed its health checks", when: resolved}
  - {text: "{member} fails its health checks", when: member}
  - etcd fails its health checks
severity:
  error: final or (failed >= 5 and 5 times within 2m)
  warning: failed
  info: otherwise
symptom: true
match:
  - text: &own-check [/health error, serving /health false, Health check error]
    from: [etcd]
    without: &wrong-method ["(status code 405)"]
    when: phase == "starting" or phase == "stopping"
  - text: *own-check
    from: [etcd, text]
    without: *wrong-method
    when: not (status-code == 405)
    as: failed
  - text: Startup probe failed
    from: [client, supervisor]
  - text:
      - Liveness probe failed
      - Readiness probe failed
      - failed liveness probe
      - Health check failed
      - Unhealthy endpoint!
    from: [client, supervisor]
    as: failed
  - text: Probe failed
    with: ['containerName="etcd"']
    without: 'probeType="Startup"'
    as: failed
  - text: [Liveness probe failed, Readiness probe failed, failed liveness probe, Health check failed]
    with: [pod/etcd, Container etcd, "service[etcd]"]
    from: [text]
    as: failed
  - text: ["[-]etcd failed", "[-]etcd-readiness failed", "etcd-{_} Unhealthy "]
    subject: cluster
    as: failed
  # Cilium
  - {text: ["quorum check failed {_} times in a row", "connected, {_}has-quorum=false"], subject: cluster, as: failed}
  # k0s, Cluster API and Bitnami's start script
  - text: [Etcd might be down, waiting for control plane to pass etcd health check, "Cluster not responding!"]
    subject: cluster
    as: failed
  # OpenShift's operator, kOps and RKE
  - text:
      - UnhealthyEtcdMember found
      - Unhealthy etcd member found
      - "members are available, {_} is unhealthy"
      - unable to reach member {_}etcd
      - failed to check etcd health
    from: [client, supervisor, text]
    subject: cluster
    fallback: true
    as: failed
  # An installer or operator has given its verdict.
  - text:
      - etcd cluster is not healthy
      - Etcd Cluster is not healthy
      - etcd cluster is unhealthy
      - "EtcdMembersDegraded: {_} of {_} members are available"
      - healthy members which is not fault tolerant
      - "etcd cluster has quorum of {_} which is not fault tolerant"
      - the etcd cluster needs at least 50%
      - 'service "etcd" not in expected state'
      - all etcd pods are dead
      - all members must be healthy to perform an upgrade
      - timeout waiting for etcd cluster to be available
      - the etcd member {_} is not started
      - Unable to list members, are all members healthy
      - "container {_}etcd is unhealthy"
    subject: cluster
    as: final
  - {measure: probe, subject: cluster, as: final}
  - {measure: standing, when: condition == "stalled" and not is-member, subject: cluster, as: final}
  # etcdctl cluster-health, of the v2 API
  - {text: "member {id} is unhealthy: got unhealthy result", subject: id, as: final}
until:
  - {text: "member {id} is healthy: got healthy result", subject: id}
  - ready to serve client requests
  # etcd writes the first three only at debug level, so in most logs it is silence that ends this.
  - text: [/health OK, serving /health true, Health check OK, " elected leader "]
  - {text: "service[etcd](Running): Health check successful", subject: cluster}
quiet: 2m
causes: [killed-by-signal, crash-loop, client-gave-up]
docs: https://etcd.io/docs/v3.6/op-guide/monitoring/
why: >-
  The member has no leader, an alarm is active, or a test read was too slow. A liveness probe may then restart the
  member. That rarely helps, and the cluster can lose quorum because of it.
details:
  - "The check said: {reason}"
unknown: A failed check does not show the cause. Read the logs of all members for the minute before it.
fix:
  - procedure: check-status
  - procedure: check-alarms
  - procedure: get-missing-log
  - do: >-
      Fix what the checks above show. Make liveness probes test only the member itself. Use /livez since 3.5.11, and
      /health?serializable=true before that.
  - procedure: verify
examples:
  - fires: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"serving /health false; Range fails","error":"context deadline exceeded"}'
    severity: warning
  - fires: |
      2026-01-05 10:00:00.000000 W | etcdserver/api/etcdhttp: /health error; QGET failed etcdserver: request timed out (status code 503)
      2026-01-05 10:00:10.000000 I | etcdserver/api/etcdhttp: /health OK (status code 200)
    resolved: true
  - fires: 'I0105 10:00:00.000000     812 prober.go:107] "Probe failed" probeType="Liveness" pod="kube-system/etcd-cp1" containerName="etcd" output="statuscode: 503"'
  - fires: "Warning Unhealthy pod/etcd-cp1 Liveness probe failed: HTTP probe failed with statuscode: 503"
    severity: warning
  - fires: "etcd-1   Unhealthy   HTTP probe failed with statuscode: 503"
    severity: warning
  - fires: "EtcdMembersDegraded: 2 of 3 members are available, cp2 is unhealthy"
    severity: error
  - fires: |
      {"level":"warn","ts":"2026-01-05T10:00:00Z","caller":"etcdhttp/health.go:300","msg":"Health check error","path":"/readyz"}
      {"level":"debug","ts":"2026-01-05T10:00:05Z","caller":"etcdhttp/health.go:300","msg":"Health check OK","path":"/readyz"}
      {"level":"debug","ts":"2026-01-05T10:00:06Z","caller":"etcdhttp/health.go:200","msg":"serving /health true"}
    resolved: true
  - fires: |
      2026-01-05 09:59:50.000000 I | etcdmain: etcd Version: 3.4.30
      2026-01-05 10:00:00.000000 W | etcdserver/api/etcdhttp: /health error; no leader (status code 503)
      2026-01-05 10:00:02.000000 I | raft: raft.node: 7d3a91c0b2e4f865 elected leader 7d3a91c0b2e4f865 at term 2
      2026-01-05 10:00:03.000000 I | embed: ready to serve client requests
    severity: info
    resolved: true
  - fires: |
      I0105 10:00:00.000000     812 prober.go:117] Startup probe failed for etcd-cp1
      I0105 10:00:10.000000     812 prober.go:117] Liveness probe failed for etcd-cp1
      I0105 10:00:20.000000     812 prober.go:117] Readiness probe failed for etcd-cp1
      Normal  Killing  kubelet  Container etcd failed liveness probe, will be restarted
      etcd 10:00:30.00 ERROR ==> Unhealthy endpoint!
  - fires: |
      service[etcd](Running): Health check failed: no answer
      service[etcd](Running): Health check successful
    resolved: true
  - fires: |
      I0105 10:00:00.000000       1 healthz.go:261] etcd,etcd-readiness check failed: readyz
      [-]etcd failed: reason withheld
      [-]etcd-readiness failed: reason withheld
      KVStore: Failure Err: quorum check failed 12 times in a row: 4m0s since last heartbeat update has been received
    severity: warning
  - fires: |
      error execution phase check-etcd: etcd cluster is not healthy
      [etcd] Failed to bring up Etcd Plane: Etcd Cluster is not healthy
      etcd cluster is unhealthy: hosts [10.0.0.1] failed to report healthy
      etcd cluster has quorum of 2 and 2 healthy members which is not fault tolerant
      etcd member 7d3a91c0b2e4f865 is not healthy; all members must be healthy to perform an upgrade
      error creating local etcd static pod manifest file: timeout waiting for etcd cluster to be available
      error creating local etcd static pod manifest file: the etcd member 7d3a91c0b2e4f865 is not started
      dependency failed to start: container store-etcd is unhealthy
    severity: error
  - fires: |
      KVStore: Ok etcd: 1/1 connected, lease-ID=1a2b, has-quorum=false
      time="2026-01-05 10:00:00" level=error msg="health-check: Etcd might be down"
      "msg"="waiting for control plane to pass etcd health check before removing a control plane machine"
      etcd 10:00:00.00 WARN  ==> Cluster not responding!
      etcd 10:00:01.00 ERROR ==> Unable to list members, are all members healthy?
  - silent: '{"level":"warn","ts":"2026-01-05T10:00:00Z","msg":"/health error","status-code":405}'
  - silent: 'I0105 10:00:00.000000     812 prober.go:107] "Probe failed" probeType="Liveness" pod="default/web-0" containerName="web"'
  - silent: |
      2026-01-05 10:00:00.000000 W | etcdserver/api/etcdhttp: /health error (status code 405)
      I0105 10:00:00.000000     812 prober.go:107] "Probe failed" probeType="Startup" pod="kube-system/etcd-cp1" containerName="etcd"
  - fires: |
      W0203 08:00:00.000000       1 etcdcli.go:350] UnhealthyEtcdMember found: [cp2]
      E0203 08:00:01.000000       1 etcdmemberscontroller.go:80] Unhealthy etcd member found: cp2, took=5s
      W0203 08:00:02.000000    4100 controller.go:700] unable to reach member for ListMembers peer{id:"etcd-b"}
      WARN[0031] [etcd] host [10.0.0.2] failed to check etcd health: odd answer
    severity: warning
  - fires: |
      2 of 3 members are available, cp2 is unhealthy
    severity: warning
  - fires: |
      member 1111aaaa2222bbbb is unhealthy: got unhealthy result from http://10.0.0.1:2379
      member 3333cccc4444dddd is healthy: got healthy result from http://10.0.0.2:2379
    resolved: false
  - fires: |
      member 1111aaaa2222bbbb is unhealthy: got unhealthy result from http://10.0.0.1:2379
      member 1111aaaa2222bbbb is healthy: got healthy result from http://10.0.0.1:2379
    resolved: true
  - fires: |
      cannot tell whether quorum is safe: etcd cluster has quorum of 2 which is not fault tolerant
      the etcd cluster needs at least 50% and above healthy nodes
      * 10.0.0.1: service "etcd" not in expected state "Running": current state [Preparing]
      time="2026-01-05T10:00:00Z" level=warning msg="all etcd pods are dead."
    severity: error
