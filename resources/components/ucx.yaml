# UCX, under MPI, NIXL or NCCL's plugin. The first sign that matches decides.

harmless:
  - unused env|was not (?:returned to mpool|matched|destroyed|released)|is deprecated|UCX +WARN .*(?:ignor|not empty|is not available, please use|are not available, please use|disabl|destroying|fall(?:ing)? ?back|leak|UCP (?:API )?version is incompatible)|failed to (?:dlopen|load) .*module

causes:
  - cause: ucx-transport-failure
    match: ucp_dt_\w*pack|ucp_memcpy_|_ep_am_|am_short_fill_data|ucs_memcpy_relaxed
    when: rank-crashed
    confidence: medium
    says: UCX crashed%1 while copying a buffer with the CPU, as it does with GPU memory when it lacks CUDA or ROCm support.
    fix: Use a UCX built with GPU support, and leave cuda_copy or rocm_copy in UCX_TLS. `ucx_info -d` must list it.
  - cause: ucx-transport-failure
    match: no (?:active messages|remote|auxiliary|usable|copy across|\w+ \w+) transport|is unreachable|ucp_ep_create.*failed|resolve UCX endpoint|no usable transports|No route to host
    weight: 66
    says: 'UCX has no transport to a peer%1: %2'
    fix: Set UCX_NET_DEVICES to devices that every host has and that reach each other, and do not leave needed transports out of UCX_TLS.
  - cause: ucx-transport-failure
    match: ibv_(?:modify_qp|create_ah)|mlx5dv_devx_\w+.*failed|failed to (?:modify|connect|open)|gid
    weight: 72
    says: 'UCX could not set up an RDMA connection%1: %2'
    fix: Leave the adapter out of UCX_NET_DEVICES or, on RoCE, set UCX_IB_GID_INDEX to a routable entry of `show_gids`.
  - cause: ucx-transport-failure
    match: ibv_reg_\w*mr.*(?:Bad address|Invalid argument)|failed to register (?:address|user buffer)|gdr_\w+ failed
    weight: 72
    says: 'UCX could not register a buffer%1, as happens to GPU memory without GPUDirect RDMA: %2'
    fix: Load nvidia-peermem on %1, or set UCX_IB_GPU_DIRECT_RDMA=no.
  - cause: shm-too-small
    match: (?:shmget|shm_open|mm_\w+|posix).*(?:No space left|Not enough memory)|Not enough memory to write total
  - cause: ucx-transport-failure
    match: process_vm_(?:read|write)v|ptrace|/proc/\d+/fd|shmat|mm ep failed
    says: 'UCX cannot reach the memory of a process on the same host%1: %2'
    fix: Give the containers one IPC and PID namespace and SYS_PTRACE, or set UCX_TLS=^cma,posix.
  - cause: ucx-transport-failure
    match: Local protection|Remote (?:access|operation|invalid|OP)|RNR retry|Local (?:QP|length)|completion.*error|async event|Endpoint timeout
    weight: 60
  - cause: doubtful-variable
    match: Invalid value for|UCX_\w+.*(?:invalid|must|should)|invalid configuration
    severity: error
    weight: 50
    says: 'UCX cannot use a setting%1: %2'
  - cause: cuda-error
    match: \b(?:cu|cuda|hsa_|hip|ze)(?-i:[A-Z_a-z])\w+\(.*failed
    confidence: low
    says: 'A call to the GPU''s driver failed%1: %2'
  - cause: host-out-of-memory
    match: UCX +(?:ERROR|FATAL).*(?:(?:failed|unable) to (?:re)?alloc|allocation failed|cannot allocate|out of memory)
    unless: ibv_
    confidence: low
    weight: 44
  - cause: invalid-call
    match: UCX +(?:ERROR|FATAL).*(?:invalid|unsupported|not supported|must |is required|missing|too (?:large|small|long|many))
    unless: Invalid argument
    confidence: low
    weight: 36
    says: '%3 refused a call%1: %2'

consequences:
  - match: reset by (?:remote )?peer|during flush|will not be handled|(?:failed|unable) to (?:destroy|close|release|dereg|remove|unmap|free)|(?:destroy|close|dereg|munmap|free)\w*\(.*failed|\] .*Assertion|unexpected
    unless: UCX +WARN

failures:
  - cause: ucx-transport-failure
    match: 'UCX +(?:ERROR|FATAL)|Error|Fatal:'
    unless: UCX +WARN
    soft: true
    weight: 41
    confidence: medium
