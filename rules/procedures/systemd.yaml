platform: systemd
title: systemd
traits: [local-start]
detect:
  hints: [etcd.service, etcd-events.service, {program: etcd, prefix: host}]
  unless: {prefix: pod}

snippets:
  config-place: the unit or its configuration file ("systemctl cat {unit}" shows both)
  # A host may run a second etcd, on other ports. Kubespray calls that one etcd-events.
  unit:
    - "{collected-unit}"
    - {text: etcd-events, when: any-data-dir contains "etcd-events" or name contains "-events"}
    - "{main-unit}"
  main-unit:
    - {text: etcd, when: not peer-url or peer-url contains ":2380"}
    - "{etcd-unit}"
  # systemctl waits until etcd is ready. That keeps restarts apart, but never ends without a quorum.
  no-block:
    - {text: --no-block, when: quorum != "survives"}
  start-etcd: systemctl daemon-reload && systemctl start --no-block {unit}
  # Sets each NAME=VALUE of "$@" where etcd reads it. A configuration file makes etcd ignore all else, a flag and its
  # variable must not both be set, and the last EnvironmentFile overrides the other variables.
  apply-settings: >-
    {find-settings}; for setting; do key=${setting%%=*} value=${setting#*=};
    if [ "$config" ]; then {set-in-config};
    elif echo "$used" | grep -qE -e "-$key([^-]|$)"; then {set-flag};
    else {set-variable}; fi || exit; done
  find-settings: >-
    {define-stop}; paths() { systemctl show -p "$1" "$unit" | grep -o '/\S*' | xargs -r realpath -eq; }; systemctl daemon-reload;
    used=$(systemctl show -p ExecStart,Environment "$unit"; grep -hv '^\s*[#;]' /dev/null $(paths EnvironmentFiles));
    head -c4 "$(echo "$used" | grep -oP 'path=\K\S*/etcd(?= )')" | grep -q ELF || stop "$unit does not run etcd itself";
    config=$(echo "$used" | grep -oP '(-config-file[= ]|ETCD_CONFIG_FILE=)[\x22\x27]?\K[^\x22\x27 ]+' | tail -n1);
    files=$(realpath -e ${config:-$(paths FragmentPath,DropInPaths,EnvironmentFiles)})
    && tar -cPf "$(mktemp /etc/etcd-settings.XXXXXX.tar)" $files || stop "No copy could be made"
  set-in-config: >-
    grep -q '^[a-z-]*:' $files && ! grep -A1 "^$key:" $files | grep -q '^ .*\w' || stop "$config is not plain YAML";
    sed -i "/^$key:/d" $files && printf '\n%s: %s\n' "$key" "$value" >> $files
  set-flag: >-
    sed -i -E "s~-$key([= ]+(\"[^\"]*\"|'[^']*'|[^-\"' \\][^\"' \\]*))?([\"' \\]|$)~-$key=$value\3~" $(grep -le "-$key" $files)
  set-variable: >-
    line=ETCD_$(echo "$key" | tr a-z- A-Z_)=$value file=$(paths EnvironmentFiles | tail -n1) dir=/etc/systemd/system/$unit.service.d;
    if [ "$file" ]; then printf '\n%s\n' "$line" >> "$file";
    else mkdir -p "$dir" && printf '[Service]\nEnvironment=%s\n' "$line" >> "$dir/zz-settings.conf"; fi
  define-set: set_etcd() (unit=$1; shift; {apply-settings})

notes:
  apply-settings: >-
    The command finds out whether etcd reads a configuration file, flags or variables, and makes the change there. If it
    cannot, it says so. Then set the values at its end by hand, before you start etcd. If a tool such as Ansible
    writes these files, make the change there too.
  find-settings: It first saves the old files in /etc/etcd-settings.*.tar, from where "tar -xPf" puts them back.
  etcd-unit: <etcd-unit> is the unit that runs this member. "systemctl list-units --all '*etcd*'" lists the units.
  etcdctl-with-tls: >-
    Run etcdctl on {certificate-holder}, where these certificate files are. Unset any ETCDCTL_ variables first.

procedures:
  read-log:
    - do: On {member}, read the log.
      run: journalctl -u {unit} --no-pager -n 2000
      kind: check
      on: member

  stop-member:
    - {do: "On {member}, stop etcd.", run: "systemctl stop {unit}", action: stop-etcd, on: member}

  start-member:
    - do: On {member}, start etcd.
      run: "{start-etcd}"
      effect: start
      action: start-etcd
      on: member

  restart-member:
    - do: On {member}, restart etcd. Finish one member before you restart the next.
      run: systemctl daemon-reload && systemctl restart {no-block} {unit}
      effect: restart
      action: restart-etcd
      on: member

  # The quotes keep out any value that sed could take for more than text.
  configure-join:
    - do: On {member}, tell etcd to join the existing cluster.
      run: '{define-set}; set_etcd {unit} initial-cluster-state=existing "initial-cluster={printed-cluster}"'
      action: configure-join
      on: member

  raise-quota:
    - do: On {member}, raise the quota.
      run: '{define-set}; set_etcd {unit} "quota-backend-bytes={larger-quota}"'
      action: raise-quota
      on: all
    - {procedure: restart-member, on: all}

  # No start need follow, and until a reload systemd would restart etcd with the old flag.
  end-forced-start:
    - do: On {member}, turn --force-new-cluster off.
      run: '{define-set}; set_etcd {unit} force-new-cluster=false && systemctl daemon-reload'
      action: edit-config
      on: member

  write-new-address:
    - do: On {member}, put the new address in place of the old one, in every URL of etcd's settings.
      run: >-
        (unit={unit} old="//{address}:" new="//{new-address}:"; {find-settings};
        files=$(grep -lF "$old" $files) || stop "No setting has $old"; sed -i "s~$old~$new~g" $files)
      action: edit-config
      on: member
