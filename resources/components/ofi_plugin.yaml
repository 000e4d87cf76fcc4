# The warnings of aws-ofi-nccl, NCCL's plugin for EFA and Slingshot. The first sign that matches decides.

harmless:
  - is deprecated|histogram|CUDA flush enabled|Not configuring NCCL_TUNER|Did not reorder|Aborting reorder|platform priority|still held by the application|in-use entries that are not released|Model is not supported|tuner parameters|leaking key|pciPath|Error (?:opening|reading) file|product name

causes:
  - cause: ofi-provider-failure
    match: (?:aws-ofi-nccl |plugin |OFI )initialization failed|Only EFA provider|No eligible providers|Unable to find a protocol|Failed to initialize \w+ protocol|fi_getinfo\(\) call failed|Initializing plugin failed|exception in (?:plugin |\w+_)init|Insufficient Libfabric devices|provider capabilities failed
    severity: warning
    explains_failure: true
    weight: 36
    says: 'The libfabric plugin found no usable device%1, so NCCL can only fall back to sockets: %2'
    fix: Give the job the EFA or CXI devices on %1, and a libfabric that has their provider. `fi_info` must list them there.
  - cause: ofi-provider-failure
    match: insert (?:remote |local )?address|unresponsive|unreachable|never received a response|UNDELIVERABLE|address vector
    says: 'A libfabric endpoint%1 cannot reach its peer: %2'
    fix: With EFA, put all hosts in one subnet and one security group that allows all traffic from and to itself. Then check that the peer was still running.
  - cause: ofi-provider-failure
    match: (?:register|bind MR|enable MR|reg_mr|registration|regMrSym|fi_mr_\w+|MR key|rx_key).*
    unless: de-?regist|dereg|must be|supports MR key|parsing
    says: 'libfabric could not register memory%1: %2'
    fix: For host memory, raise `ulimit -l` and the number of huge pages on %1. For GPU memory, use a libfabric, plugin and driver that were released for this NCCL.
  - cause: ofi-provider-failure
    match: Couldn't (?:open|create|allocate endpoint|bind|enable endpoint)|Could not (?:create Libfabric|set FI_|set \w+\.)|fi_(?:open_ops|getname).*failed|FI_OPT_|Disabling shared memory failed|Initializing (?:a new domain|(?:control )?rail)|new endpoint for domain|setting (?:inorder|max_msg_size)|Setting \w+ option failed|maximum write inline|configure invalid endpoint|GDR (?:support reported|disabled on)|Cannot open more connection|Assigning device
    says: 'libfabric could not open the network device%1: %2'
    fix: Check that the job may use the devices on %1. Under Slingshot, start it with srun so that it gets a VNI, with --network=single_node_vni on one host.
  - cause: ofi-provider-failure
    match: complete[d]? with error|error entry|fi_cq_readerr|completion queue entries|process CQ|(?:fi_\w+|Write|Metadata send|\w+ \(eager\)).* failed|call to fi_\w+|Error (?:posting|performing)|Unable to (?:post|issue)|Failed to (?:post|issue)|Could not send request|failed; RC|CM connect failed|preparing for connection failed|bootstrap ring|connect metadata|number of remote (?:control )?rails|more than \d+ inflight|eager queue full
    says: 'A libfabric transfer failed%1: %2'
  - cause: library-conflict
    match: requires at least libfabric|not compiled with|not available at compile time|Failed to (?:resolve|load|find) (?:CUDA|libgdr|GDRCopy)|No CUDA driver entry|unsupported backendVersion|ncclGetVersion returned|does not (?:provide enough tag|support 4 bytes)|supports MR key size|Invalid Device Interface
  - cause: doubtful-variable
    match: set to invalid value|Invalid value for|NIC_DUP_CONNS set|configuration of EARLY_COMPLETION|forced rails|keypool size|config parsing failed|must be positive|unknown transport|Failed to set NCCL_PROTO|configure (?:NVLS|tuner)
    severity: error
    weight: 64
    says: 'The libfabric plugin cannot use a setting%1: %2'
  - cause: feature-unavailable
    match: not supported|does not support|only supports?|GIN requires|GDRCopy|gdr_\w+ failed|non-GDA-capable
  - cause: cuda-error
    match: \bcu[A-Z]\w+ failed|CUDA initialization failed|query (?:CUDA|HIP)|stream capture mode|capture a CUDA context|get_cuda_device|h2d copy|gpu_mem_alloc|gpu flush buffer|flush buffer fd
    confidence: low
    says: 'A call to the GPU''s driver failed%1: %2'
  - cause: topology-unusable
    match: topo|hwloc|counting number of nodes|PCI\b|device property|link (?:speed|width)|CPU tag|Bridge is missing|group NICs|user data|data_iter|Data decoration|fi_nic attributes|lookup of rail|expected index|NIC info|device rail array|platform_type regex|Regex match
    weight: 58
    confidence: medium
    says: 'The libfabric plugin could not work out the node''s topology%1: %2'
  - cause: host-out-of-memory
    match: allocat|calloc|extend freelist|Unable to (?:map MR buffer|duplicate)|dupinfo|duplicate (?:info|NIC)|header freelist
    unless: dealloc|not allocated|Cannot allocate an ID
    confidence: low
    weight: 44

consequences:
  - Failed call to|Call to \w+ failed|Aborting due to call failure|Caught exception in|Failed to (?:close|free|delete)|Unable to (?:close|free|dealloc|unmap)|de-?regist|Closing \w+ \S+ with inflight|inactive communicator|already (?:closed|finalized)|destructor|progress failed|_completion failure|bootstrap allgather|createContext failed|error listening|Preparation of rx buffers|has not been (?:initialized|set)|gdrcopy worker
  - match: invalid|unexpected|\bNULL\b|nullptr|not (?:initialized|allocated|found|in use)|non-existent|duplicate|out of range|outside MR|larger than|greater than maximum|never directly|0-sized pool|No (?:IDs|comm id|free|ctrl msg|info list)|freelist \S+ is full|Failed to (?:insert|find|increase|copy|ensure|read current|update signal|get system page)|Did not find|Entry already exists|before (?:initialized|connection)|after get\(\)|pthread_\w+ failed|Mutex initialization|cleanup function|already has an active|Error accessing device|Unable to get|valid free list|pre-registered|Unknown GIN message|OFI Called$
    cause: ofi-provider-failure
    weight: 21
    confidence: low
    says: '%3 failed one of its own checks%1, which follows an earlier error or is a bug in it: %2'

failures:
  - cause: ofi-provider-failure
    match: .
    soft: true
    weight: 40
    confidence: medium
