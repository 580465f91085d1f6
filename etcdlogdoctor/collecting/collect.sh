#!/bin/sh
# Gathers this node's evidence about etcd for "etcdlogdoctor analyze", as a .tar.gz on standard output:
#     etcdlogdoctor collect | ssh NODE sudo sh > NODE.tar.gz
# It only reads, asks only the endpoints in etcd's own configuration and member list, and ends within a minute.
# It takes no key, password, token, stored value or database. Arguments name further log files: sh -s FILE...
# Start reading at main, at the end.
# shellcheck disable=SC2012,SC2015,SC2030,SC2031 # ls sorts by time; "name() ( )" keeps variables local

platform=
root=${ETCD_COLLECT_ROOT:-} # where the node's files and /proc are, if not at /
log_bytes=8388608 log_lines=30000 all_logs_kib=65536 most_members=8

# The report repeats these. With something lost, analyze never exits 0.
list() { printf '%s: %s\n' "$1" "$2" >>"$out/collection.txt"; } # failed|lost|note TEXT
has() { command -v "$1" >/dev/null; }
once() { awk '!seen[$0]++'; }
why() { # STATUS FILE
  case $1 in 124 | 137) echo "out of time" ;; *) { echo "status $1"; grep . "$2" | scrub; } | tail -n 1 | cut -c -160 ;; esac
}

limit() ( # SECONDS COMMAND...
  left=$((deadline - $(date +%s))) && [ "$left" -gt 0 ] || exit 124
  [ "$left" -lt "$1" ] || left=$1
  shift
  trap '' XFSZ
  ulimit -f 131072
  exec timeout -s KILL "$left" "$@" </dev/null
)

try() ( # SECONDS WHAT COMMAND...: prints its output, or lists it as failed
  seconds=$1 what=$2 && shift 2
  limit "$seconds" "$@" >"$work/tried" 2>"$work/error" || { list failed "$what ($(why $? "$work/error"))"; exit 1; }
  cat "$work/tried"
)

