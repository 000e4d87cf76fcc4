# Kubernetes and the container runtimes.

causes:
  - cause: host-out-of-memory
    match: 'OOMKilled|low on resource: memory'
    unless: 'OOMKilled"?: *false'
    says: The container%1 was killed for using more memory than its limit or its host has.
    fix: Raise the container's memory limit. A /dev/shm in memory counts against it.
  - cause: job-killed
    match: Evicted|low on resource|Preempted|DeadlineExceeded
    says: 'Kubernetes ended the pod: %2'
  - cause: host-lost
    match: NodeNotReady
    weight: 60
    says: Kubernetes lost the pod's host.
  - cause: mnnvl-imex
    match: (?:FailedPrepareDynamicResources|nvidia-container-cli|CDI devices).*(?:imex|compute-?domain)
  - cause: cuda-driver-too-old
    match: 'unsatisfied condition: cuda'
  - cause: no-gpu
    match: Insufficient \S+/gpu|could not select device driver|driver not loaded|unknown device|unresolvable CDI|no adapters were found|load library failed
    says: 'The container cannot be given its GPUs%1: %2'
  - cause: container-start-failure
    match: ImagePull|FailedPrepare|UnexpectedAdmission|RunContainerError|StartError|nvidia-container-cli.*(?:error|fail)|OCI runtime

failures:
  - match: CrashLoopBackOff|BackoffLimitExceeded|exit code:? +[1-9]
    weight: 3
  - match: FailedScheduling
    soft: true
    weight: 3
