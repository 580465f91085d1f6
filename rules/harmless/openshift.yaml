- reason: OpenShift's operator leaves a cipher of the cluster's TLS profile out of etcd's list.
  match: [cipher is not supported for use with etcd]
  examples:
    - fires: |
        W0301 10:00:00.000000 1 etcd_env.go:1] cipher is not supported for use with etcd: "TLS_AES_128_GCM_SHA256"
- reason: OpenShift's operator saw a member come or go, and opens a new connection.
  match: [cached client detected change in endpoints]
  examples:
    - fires: |
        W0301 10:00:00.000000 1 pool.go:1] cached client detected change in endpoints [[https://10.0.0.1:2379]] vs. [[]]
