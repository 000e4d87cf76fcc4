# What Kubernetes does to pods that Ringside made or entered. docs/extending.md explains the keys.

- id: kubernetes-refused
  title: Kubernetes gave no nodes
  scheduler: true
  confirm: Run `kubectl get nodes` and `kubectl get pods` with the same context and namespace.
  fix: Correct the context, namespace, nodes or job that the message names.

- id: kubernetes-right-missing
  title: A right in Kubernetes is missing
  scheduler: true
  confirm: Run `kubectl auth can-i --list` with the same context and namespace.
  fix: Ask the cluster's administrator for the rights that the message names, or use another namespace.

- id: pod-refused
  title: A policy or a quota refused the pod
  scheduler: true
  weight: 96
  confirm: Add --print-manifest, and pass the output to `kubectl create --dry-run=server -f -`.
  fix: For Pod Security, add --restricted. For a quota, ask for fewer nodes or GPUs. For another policy, copy an allowed pod with --like, or add what it wants with --overrides.

- id: pod-pending
  title: The pod was not placed on its node
  scheduler: true
  weight: 96
  confirm: Read the taints and the allocated resources in `kubectl describe node %1`.
  fix: Wait for the node's other pods with --wait, take fewer GPUs with --gpus-per-node, or choose another node.

- id: pod-image-failed
  title: The image could not be pulled
  scheduler: true
  weight: 96
  confirm: Check the image's name and tag, and that it exists for the node's architecture.
  fix: Correct --image. For a private registry, copy a job's pull secrets with --like.

- id: pod-not-started
  title: The pod's container did not start
  scheduler: true
  weight: 96
  confirm: Read `kubectl get events --field-selector type=Warning`.
  fix: Repair the volume, network or device that the message names. The image needs sh and glibc.

- id: pod-deleted
  title: The pod was deleted or is missing
  scheduler: true
  weight: 96
  confirm: Read `kubectl get events` for a preemption or a drain.
  fix: Run again, or name a pod that exists. Nothing shows a fault of the node.

- id: pod-evicted
  title: The pod was evicted
  scheduler: true
  weight: 96
  confirm: Read the conditions in `kubectl describe node %1`, and `kubectl get events`.
  fix: Free the memory or disk that the node lacks, or wait until its drain is over.

- id: pod-out-of-memory
  title: The container ran out of memory
  scheduler: true
  weight: 96
  confirm: Read the namespace's default limit in `kubectl describe limitrange`, or the job's own limit.
  fix: Raise the memory limit or test smaller sizes. A /dev/shm in memory counts against the limit.

- id: pod-ended
  title: The pod's container ended
  scheduler: true
  weight: 96
  confirm: Read `kubectl get events`, and `kubectl logs` of a job's pod.
  fix: A job's pod can be entered only while it runs. `ringside explain` reads its log.
