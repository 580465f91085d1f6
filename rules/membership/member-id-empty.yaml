title: "etcdctl was given an empty member id, so the membership change failed"
severity: error
match:
  - text: 'bad member ID arg (strconv.ParseUint: parsing ""'
    from: [etcd, client, supervisor, text, other]
stops: member
why: >-
  A script looked up this member's id, got nothing, and passed that on. Bitnami's start script does so when the
  member_id file on the volume is empty, and then exits before etcd has started.
fix:
  - procedure: check-members
  - do: >-
      If the member is listed, its data is still good. Write its id into the empty member_id file on its volume, or move
      to a current image, which asks the cluster for the id. Then restart the pod and skip to the last step.
    platform: [bitnami]
  - do: If the member is listed, give its id to the script that failed, run it again, and skip to the last step.
    except: [bitnami]
  - procedure: rejoin-member
  - procedure: verify
examples:
  - fires: |
      etcd 10:00:00.10 INFO  ==> Updating member in existing cluster
      Error: bad member ID arg (strconv.ParseUint: parsing "": invalid syntax), expecting ID in Hex
  - silent: 'Error: bad member ID arg (strconv.ParseUint: parsing "n2": invalid syntax), expecting ID in Hex'
