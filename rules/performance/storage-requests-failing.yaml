title: "{failed-share} of the API server's requests to etcd have failed since it started"
severity: warning
symptom: true
match:
  - {measure: storage-requests, when: failed >= 20 and failed-share >= 2%, subject: cluster}
why: The API server counts each request that etcd refused or did not answer. A restart of a member costs only a few.
details:
  - "{failed} requests failed."
unknown: The counters do not show why, nor whether it goes on. The status of the endpoints, or etcd's log, would.
docs: https://etcd.io/docs/v3.6/op-guide/monitoring/
fix:
  - procedure: check-status
  - procedure: check-alarms
  - procedure: verify
examples:
  - fires: |
      etcd_request_errors_total{operation="update",resource="leases"} 90
      etcd_requests_total{operation="get",resource="pods"} 1500
      etcd_requests_total{operation="update",resource="leases"} 500
  - silent: |
      etcd_request_errors_total{operation="update",resource="leases"} 90
      etcd_requests_total{operation="update",resource="leases"} 500000
