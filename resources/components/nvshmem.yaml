# NVSHMEM, and DeepEP on top of it. The first sign that matches decides.

harmless:
  - (?:Begin|End) - |show info not implemented|\.\.\. Continue|get cucontext failed|failed in ib_roce_get_version_num|Detection of MNNVL|Bad device pointer callback|GDRCopy (?:is not|not enabled|open call failed|library not found)|Ip address '::'|Retrieve \S+ failed

causes:
  - cause: gpu-out-of-memory
    match: 'status: 2 (?:cuMemCreate|cuMemAlloc|cudaMalloc)'
  - cause: nvls-failure
    match: team_internal_nvls|cuMulticast|multicast groups?|NVLS resource
    weight: 70
  - cause: mnnvl-imex
    match: 'status: 800 .*(?:cuMemCreate|cuMem\w+Shareable)|fabric handle'
  - cause: nvshmem-transport-failure
    match: create ah\b|DCT|init2rtr|rtr2rts|modify_qp|ep_connect|connect EPS|ibv_poll_cq|progress_(?:send|recv) failed|create connect failed
    says: 'NVSHMEM could not connect to a peer over RDMA%1: %2'
    fix: Set NVSHMEM_HCA_LIST to the ports of the compute fabric and, on RoCE, NVSHMEM_IB_GID_INDEX to a routable entry. Check the pair with `ib_write_bw`.
    weight: 71
  - cause: ibgda-unavailable
    match: 'init failed for transport: IBGDA|no active IB device that supports GPU-init|IBGDA not enabled|cannot map UAR|mlx5dv_devx_(?:alloc_)?uar|with IoMemory failed|nic_mem_gpu_map|qp_uar|cannot allocate buffer on the specified|NIC_HANDLER|ibgda_get_state|num_rc_per_pe'
    soft: true
  - cause: nvshmem-bootstrap-mismatch
    match: bootstrap
    weight: 66
  - cause: nvshmem-transport-failure
    match: Peer GPU \d+ is not accessible|transport map failed|initialize any transports|init failed for (?:remote )?transport|No (?:devices selected|NICs were assigned)|can reach peer|not supported on transport
    says: 'NVSHMEM has no transport to a peer%1: %2'
    fix: Give the job its RDMA devices and load nvidia-peermem on %1, or set NVSHMEM_REMOTE_TRANSPORT to one that is there.
  - cause: nvshmem-transport-failure
    match: DeepEP.*timeout|timeout.*(?:dispatch|combine)|received timeout signal
    says: 'An NVSHMEM transfer never arrived%1: %2'
    fix: Look for a rank that failed or came late. If there is none, test the RDMA ports between the hosts, and NVSHMEM_IB_GID_INDEX and NVSHMEM_HCA_LIST.
    confidence: medium
    weight: 42
  - cause: library-conflict
    match: NCCL library major version|version.*(?:is different|does not match|mismatch|incompatible)|Unable to (?:dlopen|load)
  - cause: invalid-call
    match: called before|same number of PEs|too many teams|teams, but only|Cannot destroy a|Unable to (?:double )?register (?:zero|managed|nvshmem heap|overlapping|memory regions)|symmetry check|cannot launch|launch not supported|not implemented|invalid|Address not registered|unaligned pointers|outside of the heap
    unless: cuda failed
    weight: 40
    confidence: medium
    says: '%3 refused a call%1: %2'
  - cause: nvshmem-transport-failure
    match: modules/transport/|Assertion.*(?:internode|deep_?ep)|mem registration failed|register (?:heap|memory) handle
    unless: WARN
    when: '!finished !measured'
    confidence: medium
    weight: 56
  - cause: cuda-error
    match: \bcu(?:da)?[A-Z]\w+(?:\(\))? failed|Kernel launch failed|cuda (?:device query )?failed
    confidence: low
    says: 'A call to the GPU''s driver failed%1: %2'
  - cause: host-out-of-memory
    match: allocation failed|failed allocating|(?:Unable|Failed) to (?:re)?allocate|Out of memory in
    confidence: low
    weight: 30

consequences:
  - aborting due to|initialization failed|init\w* failed|(?:all)?gather of .* failed|barrier failed|(?:quiet|fence)(?:\(\))? failed|(?:cleanup|release|finalize|free\w*|update_device_state)\b.*failed|heap.*failed

failures:
  - match: non-zero status|NULL value|error status|NVSHMEM ERROR|exiting|Assertion