# All text that is kept passes through here. It drops debug lines and private keys, and hides secrets and values.
scrub() {
  tr -d '\000' | awk '
    BEGIN { q = "\\\\*\"" # a quote, however deeply it is escaped
            secret = "(([Vv]alue|Val|[Pp]assword|token): ?|(\"value|password|secret|token)" q ": ?"
            secret = secret "|--[a-z-]*(password|secret|token|user)" q ", ?"
            secret = secret "|(PASS|SECRET|TOKEN|KEY)[A-Z_]*" q "," q "variable-value" q ":)" q }
    /PRIVATE KEY-----/ { in_key = !/END [A-Z ]*PRIVATE/; next }
    in_key && $NF ~ /^[A-Za-z0-9+\/=]+$/ { next }
    { in_key = 0; is_long = length($0) > 16000; goes_on = is_long && !/}$/ } # the runtime has split it
    skips || /level\\*":\\*"debug| D \| |\t(debug|DEBUG)\t/ { skips = goes_on; next }
    /[Vv]al|assword|secret|token|-user/ {
      for (done = ""; match($0, secret); ) {
        done = done substr($0, 1, RSTART + RLENGTH - 1); rest = substr($0, RSTART + RLENGTH); $0 = ""
        match(done, /\\*"$/); n = RLENGTH; done = done "hidden" substr(done, RSTART)
        if (is_long) { skips = goes_on; sub(/ P /, " F ", done); if (done ~ /\{"level/) $0 = n > 1 ? "\"}" : "}" }
        else while (match(rest, /\\*"/)) { # to the quote that is escaped as deeply as the first
          rest = substr(rest, RSTART + RLENGTH); if (RLENGTH % (2 * n) == n) { $0 = rest; break } }
      }
      $0 = done $0
    }
    { print }' | sed -E '
    /Name:/ s/,Value:[^}]*/,Value:hidden/g
    /[A-Z]=/ s/((PASS|SECRET|TOKEN|CRED)[A-Z_]*|_KEY|CTL_USER)=("[^]},"][^"]*"|([^"\\]|\\[^"])*)/\1=hidden/g
    /unrecognized env/ s/=([^"\\]|\\[^"])*(\\*"}|$)/=hidden\2/
    /--|password|token/ {
      s/(--[a-z0-9-]*(password|secret|token|access-key|secret-key|user)[= ]|password: |(password|token)=)[^ "\\]+/\1hidden/g
      s/(auth token: |deleting token |token is )[^ "\\]{16,}/\1hidden/g
    }
    /eyJ|K10/ s/eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_.-]+|K10[0-9a-f]{64}::[^ "\\]+/hidden/g
    /etcdctl/ s/(etcdctl[^{}]* (put|user +(add|passwd)) ).*/\1hidden/
    /@/ s|://[^/@ "]*:[^@ "]*@|://hidden@|g'
}

### Finding etcd. Each member gets a folder in $work, with its settings and the facts of how it runs.

setting() { sed -n "s/^--$1=//p" "$member/settings"; }
fact() { [ ! -f "$member/$1" ] || cat "$member/$1"; }
on_node() { case $1 in /*) echo "$(fact files)$1" ;; ?*) echo "$root/proc/$(fact pid)/cwd/$1" ;; esac; }

words() { # of a manifest, a unit, an environment file or JSON, one a line
  sed 's/^ *[#;].*//; s/^ *Environment=//' | tr -s '[:space:]' '\n' | sed "s/[\"',]*\$//; s/[\"']//g" | grep -vx '[-\]*'
}

flags_of_words() { # a flag wins over an ETCD_ variable, and may refer to variables
  awk '
    /^[A-Z_0-9]+=/ { at = index($0, "="); env[substr($0, 1, at - 1)] = substr($0, at + 1); key = ""; next }
    sub(/^--?/, "") { key = $0; sub(/=.*/, "", key); flag[key] = "true"
                      if (sub(/^[^=]*=/, "")) { flag[key] = $0; key = "" }
                      if (key ~ /(auth|tls|new-cluster)$/) key = ""; next }
    key { flag[key] = $0; key = "" }
    $0 == "value:" { variable = before; next }
    { if (variable) env[variable] = $0; variable = ""; before = $0 }
    END { for (name in env) if (name ~ /^ETCD_/) {
            key = tolower(substr(name, 6)); gsub(/_/, "-", key); if (!(key in flag)) flag[key] = env[name] }
          for (key in flag) {
            for (n = 0; n < 20 && match(flag[key], /\$[{(]?[A-Z_0-9]+[})]?/); n++) {
              name = substr(flag[key], RSTART, RLENGTH); gsub(/[${}()]/, "", name)
              if (name in env) flag[key] = substr(flag[key], 1, RSTART - 1) env[name] substr(flag[key], RSTART + RLENGTH) }
            print "--" key "=" flag[key] } }'
}

flags_of_config() {
  sed -E "s/^ *#.*| #.*|[\"']//g; s/: *\[(.*)\] *\$/: \1/; s/, */,/g" | awk '
    /^[a-z]/ { prefix = /^peer-transport/ ? "peer-" : "" }
    $1 == "-" { flag[key] = flag[key] (flag[key] ? "," : "") $2 }
    sub(/:$/, "", $1) { key = prefix $1; flag[key] = $2 }
    END { for (key in flag) print "--" key "=" flag[key] }'
}

found() ( # FACT=VALUE..., with its flags on standard input. Only the settings that are named here are kept.
  member=$(mktemp -d "$work/new.XXXXXX") && cat >"$member/settings" || exit
  for pair in "files=$root" "$@"; do [ -z "${pair#*=}" ] || echo "${pair#*=}" >"$member/${pair%%=*}"; done
  [ -f "$member/pid" ] || ! grep -qsFxf "$member/container" "$work"/etcd-[0-9]/container || exit
  config=$(on_node "$(setting config-file)")
  [ -z "$config" ] || try 2 "etcd's configuration file" cat "$config" | flags_of_config >"$member/settings"
  flags=$(grep -E -e '^--(name|(data|wal)-dir|[a-z-]*(listen|advertise)-[a-z-]*-urls|initial-cluster(-state)?)=' \
    -e '^--((peer-)?(client-)?(cert-file|key-file|trusted-ca-file|cert-auth|auto-tls)|log-outputs?)=' \
    -e '^--(quota-backend-bytes|auto-compaction-[a-z]*|heartbeat-interval|election-timeout|force-new-cluster)=' \
    "$member/settings")
  printf '%s\n' "$flags" | grep -Ev '[$%]|=$|^$' | sort | scrub >"$member/settings"
  [ -s "$member/settings" ] || [ -f "$member/pid" ] || [ -f "$member/unit" ] || exit
  count=1
  for known in "$work"/etcd-[0-9]/; do
    [ -d "$known" ] && count=$((count + 1)) && [ ! -f "$member/pid" ] || continue
    if cmp -s "$member/unit" "$known/unit" || { ! grep '^--name=' "$member/settings" | grep -qvFxf "$known/settings" &&
      grep -E '^--(advertise-client-urls|data-dir)=' "$member/settings" | grep -qFxf "$known/settings"; }; then
      cp "$member/unit" "$member/output" "$known" # the same member, found once more
      exit
    fi
    if [ -f "$member/container" ] && [ -f "$known/pid" ] &&
      grep -E '^--(name|initial-advertise-peer-urls)=' "$member/settings" | grep -qFxf "$known/settings"; then
      list note "the stopped container $(fact container | cut -c 1-12) was left out, since a running etcd took its place"
      exit
    fi
  done
  # A second member needs ports of its own. With none, this is what a package has left behind.
  [ "$count" = 1 ] || [ -f "$member/pid" ] || grep -q -e '-client-urls=' "$member/settings" || exit
  [ "$count" -le "$most_members" ] && mv "$member" "$work/etcd-$count" || list lost "over $most_members members run"
)

find_processes() {
  limit 5 grep -lsEx 'etcd(-v?[0-9].*)?|k3s(-server)?' "$root"/proc/[0-9]*/comm | while read -r comm; do
    proc=${comm%/comm}
    words=$(limit 2 cat "$proc/environ" "$proc/cmdline" | tr '\n\000' ' \n')
    [ -n "$words" ] && ! printf '%s\n' "$words" | grep -qEx 'grpc-proxy|gateway' || continue
    if grep -q k3s "$comm"; then # etcd runs inside a server, and not in an agent
      [ -f "$proc/cwd/db/etcd/config" ] && words=--config-file=db/etcd/config || continue
    fi
    files=$proc/root && [ -d "$files/." ] || files=$root
    container=$(grep -Eo '[0-9a-f]{64}' "$proc/cgroup" | tail -n 1)
    ! grep -qs "$container" "$root/proc/self/cgroup" || container= # this script runs in it too
    unit=$(sed -n 's|.*/\([^/]*\.service\)$|\1|p' "$proc/cgroup" | tail -n 1)
    unset=$(printf '%s\n' "$words" | sed -nE '/_API=/d; s/^(ETCDCTL_[A-Z_]*)=.*/-u \1/p') # etcdctl refuses them beside flags
    printf '%s\n' "$words" | flags_of_words |
      found "pid=${proc##*/}" "files=$files" "container=$container" "unit=$unit" "unset=$unset"
  done
}

find_manifests() {
  for file in "$root"/etc/kubernetes/manifests/etcd*; do
    case $file in *etcd-pod.yaml) list note 'this is OpenShift, where "oc adm must-gather" collects more' ;; esac
    [ ! -f "$file" ] || words <"$file" | flags_of_words | found "manifest=$file"
  done
  for unit in k3s rke2-server; do
    db=/var/lib/rancher/${unit%-*}/server/db
    [ ! -d "$root$db/etcd" ] || echo "--config-file=$db/etcd/config" | found "unit=$unit.service" on_host=yes
  done
  [ ! -d "$root/var/lib/k0s/etcd" ] || echo --data-dir=/var/lib/k0s/etcd | found unit=k0scontroller.service
}

find_units() {
  grep -lsE '^ExecStart=.*/etcd( |\\|$)' "$root"/etc/systemd/system/*.service "$root"/run/systemd/system/*.service \
    "$root"/lib/systemd/system/*.service "$root"/usr/lib/systemd/system/*.service | while read -r file; do
    unit=${file##*/}
    # A package may have left a unit that is not used.
    [ ! -d "$work/etcd-1" ] || find "$root/etc/systemd/system" -path "*.wants/$unit" | grep -q . || continue
    cat "$file" "$root/etc/systemd/system/$unit.d"/*.conf | sed "s/%[pN]/${unit%.service}/g; s/%H/$node/g" >"$work/unit"
    output=$(sed -nE 's/^Standard(Output|Error)=(append|file|truncate)://p' "$work/unit" | tail -n 1)
    on_host=$(grep -qE 'docker|podman|rkt|^Root(Directory|Image)' "$work/unit" || echo yes)
    sed -n 's/^EnvironmentFile=-*//p' "$work/unit" | while read -r path; do limit 2 cat "$root$path" && echo; done |
      cat "$work/unit" - | words | flags_of_words | found "unit=$unit" "output=$output" "on_host=$on_host"
  done
}

find_containers() {
  {
    ! has crictl || try 4 "crictl ps" crictl ps -a -q --name '^etcd(-container)?$' | sed 's/^/crictl /'
    for runtime in docker podman; do
      ! has $runtime || try 4 "$runtime ps" $runtime ps -a --no-trunc --format '{{.ID}} {{.Names}} {{.Image}}' |
        grep etcd | grep -Ev '_POD_|backup|snapshot|defrag|operator|exporter|keeper|etcdctl' | sed "s/^/$runtime /"
    done
  } >"$work/containers"
  while read -r runtime id _; do
    try 3 "$runtime inspect" "$runtime" inspect "$id" | words | flags_of_words | found "container=$id"
  done <"$work/containers"
}

### Logs

keep() ( # NAME BYTES: keeps the end of $work/raw, from the start of a line. Fails if that is not all of it.
  [ "$(du -sk "$out" | cut -f 1)" -le "$all_logs_kib" ] || { list lost "$1 was left out at the size limit"; exit 1; }
  first=1 && [ "$(wc -c <"$work/raw")" -le "$2" ] || first=2
  mkdir -p "$(dirname "$out/logs/$1")"
  tail -c "$2" "$work/raw" | tail -n "+$first" | scrub >"$out/logs/$1" || list lost "$1 could not be written"
  [ ! -s "$out/logs/$1" ] || touch "$member/logged"
  [ "$first" = 1 ] || { list note "only the end of $1 was taken, at the size limit"; exit 1; }
)

take_file() ( # PATH PREFIX: a log, then its rotated copies from the newest, as far as there is room
  room=$log_bytes folder=$(dirname "$1" | sed 's/\.\./_/g') problem=lost
  { echo "$2$1"; ls -td "$2$1"[.-][0-9]* "$2${1%.log}"-[0-9]*T*.log* "$2$1.old"; } | while read -r file; do
    [ -f "$file" ] || continue
    case $file in *.gz) pack=gzip ;; *.xz) pack=xz ;; *.bz2) pack=bzip2 ;; *.zst) pack=zstd ;; *) pack= ;; esac
    name=${folder#/}/${file##*/} && set -- tail -c $((room + 1))
    [ -z "$pack" ] || { name=${name%.*} && set -- "$pack" -dc; }
    [ ! -s "$out/logs/$name" ] || { touch "$member/logged"; exit; }
    limit 8 "$@" "$file" >"$work/raw" 2>"$work/error" ||
      { list "$problem" "$name could not be read ($(why $? "$work/error"))"; exit; }
    keep "$name" "$room" || exit
    room=$((room - $(wc -c <"$work/raw"))) problem=note
  done
)

