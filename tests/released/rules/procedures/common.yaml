snippets:
  mirrorctl:
    - {text: never-chosen, when: voters > 9}
    - "never-chosen {not-known}"
    - "mirrorctl --to {healthy-endpoint}"
notes:
  mirrorctl: mirrorctl is on the bastion.
  not-logged: <not-logged> is in the mirror's settings.
procedures:
  check-mirror:
    - {do: Check the mirror., run: "{mirrorctl} status", kind: verify}
  show-cluster:
    - {do: "Voters: {voters}. Quorum: {quorum}. Version: {version}. Platform: {platform}.", kind: check}
    - {do: It is alone., when: alone}
    - {do: It is one of two., when: pair}
    - {do: It is over., when: resolved}
    - {do: A survivor is known., when: survivor-known and quorum == "lost"}
    - {do: All are known., when: all-known and endpoints and addresses and quorum == "survives"}
  show-member:
    - {do: "Without {member} the quorum is: {quorum-without}.", kind: check}
    - do: Its own names.
      run: echo {name} {member-id} {peer-url} {client-url} {address} {data-dir} {wal-dir} {own-cluster} {node} {pod}
    - do: Its certificates.
      run: echo {cert-file} {key-file} {trusted-ca-file} {peer-cert-file} {peer-key-file} {peer-trusted-ca-file}
    - do: Those who can be asked.
      run: echo {healthy-endpoint} {healthy-endpoints} {healthy-address} {healthy-addresses} {healthy-pod} {healthy-data-dir}
    - {do: "How to ask them, from {tls-member}.", run: "echo {ca-cert} {client-cert} {client-key}", when: tls}
    - {do: "It is listed as {listed-id}.", when: listed-id}
    - {do: "The learner is {learner-id}.", when: learner-id}
    - {do: "The stale entry is {stale-id}.", when: stale-id}
    - {do: "It is in {statefulset} of {namespace}.", when: statefulset and namespace}
    - {do: "Its server folder is {rancher-dir}.", when: rancher-dir}
    - {do: "Also broken: {also-broken}.", when: also-broken}
    - {do: A new voter is safe., when: room-for-voter}
    - {do: It is of the same cluster., when: same-cluster}
    - {do: Its data directory is relative., when: relative-data-dir}
    - {do: It is sound., when: sound}
    - {do: It was removed., when: removed}
    - {do: It serves., when: serving}
