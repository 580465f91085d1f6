# Lines that etcd prints only next to an error that is reported by itself.
- reason: A guess that etcd prints after a failed start. The error before it says what is wrong.
  match:
    - forgot to set --initial-
    - --discovery flag is not set
    - "discovery settings (i.e., --discovery"
    - advertise client URLs are not set
    - must advertise accessible url(s) to each connected client
- reason: Advice that etcd prints after a failed discovery. The error before it says what is wrong.
  match:
    - could not find valid cluster configuration
    - check data dir if previous bootstrap succeeded
    - or use a new discovery token if previous bootstrap failed
    - cURL the discovery token URL
    - please check (cURL) the discovery token
    - do not reuse discovery token
    - please do not reuse the discovery token
- reason: The second half of the message that the database file is locked.
  match: [waiting for it to exit before starting]
- reason: It follows the line that says that the member was removed, which is reported.
  match: data-dir used by this member must be removed