take_output() ( # NAME COMMAND...
  name=$1 && shift
  [ ! -s "$out/logs/$name" ] || { touch "$member/logged"; exit; }
  limit 10 "$@" >"$work/raw" 2>&1 || { list lost "$name could not be fetched ($(why $? "$work/raw"))"; exit; }
  [ "$(wc -l <"$work/raw")" -lt "$log_lines" ] || list note "only the last $log_lines lines of $name were taken"
  [ ! -s "$work/raw" ] || keep "$name" "$log_bytes"
)

take_journal() { # NAME MATCH...
  name=$1 && shift
  ! has journalctl || take_output "journal/$name.log" journalctl -q --all --no-pager -o short-iso -n "$log_lines" "$@"
}

take_mentions() { # NAME PATTERN COMMAND...: another program's lines about etcd
  name=$1 pattern=$2 && shift 2
  try 5 "the $name log" "$@" | grep -aE "$pattern" >"$work/raw" && keep "$name.log" 1048576
}

follow() ( # PID HOPS: to wherever the process's output goes
  before=
  for fd in "$root/proc/$1/fd/2" "$root/proc/$1/fd/1"; do
    target=$(readlink "$fd") && [ "$target" != "$before" ] && before=$target || continue
    if [ -f "$fd" ] && [ "$2" = 0 ]; then # a file that was deleted can still be read here
      if [ -f "$(on_node "$target")" ]; then take_file "$target" "$(fact files)"; else take_file "${fd#"$root"}" "$root"; fi
    elif [ -S "$fd" ]; then
      if [ -f "$member/unit" ]; then take_journal "$(fact unit)" -u "$(fact unit)"; else take_journal etcd _COMM=etcd; fi
    elif [ -p "$fd" ] && [ "$2" -lt 2 ]; then # to tee or a supervisor: of the files that it writes, those with etcd's lines
      reader=$(limit 3 ls -l "$root/proc/" "$root"/proc/[0-9]*/fd/ | awk -v pipe="$target" '
        /:$/ { n = split($0, part, "/") } /^lr/ && $NF == pipe { print part[n - 2]; exit }')
      for open in "$root/proc/$reader"/fd/*; do
        [ -f "$open" ] && find "$open" -prune ! -perm -400 | grep -q . && target=$(readlink "$open") &&
          limit 2 tail -c 200000 "$open" | grep -qE 'etcdmain|etcdserver|raft' && take_file "$target" "$root"
      done
      [ -f "$member/logged" ] || follow "$reader" $(($2 + 1))
    fi
  done
)

take_logs() {
  for member in "$work"/etcd-[0-9]/; do
    for path in $(setting 'log-outputs*' | tr ',' ' ') $(fact output); do
      case $path in
        /dev/* | default | stdout | stderr | systemd/journal) ;;
        /*) take_file "$path" "$(fact files)" ;;
        *) take_file "/$path" "$root/proc/$(fact pid)/cwd" ;;
      esac
    done
    [ ! -f "$member/pid" ] || [ -f "$member/container" ] || follow "$(fact pid)" 0
    case $(fact unit) in *etcd* | k3s* | rke2* | k0s*) take_journal "$(fact unit)" -u "$(fact unit)" ;; esac
  done

  member=$work # the rest is looked for by name, and may be any member's
  for path; do
    [ -f "$path" ] || list lost "$path is not a file"
    case $path in /*) take_file "$path" "" ;; *) take_file "/$path" . ;; esac
  done
  ls -t "$root"/var/log/pods/*/etcd/*.log "$root"/var/log/pods/*/etcd-container/*.log \
    "$root"/var/log/pods/*/etcd-manager/*.log | while read -r path; do take_file "${path#"$root"}" "$root"; done
  while read -r runtime id name _; do
    case $runtime$name in crictl | dockerk8s_*) [ ! -d "$out/logs/var/log/pods" ] || continue ;; esac
    take_output "$runtime/${name:-etcd-$id}.log" "$runtime" logs --timestamps --tail "$log_lines" "$id"
  done <"$work/containers"
  [ -d "$out/logs" ] || for path in etcd.log etcd/etcd.log k3s.log k0s.log k0scontroller.log k0scontroller.err; do
    take_file "/var/log/$path" "$root"
  done
  [ -d "$out/logs" ] || take_journal etcd -t etcd

  member=$work/others && mkdir "$member"
  kernel='etcd|k3s|I/O error|filesystem read-only'
  if has journalctl; then
    set -- journalctl -q --all --no-pager -o short-iso -n "$log_lines"
    take_mentions supervisor etcd "$@" -u kubelet -u containerd -u crio -u docker
    take_mentions kernel "$kernel" "$@" -k
  else
    take_mentions kernel "$kernel" sh -c 'dmesg --time-format iso 2>/dev/null || dmesg'
  fi
  for path in /var/log/syslog /var/log/messages /var/lib/rancher/rke2/agent/logs/kubelet.log; do
    case $path in /var/log/*) [ ! -d "$out/logs/journal" ] && [ ! -f "$out/logs/supervisor.log" ] || continue ;; esac
    [ ! -f "$root$path" ] || take_mentions "$(basename $path .log)" etcd tail -c "$log_bytes" "$root$path"
  done
}

### State

urls() { # SETTING...
  for key; do setting "$key"; done | tr ',' '\n' | sed 's/^[^=]*=//; s|/$||; s|//0\.0\.0\.0:|//127.0.0.1:|' | valid_urls
}
valid_urls() { grep -Ex 'https?://[][A-Za-z0-9._:-]+:[1-9][0-9]*' | once; }

choose_client() { # sets ca, cert, key, and the words that go before a command: network, and runner for etcdctl
  ca=$(setting trusted-ca-file) cert=$(setting cert-file) key=$(setting key-file) pid=$(fact pid) network='' runner=''
  # A peer's certificate is always fit for a client. With no CA, etcd wants none.
  [ "$ca" != "$(setting peer-trusted-ca-file)" ] || cert=$(setting peer-cert-file) key=$(setting peer-key-file)
  [ -n "$ca" ] && [ -n "$cert" ] || cert='' key=''
  theirs=$(readlink "$root/proc/$pid/ns/net") && [ "$theirs" != "$(readlink /proc/self/ns/net)" ] &&
    network="nsenter -t $pid -n"
  # Any user can start a process named etcd, so a program beside it must be root's or ours.
  beside=$(readlink "$root/proc/$pid/exe") && beside=$(find "${beside%/*}/etcdctl" -prune \( -user 0 -o -user "$(id -u)" \))
  inside="$(fact container)$([ ! -f "$member/unset" ] || echo " env $(fact unset)")"
  set -- "${beside:+$network env PATH=${beside%/*}}" "$network env" "$(awk '{ print $1, "exec", $2; exit }' "$work/containers")"
  [ ! -f "$member/container" ] || set -- "crictl exec $inside" "docker exec $inside" "podman exec $inside" "$1" "$2"
  for words; do
    # shellcheck disable=SC2086
    [ -n "$words" ] && limit 3 $words etcdctl version >"$member/raw" && runner=$words && return
  done
  list failed "etcdctl's answers (there is no etcdctl)"
}

ctl() ( # SECONDS ENDPOINTS ARGUMENT...
  seconds=$1 endpoints=$2 && shift 2
  case $runner in *' exec '*) ;; *) ca=$(on_node "$ca") cert=$(on_node "$cert") key=$(on_node "$key") ;; esac
  case $endpoints in *https:*)
    [ -n "$ca" ] && set -- "--cacert=$ca" "$@" || set -- --insecure-skip-tls-verify --insecure-transport=false "$@"
    [ -z "$cert" ] || set -- "--cert=$cert" "--key=$key" "$@" ;;
  esac
  # shellcheck disable=SC2086
  limit "$seconds" $runner etcdctl "--endpoints=$endpoints" --command-timeout=4s "$@" -w json
)

get() ( # SECONDS URL
  seconds=$1 url=$2 ca=$(on_node "$ca") cert=$(on_node "$cert") key=$(on_node "$key")
  case $url in http:*) ca='' cert='' ;; esac
  if has curl; then
    set -- curl -q -gsS ${ca:+--cacert "$ca"} ${cert:+--cert "$cert" --key "$key"}
    [ -n "$ca" ] || set -- "$@" -k
    case $url in https:*/members) set -- "$@" --http1.1 ;; esac # a peer port takes HTTP/2 for gRPC
  elif wget --version 2>&1 | grep -q GNU; then
    set -- wget --no-config -nv -O - -t 1 --max-redirect=0 --content-on-error ${ca:+--ca-certificate "$ca"} \
      ${cert:+--certificate "$cert" --private-key "$key"}
    [ -n "$ca" ] || set -- "$@" --no-check-certificate
  else
    set -- wget -q -O -
  fi
  has "$1" || { echo "there is no curl or wget" >&2; exit 1; }
  # shellcheck disable=SC2086
  limit "$seconds" $network "$@" "$url"
)

