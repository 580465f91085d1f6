title: "etcd's pod was evicted"
severity:
  error: not resolved
  warning: otherwise
match:
  # The kubelet
  - text: ['pod is evicted successfully" pod="{pod}"', "eviction manager: pod {pod} is evicted successfully"]
    when: pod contains "etcd"
    without: &not-a-member [operator, guard, backup, defrag]
  # Events and lists of pods
  - text: ["Evicted {_}pod/etcd", "Container etcd was using", "etcd-{_} {_} Evicted "]
    without: *not-a-member
    from: [supervisor, text, client]
  # kubectl describe names the pod on another line.
  - {text: "Reason: {_}Evicted", when: phase != "", from: text}
  - {measure: container, when: reason == "Evicted" and not serves}
stops: member
quiet: 15m
why: >-
  The member is down until its pod runs again. If its data was in an emptyDir, that data is lost. The kubelet evicts
  pods when the node has too little memory, disk space or process ids. It also evicts a pod that uses too much local
  storage.
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/node-pressure-eviction/
fix:
  - do: >-
      Read the pod's events to see which resource ran out, and free it on the node. Delete nothing in etcd's data
      directory.
  - do: >-
      Set the resource requests of etcd's container to at least what it uses. Give the pod a high priority class, so
      that other pods are evicted first.
  - procedure: verify
examples:
  - fires: |
      status:
        containerStatuses:
        - name: etcd
          state:
            terminated: {}
        reason: Evicted
  - fires: |
      I0203 08:00:00.000000     700 eviction_manager.go:616] "Eviction manager: pod is evicted successfully" pod="store/etcd-0"
      I0203 08:00:00.000000     700 eviction_manager.go:566] eviction manager: pod etcd-0_store(0a1b) is evicted successfully
    severity: error
  - fires: |
      2m   Warning   Evicted   pod/etcd-0   The node was low on resource: memory.
      The node was low on resource: memory. Container etcd was using 900Mi, which exceeds its request of 0.
      etcd-0   0/1   Evicted   0   3d
  - fires: |
      Feb 03 08:00:00 n1 kubelet[700]: I0203 08:00:00.000000     700 eviction_manager.go:616] "Eviction manager: pod is evicted successfully" pod="store/etcd-0"
      Feb 03 08:01:00 n1 etcd[812]: ready to serve client requests
    resolved: true
  - fires: |
      2026-02-03 08:00:00.000000 I | embed: ready to serve client requests
      Reason:   Evicted
  - silent: |
      I0203 08:00:00.000000     700 eviction_manager.go:616] "Eviction manager: pod is evicted successfully" pod="store/web-0"
      E0203 08:00:00.000000     700 eviction_manager.go:595] "Eviction manager: cannot evict a critical pod" pod="kube-system/etcd-cp1"
      etcd-operator-0   0/1   Evicted   0   3d
      etcd-guard-0   0/1   Evicted   0   3d
      etcd-backup-0   0/1   Evicted   0   3d
      etcd-defrag-0   0/1   Evicted   0   3d
  - silent: |
      2m   Warning   Evicted   pod/etcd-operator-0   The node was low on memory.
      2m   Warning   Evicted   pod/etcd-guard-0   The node was low on memory.
      2m   Warning   Evicted   pod/etcd-backup-0   The node was low on memory.
      2m   Warning   Evicted   pod/etcd-defrag-0   The node was low on memory.
