# Transports beside NCCL's own. Most of their signs are in resources/components/.

- id: ofi-provider-failure
  title: libfabric (EFA or Slingshot) failed
  weight: 67
  summary: 'libfabric failed%1: %2'
  confirm: Run `fi_info -t FI_EP_RDM` where the job runs, and `fi_pingpong` between two hosts. FI_LOG_LEVEL=warn gives the provider's own reason.
  fix: Use a libfabric, plugin and driver that were released together, and look for a peer that failed earlier.

- id: ucx-transport-failure
  title: UCX failed
  weight: 62
  summary: 'UCX failed%1: %2'
  confirm: Run `ucx_info -d` where the job runs, and `ucx_perftest` between two hosts.
  fix: Name devices that work in UCX_NET_DEVICES. UCX_TLS=tcp,self,sm shows whether RDMA is at fault.
  signs:
    - match: (NIXL_ERR_(?:BACKEND|REMOTE_DISCONNECT)|PML ucx cannot be selected)
      confidence: low
      weight: 40

- id: nvshmem-transport-failure
  title: An NVSHMEM transport failed
  weight: 64
  summary: 'NVSHMEM''s transport failed%1: %2'
  confirm: Run NVSHMEM's shmem_put_bw between the same hosts, with NVSHMEM_DEBUG=INFO.
  fix: Set NVSHMEM_HCA_LIST to the ports of the compute fabric and, on RoCE, NVSHMEM_IB_GID_INDEX to a routable entry. Check the pair with `ib_write_bw`.

- id: ibgda-unavailable
  title: IBGDA could not start
  weight: 68
  summary: 'The GPU%1 cannot drive the RDMA adapter by itself (IBGDA): %2'
  confirm: Look for PeerMappingOverride=1 and EnableStreamMemOPs in /proc/driver/nvidia/params on %1, and for /dev/gdrdrv.
  fix: Load the driver with NVreg_EnableStreamMemOPs=1 and NVreg_RegistryDwords="PeerMappingOverride=1;", or install GDRCopy. A container needs the RDMA devices too.

- id: mnnvl-imex
  title: Multi-node NVLink is not set up
  weight: 82
  summary: Memory cannot be shared over multi-node NVLink%1, because the job has no IMEX channel or the IMEX service is not ready.
  confirm: Run `ls /dev/nvidia-caps-imex-channels` where the job runs, and `nvidia-imex-ctl -N` on %1.
  fix: Start nvidia-imex with all the hosts in its list, and give the job a channel; in Kubernetes, a ComputeDomain claim. NCCL_MNNVL_ENABLE=0 uses the NICs instead.
  signs:
    - match: (?:cuMem(?:Create|(?:Im|Ex)port\w+)|HANDLE_TYPE_FABRIC).*(?:not.permitted|error 800)|not.permitted.*(?:cuMem(?:Create|(?:Im|Ex)port\w+)|HANDLE_TYPE_FABRIC)
      confidence: medium
    - match: imex\b.*(?:fail|error|not (?:ready|found|running)|unavailable|lost connection|no such)|(?:fail|error|lost connection).*\bimex
      unless: (?-i:\bINFO\b)
      soft: true
      confidence: medium
      weight: 66
    - match: "Cuda failure (?:800 )?'operation not permitted'|Cuda failure (?:101|400|801) '"
      when: multi-node-nvlink
      confidence: medium
      weight: 74

- id: sharp-unavailable
  title: The switches' reduction (SHARP) could not start
  severity: warning
  weight: 34
  summary: 'SHARP could not be set up%1, so the switches do not reduce: %2'
  confirm: Run `sharp_hello` on %1, and read the log of sharp_am on the subnet manager's host.
  fix: Start sharp_am, free the trees that other jobs hold, and leave ports that SHARP cannot use out of NCCL_IB_HCA. NCCL_COLLNET_ENABLE=0 does without it.
  signs:
    - match: (unique id \d+\] ERROR .*|SHARP (?:coll|group) \w+ (?:error|fail).*|ERROR .*(?:sharp_\w+|SAT tree).*)
      unless: (?-i:\b(?:INFO|DEBUG)\b)
      explains_failure: true