ask() ( # PART PROMPT COMMAND...: keeps what it prints, errors too, as a terminal would show it
  file=$member/$1 prompt=$2 && shift 2
  "$@" >"$file.out" 2>"$file.err" && status=0 || status=$?
  # That this script may not log in says nothing about the cluster.
  grep -qE 'etcdserver: (user name|permission denied)' "$file.out" "$file.err" &&
    { list failed "${prompt%% -*} (it needs a login)"; exit 1; }
  [ "$status" = 0 ] || grep -q '"health"' "$file.out" ||
    { why "$status" "$file.err" >"$file.why" && list failed "${prompt%% -*} ($(cat "$file.why"))"; }
  { echo "$node\$ $prompt"; sed -E '/^(panic|fatal|unexpected fault)/,$d' "$file.err"; cat "$file.out"; echo; } |
    scrub >"$file.said"
  exit "$status"
)

ask_members() { # sets own, the first of its client URLs that answers, if any does
  own=$(urls advertise-client-urls listen-client-urls | head -n 1)
  [ -z "$runner" ] || for url in $(urls advertise-client-urls listen-client-urls | head -n 2); do
    ctl 5 "$url" member list >"$member/raw" && own=$url && ask members "etcdctl member list -w json" cat "$member/raw" && return
  done
  # A peer lists the members also with no quorum, and when this one is down.
  for url in $(urls initial-advertise-peer-urls initial-cluster | head -n 5); do
    (ca=$(setting peer-trusted-ca-file) cert=$(setting peer-cert-file) key=$(setting peer-key-file) && get 3 "$url/members") \
      >"$member/raw" && grep -q '^\[{"id":' "$member/raw" && ask members "curl $url/members" cat "$member/raw" && return
  done
  list failed "the member list (no answer)"
}

