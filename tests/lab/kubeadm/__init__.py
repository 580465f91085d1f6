"""A real kubeadm control plane on one machine, with kubelets, containerd and an API server."""
