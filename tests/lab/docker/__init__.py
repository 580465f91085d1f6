"""etcd in containers of a real Docker daemon, repaired by the printed commands."""