ask_endpoints() {
  all=$({ echo "$own"; grep -o '"clientURLs":\["[^"]*' "$member/members.out" | sed 's/.*"//'; } | valid_urls | tr '\n' ,)
  all=${all%,} url=$({ urls listen-metrics-urls listen-client-http-urls; echo "$own"; } | head -n 1)
  ask metrics "curl $url/metrics" get 6 "$url/metrics"
  ask probe "curl $url/health" get 10 "$url/health" &
  if [ -n "$runner" ]; then
    # This check reads a key. Where there are users, etcd would log the refusal as an error.
    if grep -qE '^etcd_debugging_auth_revision ([2-9]|1.)' "$member/metrics.out"; then
      list failed "etcdctl endpoint health (it needs a login)"
    elif [ -z "$cert" ] || [ -s "$member/metrics.out" ]; then
      ask health "etcdctl endpoint health -w json --endpoints=$all" ctl 10 "$all" endpoint health &
    fi
    ask alarms "etcdctl alarm list -w json" ctl 6 "$all" alarm list &
    if ask status "etcdctl endpoint status -w json --endpoints=$all" ctl 22 "$all" endpoint status; then
      rev=--rev=$(grep -o '"revision":[0-9]*' "$member/status.out" | cut -d : -f 2 | sort -n | head -n 1)
      ctl 8 "$all" endpoint hashkv "$rev" >"$member/raw" && set -- cat "$member/raw" ||
        { rev='' && set -- ctl 8 "$all" endpoint hashkv; } # that revision was just compacted
      ask hashes "etcdctl endpoint hashkv -w json $rev" "$@"
    fi
  fi
  wait
}

