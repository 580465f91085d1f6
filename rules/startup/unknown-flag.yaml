title:
  - {text: "etcd-manager cannot start etcd: it has no flag --{flag}", when: manager}
  - "{member} cannot start: this etcd version has no flag --{flag}"
  - '{member} cannot start: "{stray}" on its command line is not a flag'
  - "{member} cannot start: its command line has an unknown flag"
severity: critical
match:
  - "flag provided but not defined: -{flag}"
  - '"{stray}" is not a valid flag'
  - "'{stray}' is not a valid flag"
  - is not a valid flag
  - {text: "bad flag syntax: ", from: etcd}
  - {text: 'flag "-{flag}" is no longer supported.', from: [etcd, text]}
  - {text: "Usage of {_}etcd-manager", after: "flag provided but not defined: ", as: manager}
stops: member
stage: flags
why:
  - text: >-
      The flag was given to etcd-manager, not to etcd. The etcd-manager image is older than the kOps version that wrote
      its command line.
    when: manager
  - text: >-
      etcd accepts only flags, and found another word. Look for "--flag true" instead of "--flag=true", a space inside a
      list, or a broken line continuation.
    when: stray
  - The flag is misspelled, or does not exist in this etcd version. This often happens just after an upgrade.
details:
  - text: etcd 3.7 has no --experimental- flags. Most only lost the prefix, and six became --feature-gates.
    when: flag contains "experimental-"
  - text: etcd 3.4 replaced --ca-file and --peer-ca-file with --trusted-ca-file and --peer-trusted-ca-file.
    when: flag == "ca-file" or flag == "peer-ca-file"
  - text: etcd 3.5 replaced --debug, --log-package-levels and --log-output with --log-level and --log-outputs.
    when: flag == "debug" or flag == "log-output" or flag == "log-package-levels"
  - text: etcd 3.6 has no v2 API and no v2 proxy.
    when: flag contains "enable-v2" or flag contains "proxy"
fix:
  - do: List the flags that this etcd knows.
    run: etcd --help
    kind: check
    when: not manager
    except: [no-shell]
  - do: Use the etcd-manager image that belongs to this version of kOps.
    when: manager
  - do: Correct or remove the argument that the error names.
    when: not manager
  - procedure: edit-config
  - procedure: restart-member
  - procedure: verify
docs: https://etcd.io/docs/v3.6/op-guide/configuration/
examples:
  - fires: "Jan 05 10:00:00 n1 etcd[812]: flag provided but not defined: -enable-v2"
  - fires: '{"level":"warn","msg":"failed to verify flags","error":"\"true\" is not a valid flag"}'
  - fires: "2026-01-05 10:00:00.000000 E | etcdmain: error verifying flags, 'true' is not a valid flag. See 'etcd --help'."
  - fires: |
      flag provided but not defined: -colour
      Usage of /etcd-manager:
  - silent: '{"level":"warn","msg":"unrecognized environment variable","environment-variable":"ETCD_COLOUR=blue"}'
  - silent: "Jan 05 10:00:00 n1 coredns[90]: flag provided but not defined: -zone"
  - fires: 'Feb 03 08:00:00 cp1 etcd[812]: bad flag syntax: ---name=n1'
  # etcd 3.3
  - fires: 'flag "-peers" is no longer supported.'
