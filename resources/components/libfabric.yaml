# libfabric's core and its EFA and CXI providers. Their warnings are many and mostly harmless, so there is no catch-all.

harmless:
  - ':core:\w+:(?:ofi_hmem_init|cuda_\w*(?:init|gdrcopy)\w*|ofi_register_provider|fi_getinfo_|ofi_\w+_hook\w*|fi_param_\w+|ofi_check_\w+)|deprecated|ignor(?:ed|ing)|default(?:ing)? to|using default|fall(?:ing)? ?back|will (?:use|be disabled|not be used)|Failed to (?:initialize hmem iface|dlopen)|Setting \S+ to|disabling'
  - match: fork\(\) system call
    when: '!failure'

causes:
  - cause: ofi-provider-failure
    match: 'fi_getinfo: -'
    says: 'libfabric lists no usable provider%1: %2'
    fix: Give the job the EFA or CXI devices on %1, and a libfabric that has their provider. `fi_info` must list them there.
  - cause: ofi-provider-failure
    match: fork\(\) system call
    says: The program forked%1 while libfabric's EFA provider was not prepared for it.
    fix: Set FI_EFA_FORK_SAFE=1, or move to Linux 5.15 and rdma-core 35 or later.
  - cause: ofi-provider-failure
    match: 'encountered an internal error|EFA internal error|Unable to write to EQ|OFI \w+(?: \w+)?(?:\(\))? failed|failed an OFI|MPIDI_OFI_|mtl_ofi.*(?:error|fail)|failed fi_\w+|\sfi_\w+(?:\(\))? failed'
    unless: <warn>
    soft: true
    weight: 66
  - cause: ofi-provider-failure
    match: cq_readerr|prov_err|completed with error|completion (?:with )?error
    soft: true
    weight: 60
    says: 'A libfabric transfer failed%1: %2'
  - cause: ofi-provider-failure
    match: (?:Unable|Failed) to (?:reg|map)|reg_mr|cannot allocate memory for|cxil_map
    weight: 66
    soft: true
    says: 'libfabric could not register memory%1: %2'
    fix: For host memory, raise `ulimit -l` and the number of huge pages on %1. For GPU memory, use a libfabric, plugin and driver that were released for this NCCL.
  - cause: ofi-provider-failure
    match: unresponsive|unreachable|UNDELIVERABLE|ibv_create_ah|RNR|retry count|handshake
    weight: 64
    soft: true
    says: 'A libfabric endpoint%1 cannot reach its peer: %2'
    fix: With EFA, put all hosts in one subnet and one security group that allows all traffic from and to itself. Then check that the peer was still running.
  - cause: ofi-provider-failure
    match: \bvni\b|rgroup|service id|svc_id|(?:alloc\w*|open|create|enable|get|init\w*) .*(?:\bLNI\b|\bIF\b|device|domain|cmdq|\bCQ\b|\bQP\b|\bPTE\b|\bEQ\b|\bEP\b|endpoint|counter|protection domain)|LE resources|flow control|overflow
    when: failure|given-up
    weight: 58
    confidence: medium
    says: 'libfabric could not open the network device%1: %2'
    fix: Check that the job may use the devices on %1. Under Slingshot, start it with srun so that it gets a VNI, with --network=single_node_vni on one host.
  - cause: host-out-of-memory
    match: (?:Failed|Unable|Cannot|could not) (?:to )?alloc|out of memory|[mc]alloc|allocation fail|exhausted
    when: failure
    weight: 30
    confidence: low
  - cause: invalid-call
    match: invalid|unsupported|not supported|does not support|\bNULL\b|must (?:be|have|not)|requires|too (?:large|small|many|big|long)|exceed|already (?:bound|enabled|exists|in use)|not (?:bound|enabled|allowed|set)|cannot be|bad |mismatch|without
    when: failure
    weight: 21
    confidence: low
    says: '%3 refused a call%1: %2'

consequences:
  - match: (?:Failed|Unable|error) (?:to )?(?:close|closing|free|destroy|dereg|unmap|disable|cancel|unlink|write|release|report|post|emit|send|issue|process|progress|copy)|unexpected|unhandled|unknown|still (?:in use|open)|busy|Writing error
    when: failure

failures:
  - match: fail|error|unable|cannot
    when: failure
    soft: true
