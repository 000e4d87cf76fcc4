# InfiniBand and RoCE. docs/extending.md explains the keys.

- id: ib-fallback-to-socket
  title: RDMA is not used, so traffic goes over sockets
  severity: warning
  weight: 60
  summary: NCCL could not use RDMA%1 and fell back to TCP sockets, which are much slower.
  confirm: Run `ibv_devinfo` and `ls /dev/infiniband` where the job runs.
  variables: NCCL_IB_HCA
  fix: Install libibverbs with its providers on %1, pass /dev/infiniband into the container, and check %3.
  signs:
    - match: Unable to open device|ibv_open_device failed
      when: '!one-host !rdma !net-backend-unavailable'
    - match: 'NET/IB ?: No device found|Failed to open libibverbs|ibv_get_device_list failed'
      when: 'rdma-present !one-host !rdma !sockets-on-purpose !net-backend-unavailable'
      confidence: medium

- id: ib-retry-exceeded
  title: An RDMA transfer got no answer
  weight: 76
  blames: peer
  summary: An RDMA peer%1 did not answer, and the sender gave up (completion status 12). At the first transfer that means no path; later it means loss, a flapping link or a dead peer.
  confirm: Check that %1 and its job were still running. Then run `ib_write_bw %2` from a host that reports this, with the same GID index and traffic class, and read the ports' error counters.
  fix: Repair the routing, GID choice, PFC or ECN settings, or the cable. A higher NCCL_IB_TIMEOUT helps only against congestion.
  try: same-rail, gdr-off, ib-off, tcp-control
  signs:
    - match: completion.*(?:error|status)[ =:]*(?:\w*\()?12\b|IBV_WC_RETRY_EXC_ERR|transport retry (?:counter |count )?exceeded|vendor[ _]err\w*[ =:]*(?:129|0x81)\b|Failed status 12\b

- id: ib-transfer-error
  title: An RDMA transfer failed
  weight: 55
  summary: An RDMA transfer%1 ended with completion status %2.
  confirm: Find the earliest completion error among all ranks; status 5 only flushes a queue after another error. Then run `ib_write_bw --use_cuda` between those adapters.
  fix: Repair the path or adapter that failed first. NCCL_NET_GDR_LEVEL=0 shows whether GPUDirect is involved.
  try: gdr-off, ib-off
  signs:
    - match: Got completion.*(?:error|status)[ =:]*(?:\w*\()?(\d+)
      confidence: medium
      weight: 41
    - match: 'Completion with error at (?:client|server)|got completion with error:|error polling \w+ CQ|Failed status (?:\d+): wr_id'
      says: An RDMA transfer%1 ended with an error.
      weight: 40
    - match: async fatal event
      says: An RDMA adapter%1 reported a fatal event.

- id: roce-gid-invalid
  title: The RoCE address (GID) is wrong
  weight: 70
  summary: 'An RDMA connection could not be set up%1: %2. On RoCE that means an unusable GID.'
  confirm: Run `show_gids` where the job runs; the numbers differ inside containers and with SR-IOV.
  variables: NCCL_IB_GID_INDEX
  fix: Check %3. Before NCCL 2.21, set it to the RoCE v2 entry with a routable address. From 2.21, leave it unset.
  try: ib-off
  signs:
    - ibv_modify_qp failed.*?(Invalid argument|No such device|Network is unreachable|No data available|Cannot assign requested address|No route to host)
    - match: 'ibv_modify_qp failed.*local GID (fe80:[^ ,]*|::),'
      says: An RDMA connection could not be set up%1 with the GID %2, which cannot be routed.
      weight: 73
    - match: ibv_modify_qp failed|Failed to modify QP \S* ?to RTR|(?:No available|Failed to (?:query|find|read)) (?:\w+ )?GID|Check failed.*\bgid
      says: An RDMA connection could not be set up%1, most often because of an unusable GID.
      confidence: low
      weight: 50
    - match: completion.*(?:error|status)[ =:]*(?:\w*\()?12\b.*localGid (fe80:\S*|::)\s
      says: RDMA packets%1 got no answer while using the GID %2, which cannot be routed.
      confidence: medium
      weight: 77

- id: roce-rail-unreachable
  title: Two RoCE adapters have no route between them
  weight: 72
  summary: Setting up an RDMA connection timed out%1. The two adapters cannot reach each other, as on a fabric whose rails are not joined.
  confirm: Run `rping` between adapters with different numbers on two hosts.
  fix: Set NCCL_CROSS_NIC=0, or add routes between the rails.
  try: same-rail, ib-off
  signs:
    - ibv_modify_qp failed.*(?:Connection timed out|with 110)

- id: ib-link-layer-mismatch
  title: InfiniBand and RoCE ports are mixed
  weight: 84
  summary: NCCL tried to join an InfiniBand port to an Ethernet one%1.
  confirm: Run `ibstat` and compare each port's link layer.
  variables: NCCL_IB_HCA
  fix: Keep to one kind of port with --hca or %3.
  try: ib-off
  signs:
    - match: only one link type|(?:connect|merge) incompatible devices|incompatible with the local|link.?layer.*(?:mismatch|is different)
    - match: ibv_modify_qp failed|completion.*(?:error|status)[ =:]*(?:\w*\()?12\b
      says: An RDMA connection failed%1, where NCCL uses InfiniBand and RoCE ports together.
      when: mixed-link-layers
      confidence: medium
      weight: 79

- id: memlock-limit
  title: The locked-memory limit is too low
  weight: 80
  summary: RDMA could not pin memory%1.
  confirm: Run `ulimit -l` on %1 through the same launcher, scheduler or container as the job.
  fix: Set memlock to unlimited in limits.conf and in the unit of sshd or slurmd. Under Slurm, set PropagateResourceLimitsExcept=MEMLOCK. A container needs --ulimit memlock=-1 or IPC_LOCK.
  try: ib-off
  signs:
    - ibv_(?:reg_\w*mr\w*|create_(?:cq|qp)\w*) ?(?:\(.*\) )?failed.*(?:Cannot allocate memory|Resource temporarily unavailable|Operation not permitted)
    - match: ibv_(?:reg_mr\w*|create_cq|create_qp) failed
      unless: 'failed with error \w|failed ?: \w'
      confidence: medium
      weight: 69
    - match: ulimit -l|RLIMIT_MEMLOCK|max(?:imum)? locked memory|memlock limit
      unless: ulimit -l\s*(?:unlimited)?\s*$|unlimited\s*$
      when: failure !one-host !sockets
      confidence: medium
      weight: 43
    - match: Unable to register memory.*(?:Cannot allocate memory|RC. -12)|(?:cq|qp) creation failed|Failed to create a (?:completion queue|queue pair)|error while trying to allocate some locked memory|Failed to register memory.*Cannot allocate memory
      unless: NET/OFI
      soft: true
      confidence: medium
    - match: 'max locked memory +\(kbytes, -l\) (\d{1,5})\b'
      says: The limit on locked memory%1 is %2 KiB, which is too little for RDMA.
      when: '!failure'
      severity: warning

- id: gdr-unavailable
  title: GPUDirect RDMA is not available
  severity: warning
  weight: 55
  summary: The RDMA adapters%1 cannot reach GPU memory, so data is copied through the host and bandwidth is lower.
  confirm: Run `lsmod | grep peermem`, `nvidia-smi topo -m` and `ib_write_bw --use_cuda=0`.
  fix: Load nvidia-peermem, or use the open kernel driver with DMA-BUF. An old NCCL may need an upgrade to see the module.
  try: gdr-off
  signs:
    - match: GPU Direct RDMA Disabled for HCA|GDRDMA Disabled|Disabling GDR
      unless: NET/Socket|GDRCopy
      when: '!one-host !sockets'
    - match: neither nv_peer_mem,? n?or nvidia_peermem|nv(?:idia)?_peer_?mem.* not (?:found|loaded|detected)
      says: No peer-memory module is loaded%1, so the RDMA transport was left out.
      when: '!measured failure'
      severity: error
      weight: 74
    - neither nv_peer_mem
    - match: ibv_reg_\w*mr\w* failed.*(?:Bad address|Invalid argument|not supported)|Failed to register memory.*Bad address|Couldn't allocate MR(?:\swith error=14)?$
      says: An RDMA adapter%1 refused to register GPU memory, so GPUDirect does not work there.
      confidence: medium
      severity: error
      weight: 71

- id: pci-acs-iommu
  title: PCIe blocks direct transfers (ACS or IOMMU)
  weight: 77
  summary: A direct transfer between GPU and adapter%1 hit a protection error, as it does when ACS or the IOMMU redirects it.
  confirm: Look for SrcValid+ in `sudo lspci -vvv | grep ACSCtl`. See whether NCCL_P2P_DISABLE=1 or NCCL_NET_GDR_LEVEL=0 makes the job work.
  fix: On bare metal, turn off ACS or the IOMMU. A virtual machine needs ACS, so turn on ATS there. Grace with ConnectX-8 needs both, so run `rdma_topo check` there instead.
  try: p2p-off, gdr-off, ib-off
  signs:
    - completion.*(?:error|status)[ =:]*(?:\w*\()?4\b|IBV_WC_LOC_PROT_ERR|vendor[ _]err\w*[ =:]*(?:81|0x51)\b
    - match: IO_PAGE_FAULT|DMAR:.*(?:fault|DMA (?:Read|Write))|ACSCtl:.*SrcValid\+
      says: The IOMMU or ACS is active%1, which breaks direct transfers between devices.
      confidence: medium
      weight: 63

- id: rdma-blocked
  title: RDMA packets do not get through
  weight: 81
  confirm: Run `ib_write_bw` to %1 on that port, with the same GID index and traffic class.
  fix: On RoCE, let UDP port 4791 and the job's traffic class through the switches and the hosts' filters. On InfiniBand, check the partition key and the subnet manager's routes.

- id: rdma-one-way
  title: RDMA packets get through in one direction only
  weight: 81
  confirm: Run `ib_write_bw` to %1 on that port, and see which end's packet counters rise.
  fix: Look for a filter on one side of the switch port, a wrong return route, or one broken fibre.

- id: rdma-mtu-hole
  title: Full-size RDMA packets are lost
  weight: 81
  confirm: Run `ib_write_bw -m 256` to %1 on that port, then the same without `-m`.
  fix: Raise the MTU of every switch port on the way to that of the hosts. RoCE's 4096 needs about 4200.

- id: rdma-unavailable
  title: RDMA cannot be used
  weight: 80
  confirm: Run `ibv_devinfo` and `ls /dev/infiniband` on %1, through the same login or container.
  fix: Install libibverbs with its providers, and pass /dev/infiniband into a container. Check --hca, NCCL_IB_HCA and NCCL_IB_DISABLE.

- id: rdma-test-silent
  title: A host gave no result for an RDMA test
  weight: 50
  confirm: Run `ibv_devinfo` on %1, and read dmesg for a driver that hangs.
  fix: Reset the adapter or reboot the host.

- id: switch-at-fault
  title: The ports of one switch fail or are slow together
  weight: 82
  confirm: Read the switch's log and the counters of its uplinks. The topology is what was written down, so check that these ports are cabled to it.
  fix: Repair the switch or its uplinks. The hosts on it are not shown to be at fault.

- id: whole-rail-slow
  title: A whole rail is slower than the others
  weight: 63
  confirm: Compare that rail's switches, link rates and adapters' PCIe slots with those of another.
  fix: Repair what all its ports share. No host is singled out.

- id: rdma-intermittent
  title: RDMA transfers failed, and then worked
  severity: warning
  confirm: See which port the quoted flows share, and read its link's error counters and its switch's log.
  fix: Look for a cable or transceiver whose link goes down and up. One such failure ends a job.

- id: slow-in-company
  title: Ports are slow only while others are busy
  severity: warning
  confirm: Run `nvidia-smi topo -m` and `lspci -tv` on %1, to see what these ports share.
  fix: Check the PCIe uplink and the memory channels behind them, and their switch's uplinks.

- id: bandwidth-lost-at-layer
  title: Bandwidth is lost at one layer
  severity: warning
  confirm: Run `ringside check` on the same hosts, and `ringside isolate` with that layer's back end.
  fix: Repair the lowest layer that loses bandwidth first, since all above it depend on it.

- id: verbs-provider-missing
  title: libibverbs cannot drive the host's adapters
  weight: 76
  confirm: Run `ibv_devices` in the container and on %1 itself, and compare.
  fix: Install ibverbs-providers in the image, from an rdma-core or OFED release that knows these adapters. NCCL uses sockets until then.