ask_database() { # of a member that is down: whose data is the newest matters for a restore
  # A container's path may be another on the node.
  [ -f "$member/on_host" ] || grep -qsE "path: $data/?\$" "$(fact manifest)" || return
  file=$data/member/snap/db && tool=etcdutl && has etcdutl || tool=etcdctl
  if has "$tool"; then
    ask db "$tool snapshot status $file -w json" limit 8 "$tool" snapshot status "$(on_node "$file")" -w json
  elif ls "$(on_node "$file")" 2>&1 | awk '/No such file/ { found = 1 } END { exit !found }'; then
    ask db "etcdutl snapshot status $file" echo "Error: stat $file: no such file or directory"
  fi
}

take_state() (
  folder=$out/$(basename "$member") name=$(setting name) data=$(setting data-dir) && name=${name:-default}
  mkdir "$folder" && cp "$member/settings" "$folder/settings.txt"
  container=$(grep -F "docker $(fact container) " "$work/containers" | cut -d ' ' -f 3 | grep -v ^k8s_)
  case $(fact unit) in *etcd*) list supervisor "systemd $(fact unit) $name" ;;
    *) [ -z "$container" ] || list supervisor "docker $container $name" ;; esac
  for flag in cert-file peer-cert-file trusted-ca-file peer-trusted-ca-file client-cert-file peer-client-cert-file; do
    path=$(setting $flag) && [ -n "$path" ] || continue # only certificates, since the file may hold the key too
    limit 2 awk '/-----/ { keep = /^-----BEGIN CERTIFICATE-----\r?$/ } keep || /^-----END CERTIFICATE-----\r?$/' \
      "$(on_node "$path")" >"$folder/$flag.pem"
    [ -s "$folder/$flag.pem" ] || { rm "$folder/$flag.pem"; list failed "$path (unreadable, or no certificate)"; }
  done
  [ -z "$data" ] || for how in -Pk -Pi; do ask "df$how" "df $how $data" limit 2 df $how "$(on_node "$data")"; done

  choose_client
  ask_members
  [ -z "$own" ] && list failed "the state (etcd's settings name no client URL)" || ask_endpoints
  answers=$(grep -sl -e '^etcd_server_has_leader' -e '^{"health":' -e "\"$own\",\"Status" "$member"/*.out)
  if [ -z "$answers" ] && [ ! -f "$member/pid" ]; then
    [ -n "$own" ] && ask stopped ps echo "$own has no etcd process on its node" || list lost "$name does not run"
    [ -z "$data" ] || ask_database
  elif [ -z "$answers" ] && ! grep -qs 'Failed to get' "$member/status.said"; then
    ! grep -qsE 'out of time|refused|to connect' "$member/metrics.why" || list lost "$name runs, and did not answer"
  fi
  { printf '$ date\n%s\n' "$asked_at"; cat "$member"/*.said; } >"$folder/state.txt"

  [ -f "$member/logged" ] || [ -f "$work/logged" ] || case ${answers:+$(readlink "$root/proc/$pid/fd/2")} in
    /dev/*) list failed "the log of $name (its output is not kept)" ;;
    *) list lost "no log of $name was found. Name its file: sh -s FILE" ;;
  esac
)

gather() {
  [ "$(id -u)" = 0 ] || list note "the script did not run as root, so it may have seen less"
  deadline=$((started + 25))
  # Asking a stopped Docker through its socket would start it, and with it containers and firewall rules.
  if has systemctl && limit 2 systemctl -q is-active docker.socket && ! limit 2 systemctl -q is-active docker.service; then
    export DOCKER_HOST=unix:///dev/null
  fi
  find_processes
  find_manifests
  find_containers
  find_units
  [ -d "$work/etcd-1" ] || list lost "no etcd was found: no process, manifest, unit or container"
  take_logs "$@"
  sleep 1 # state that is dated after the logs can show that a fault in them is over
  deadline=$((started + 50)) asked_at=$(date -u +%Y-%m-%dT%H:%M:%SZ)
  for member in "$work"/etcd-[0-9]/; do [ ! -d "$member" ] || take_state & done
  wait
  list finished "$(date -u +%Y-%m-%dT%H:%M:%SZ)"
}

main() {
  [ ! -t 1 ] || { echo "collect: this writes an archive. Add > NODE.tar.gz, and leave out ssh -t." >&2; exit 2; }
  for tool in timeout tar gzip awk sed mktemp; do has $tool || { echo "collect: $tool is missing." >&2; exit 2; }; done
  started=$(date +%s) && deadline=$((started + 5)) && umask 077
  for name in $(env | sed -nE 's/^(ETCDCTL_[A-Z_]*|[A-Za-z]*_(proxy|PROXY)|TAR_OPTIONS|GZIP)=.*/\1/p'); do unset "$name"; done
  rke2=$root/var/lib/rancher/rke2
  export LC_ALL=C ETCDCTL_API=3 PATH="$PATH:$root/usr/local/bin:$root/opt/bin:$rke2/bin"
  [ ! -f "$rke2/agent/etc/crictl.yaml" ] || export CRI_CONFIG_FILE="$rke2/agent/etc/crictl.yaml"
  for place in "${TMPDIR:-/tmp}" /dev/shm /var/tmp /run "${TMPDIR:-/tmp}"; do # a disk may be full
    [ -w "$place" ] && limit 3 df -Pk "$place" | awk '{ free = $4 } END { exit (free < 200000) }' && break
  done
  work=$(mktemp -d "$place/etcd-collect.XXXXXX") || exit 2
  trap '[ -f "$work/done" ] || kill "$job"; rm -rf "$work"' EXIT
  trap 'exit 2' HUP INT PIPE TERM
  node=$({ cat "$root/proc/sys/kernel/hostname" 2>/dev/null || uname -n; } | tr -c 'A-Za-z0-9.\n-' -)
  out=$work/etcd-collect-$node-$(date +%Y%m%dT%H%M%S%z) && mkdir "$out"
  list platform "$platform"

  # A command that waits for a dead disk cannot be killed, so it is not waited for either.
  { gather "$@"; touch "$work/done"; } >/dev/null 2>&1 &
  job=$!
  until [ -f "$work/done" ] || [ "$(date +%s)" -ge $((started + 53)) ]; do sleep 0.2 2>/dev/null || sleep 1; done
  sed -nE "s/^(failed|lost): /$node: &/p" "$out/collection.txt" >&2
  tar -cf - -C "$work" "${out##*/}" | gzip -1
}

main "$@" </dev/null
