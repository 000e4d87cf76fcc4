# The warnings of NCCL 2.14 to 2.32 and of RCCL. The first sign that matches decides.

harmless:
  - is being ignored|is ignored due|, ignoring\b|ignoring (?:NCCL_|SHM locality|address|mask)|defaulting to|Unsetting POLICY|falling back to graphStream|Limiting value|limiting to \d|(?:cap|set|setting) (?:it |both )?to \d|greater than the maximum allowed|Invalid \w+ \d+ \((?:must be a multiple|maximum|minimum)
  - Continue without profiler|Profiler init failed|Unable to create thread context|not dumping topology|Skipping nvlink detection|GID table changed|unknown event type|using dlid as fallback|CTS message for which|stale CQE|Resiliency (?:is enabled on|context is NULL)|outstanding recovery operations|using POSIX FD - skipping|already exported to peer|Duplicate (?:registration|option name)
  - Cannot initialize CollNet|disabling CollNet|fails to share parent comms|failed to (?:NET|NVLS|IPC) register|COLLNET failed to register|has incompatible version.*not using it|Local mergedDev.*different number|MNNVL is not supported on this system|Trying to merge multiple devices together when|Could not set CPU affinity|sched_[gs]etaffinity failed|ProcessAffinityMask failed|Set CPU affinity
  - Got (?:non-fatal )?async (?:error )?event ?:? ?(?:\w+ )?(?:client rereg|port active|GID table|communication established|P_Key|LID change|SM change|last WQE)|Accept failed Resource temporarily|RAS received unknown|Invalid client status|RAS thread terminating|failed in \w*RoceGetVersionNum|mlx5dv_get_data_direct_sysfs_path
  - 'MSCCL\+\+: (?:Cannot enable|Feature not)|NPKIT_DUMP_DIR|so disabling MSCCL|Disabling clique-based|NUMA auto balancing|rocprofiler-register failed|Missing "?HSA_(?:FORCE_FINE|NO_SCRATCH)'

causes:
  - cause: pci-acs-iommu
    match: Missing "?iommu=pt
    severity: warning
    explains_failure: true
    weight: 27
    says: The kernel%1 runs without iommu=pt, so direct transfers between GPUs can hang or be slow.
    fix: Add iommu=pt to the kernel's command line on %1, and reboot.
  - cause: mnnvl-imex
    match: MNNVL|IMEX|\(FABRIC\) failed|FABRIC handle not valid
  - cause: nvls-failure
    match: NVLS_ENABLE has been set|Multicast support requested|does not support multimem|MCBasePtr
  - cause: link-down
    match: async (?:\w+ )?event.*port (?:error|down)|Device \d+ marked as failed
    severity: warning
    explains_failure: true
    says: An RDMA port%1 went down during the job.
  - cause: ib-transfer-error
    match: async (?:\w+ )?event|Got CQE with error|Unsupported completion status|failed devices out of|The error is fatal|replacement QP|Cannot replace QP|probing attempts|functional device|ibv_post_(?:send|recv)\S* failed|ibv_poll_cq
    weight: 50
    confidence: medium
    says: 'An RDMA adapter%1 reported an error: %2'
  - cause: library-conflict
    match: NCCL library is (?:too old|not backwards)|compiled with too old version|Invalid GIN \w+ backend version|dl(?:v)?sym failed on|missing symbol|PFN functions not found
  - cause: cuda-driver-too-old
    match: Driver version found is|requires CUDA driver|prior to CUDA|cannot be captured in a graph if|driver is older than|Retrieve \S+ (?:version \S+ )?failed
    weight: 70
  - cause: driver-mismatch
    match: cuDriverGetVersion failed
    says: 'NCCL loaded a libcuda%1 that does not work, such as the stub that is meant for linking: %2'
    weight: 60
    soft: true
  - cause: library-not-found
    match: Failed to find (?:CUDA|ROCm runtime) library|Failed to (?:open (libnvidia-ml\S*)|load nvml\.dll)
    weight: 66
    says: 'A library is missing%1: %2'
  - cause: gpu-arch-unsupported
    match: exceeds device/fn maxSharedMem|FP8 reduction support begins|Failed to get kernel attributes|has been enabled in build
    weight: 66
  - cause: topology-unusable
    match: GetHandleByPciBusId.*Not Found
    says: NCCL cannot find a GPU of another rank%1, as happens when containers on one host see different GPUs.
    fix: Give the containers of a host all its GPUs, or their own NCCL_HOSTID.
  - cause: no-gpu
    match: nvml\w*\(.*failed. (?:Not Found|Driver Not Loaded|Insufficient Perm|GPU access blocked)|nvmlInit\S*\(\) failed
    weight: 60
    confidence: medium
    says: 'NVML cannot see the GPUs%1: %2'
  - cause: cuda-error
    match: nvml\w*\S* (?:failed|reported more)|WARN \(\) failed|Failed to (?:set|create) CUDA (?:device|context)|ROCr failure|ROCm SMI init|ARSMI|rocm_smi_lib|hsa_\w+ failed|cudaHostUnregister|stream capture mode|MemManager. (?:Failed to (?:copy|restore)|\w+ failed for)|PCI info from NVML
    confidence: low
    says: 'A call to the GPU''s driver failed%1: %2'
  - cause: host-out-of-memory
    match: Failed to (?:CUDA host alloc|malloc|allocate|grow)|WARN Allocation failed$|(?:malloc|calloc)\(.*returned null
    confidence: medium
    weight: 58
  - cause: process-limit
    match: Thread creation failed|pthread_create|Too many connections \(
  - cause: shm-too-small
    match: failed to extend|Could not map (?:\S+ size|view|\S+$)|create shared memory mapping
    confidence: medium
    weight: 60
  - cause: shm-not-shared
    match: Error while \w+ shared memory segment|open shared memory mapping|ShmObject|Message Queue|MsgQueue
    confidence: medium
    weight: 56
  - cause: p2p-unavailable
    match: cudaIpc\w+ failed|hipIpc\w+ failed|IPC handle for barrier
  - cause: doubtful-variable
    match: Invalid NCCL_\w+|NCCL_\w+=\S* (?:is out of range|is too small|but NCCL)|must have a prefix|OOO RQ is force enabled|force merge NICs|fused NIC|devices, \d+ requested from|merge too many NICs|Fusing NET devices|merging multiple devices together|netDevs policy|for policy MAX|plane ID|No valid \S+ pair|error encountered when getting address info|string is null|when NCCL_COMM_ID is set|invalid netGdrLevel|batch size \d+ exceeds|Could not open (?:MSCCL )?XML (?:graph|algorithm) file|MSCCL(?::| Internal)
    severity: error
    weight: 64
    says: 'NCCL cannot use a setting%1: %2'
  - cause: socket-interface-not-found
    match: No IP interface found|no device found (?:matching|after)|unsupported (?:IP|address) family|GetAdaptersAddresses
    weight: 70
  - cause: ib-fallback-to-socket
    match: NET/IB ?. Unable to (?:open|query) (?:device|port)|lib wrapper not initialized
    unless: GDRCOPY
    when: '!one-host !rdma !net-backend-unavailable'
  - cause: memlock-limit
    match: create_qp failed to create QP
    confidence: low
    weight: 50
  - cause: gdr-unavailable
    match: Peermem is not supported|requires DMABUF support
    severity: error
    weight: 64
  - cause: feature-unavailable
    unless: RMA/Socket|rma_socket
    match: GDRCOPY|gdr_\w+.* (?:failed|not available)|DMA-BUF (?:fd|mapping)|WARN Failed to open \S+ - |GDR Flush only|DOCA (?:failure|error)|\bGIN\b.*(?:disabled|not support|not found|does not support|requires|supports only|not all ranks)|(?:RMA|GIN)\S* .*not supported|RMA not supported|No \w+-capable devices|requires GIN PROXY|does not support symmetric|CE collective not supported|Symmetric register failed|min local net count is zero|memory manager is disabled|not supported with split_share|NPKit currently
  - cause: topology-unusable
    match: falling back to simple order|Could not open XML topology file
    severity: warning
    weight: 20
    says: 'NCCL cannot use the node''s topology%1 as it is, so it may be slow: %2'
  - cause: topology-unusable
    match: 'XML (?:Parse|Mismatch|Topology|Graph|Import|Export)|too many (?:XML|Topo|DEV)|too many nodes|(?:value|name) \S+ too long|Attribute \S+ of node|KV Convert|Could not find (?:real path|node of|CPU|intermediate|id |rev link|gpu rank|net id|NIC for|any local path|NET with|local GPU|DEV for|PCI SW|GPU |rank)|reverse path|No path computed|ring \d+ does not|tree already has|MLOPart|system node not found|system hostHashes|TOPO/NET|NET/TOPO|ran out of room|CPU numa ID|Unknown CPU arch|FillNet|requires NIC \d|No transport found|has no transport for|PCI bus ID|SetupDi|topo/nodes|topology/node|link properties|of node #|read node #|virtual (?:NIC|device)|physical device \d|vNic|GDAKI NIC'
    confidence: medium
    says: 'NCCL could not work out how the GPUs and NICs are connected%1: %2'
  - cause: network-transport-mismatch
    match: mixed local CollNet|different link_layer|wrong magic
    confidence: medium
    weight: 58
    says: 'The ranks do not agree on their network%1: %2'
  - cause: collective-mismatch
    match: registration check failed on rank|all ranks must have identical|localId \d+ is out of range|magic mismatch|posted incorrect receive info|Unexpected connections are not empty|Failed to determine (?:intra proc|local) ranks
    confidence: medium
    weight: 57
    says: 'The ranks disagree%1: %2'
  - cause: peer-unreachable
    match: 'onnect(?: to \S+)? (?:failed|returned)|PollConnect'
    unless: retrying|UDS|IPC|Invalid argument
    confidence: low
    weight: 40
  - cause: invalid-call
    match: 'is not a valid pointer|Invali[dg] config|must be initialized via|not initialized via|improper usage|invalid (?:device|pointer|root|type|reduction|arguments?|communicator|opCnt|rank)|exceeds ndev|ncclCommGrow|ncclRedOp|unknown to this communicator|Streams given to|Blocking and nonblocking|none or all communicators|not in a group call|already been destroyed|corrupted comm object|argument is NULL|is invalid \(must be|nccl(?:Put|Wait)?Signal|Window address must|User requested GIN|worldGinBarrier|NULL user pointer|LSA team|lsaRank|not within valid range|CPU-backed physical|unsupported location type|matching window|symmetric registration r|alignment \d+ is not|Split shares resources|does not match the parent|Deregister: Could not|Dev comm not found|(?:Already|Not in) suspended|Stream is not being captured|without a matching (?:send|recv)|non-connected peer|Unsupported signalOp|must be provided|pointer information'
    confidence: medium

consequences:
  - Proxy Service|Service thread|Proxy Progress|Proxy Call to|ncclProxy\w+.*(?:failed|error)|is in abort state|before the previous operation returned|while polling for opId|commDestroySync|commReclaim|cleanup callback failed|was revoked|SetAsyncError|AsyncJobComplete|hostStreamPlanCallback|encountered a fatal error \(detected|GIN Error detected|socket progress error|deregister \w+ buffer|join (?:thread|failed)|pthread_join|Barrier failed during|handle exchange incomplete|AllGather counts failed|Failed to get FD|matching handle info|Error on GFD test|mscclpp_\w+
  - 'Accept failed|TryAccept|Call to \S+ (?:(?:from|to) )?\S* ?failed|WARN (?:NET/MLX5: )?Call to$|UDS: |IPC: |(?:munmap|unlink|UnmapViewOfFile|CloseHandle).*shared memory|close failed|socket pair|Failed to (?:close socket|send|recv)|ioctlsocket|WSAStartup|socket\(\) failed|Socket creation failed|set environment variable|random_device failed'
  - match: pass NULL socket|socket is invalid|invalid socket|socket state|file descriptor is -1|(?:pointer|buffer|Buff|parent) (?:is|are) NULL|out of bounds|opId=|dequeue null|pool of op|List loop|Inactive op|Proxy append|incomplete proxy op|unknown (?:kernel id|red op|type|desc type|(?:collnet )?pattern|state|completion|device code)|descriptor is not|RMA (?:proxy|CE)|(?:req|resp)Size is|CollNet sizes|PXN should not|invalid algorithm|regBufType|plan not aligned|neither send or recv|ran out of channel space|No suitable space|No allocation found|extends beyond|shadow pool|not initialized|uninitialized|tracked entries|imported buffer|Unknown handle type|nLocals =|Group creation failed|schedule creation has bugs|invalid (?:GIN type|context|key size|IPC peer|request index|wr_id)|Not enough space to get|set the number of devices|already connected sendComm|unable to allocate (?:requests|subtasks)|No format specified|ready == 0|could not retreive|expected a '|sendReq\(|wc->opcode|Attempting to (?:initiate|free|repost)|request reposting|Unrecognized request|resiliency send request|GoToPrevState|inside cache of|SocketListen dev|NULL request|zero reference count|32-bits field|Expected graph id|CliqueManager|WaitForPointers|MSCCL function type|type of buffer|Incorrect offset set
    says: '%3 failed one of its own checks%1, which follows an earlier error or is a bug in it: %2'
