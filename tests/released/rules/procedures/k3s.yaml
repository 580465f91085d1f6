# rke2 inherits this.
platform: k3s
procedures:
  check-mirror:
    - {do: Check the mirror on the server node., kind: verify}
