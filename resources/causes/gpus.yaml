# GPUs, drivers and memory. docs/extending.md explains the keys.

- id: duplicate-gpu
  title: Two ranks use the same GPU
  weight: 90
  summary: Two ranks%1 are on the same GPU, which NCCL does not allow.
  confirm: Print each process's local rank and its GPU's bus id.
  fix: Select the GPU from the local rank before NCCL starts, and start no more ranks on a host than it has GPUs.
  signs:
    - match: Duplicate GPU detected ?:? ?rank (\d+) and rank (\d+)
      says: Ranks %2 and %3 are on the same GPU, which NCCL does not allow.
      weight: 91
    - Duplicate GPU detected|Multiple Ranks are using the same GPU|device.*used more than once

- id: gpu-out-of-memory
  title: The GPU is out of memory
  weight: 81
  summary: A GPU%1 has no memory left.
  confirm: Run `nvidia-smi` on %1 and look for other processes, and for what the framework has cached.
  fix: Free the GPU, leave it some headroom, use smaller messages, or create fewer communicators.
  signs:
    - match: cuda.{0,60}out of memory|cudaErrorMemoryAllocation|CUDA_ERROR_OUT_OF_MEMORY|OutOfMemoryError|GPU memory failed.*out of memory|HIP.{0,30}out of memory|hipErrorOutOfMemory|RESOURCE_EXHAUSTED. Out of memory|OOM when allocating tensor|CUBLAS_STATUS_ALLOC_FAILED
      unless: ray\.exceptions|(?-i:\bWARNING\b)|<start>(?:except|if|raise)\b
    - match: No available memory for the cache blocks|larger than the (?:available|maximum number of tokens that can be stored in) KV cache|Not enough memory\. Please try to increase
      says: The model does not fit into the GPU's memory%1.
      weight: 70
    - match: Failed to CUDA (?:calloc|malloc)
      confidence: medium
      weight: 56

- id: gpu-busy
  title: Other processes use the GPU
  severity: warning
  weight: 20
  summary: A GPU%1 is held by another process, or is in exclusive mode.
  confirm: Run `nvidia-smi` on the host.
  fix: Test on idle GPUs. Other work lowers the numbers and can take the memory that NCCL needs.
  signs:
    - match: CUDA-capable device.{0,12} busy or unavailable|cudaErrorDevicesUnavailable|Free memory on device .* on startup is less than|memory capacity is unbalanced
      severity: error
      weight: 70

- id: cuda-driver-too-old
  title: The driver is too old for this build
  weight: 83
  summary: The NVIDIA driver%1 is older than the CUDA that the program was built for, or is not mounted in the container.
  confirm: Compare the CUDA version in `nvidia-smi` with the +cuda part of NCCL's version.
  fix: Upgrade the driver, or use builds for the older CUDA.
  signs:
    - driver version is insufficient|cudaErrorInsufficientDriver|NVIDIA driver on your system is too old|PTX was compiled with an unsupported toolchain|API call is not supported in the installed CUDA driver

- id: driver-mismatch
  title: The driver's parts do not match
  weight: 83
  summary: The NVIDIA kernel module and libraries%1 are of different versions, as after an upgrade without a reboot.
  confirm: Compare `cat /proc/driver/nvidia/version` with the version in the name of libcuda.so.
  fix: Reboot the host, and remove any stub or compat libcuda from the library path.
  signs:
    - Driver/library version mismatch|unsupported display driver ?/ ?cuda driver combination|forward compatibility was attempted|CUDA driver is a stub library|Error 80[34]:|kernel version \S+ does not match DSO version

- id: gpu-arch-unsupported
  title: The build has no code for this GPU
  weight: 86
  summary: A kernel could not be loaded%1, because NCCL or the program was not built for this GPU.
  confirm: Find the libnccl in use with `grep nccl /proc/PID/maps`, and compare `cuobjdump --list-elf` on it with the GPU's compute capability.
  fix: Install a build that covers the GPU, or rebuild with the right NVCC_GENCODE.
  signs:
    - match: invalid device function|no kernel image is available|named symbol not found|cudaErrorNoKernelImage|cudaErrorInvalidDeviceFunction|CUDA_ERROR_NO_BINARY_FOR_GPU|device kernel image is invalid|invalid device symbol|hipErrorNoBinaryForGpu|Unsupported gpu architecture
      unless: cudaError\w+ \d+ cudaError # NVSHMEM lists the codes that it checks for
    - match: CUDA capability sm_\d+ is not compatible
      when: failure
      confidence: medium
      weight: 65

- id: invalid-device-ordinal
  title: More ranks than GPUs
  weight: 73
  summary: A rank%1 asked for a GPU that does not exist there.
  confirm: Compare the ranks on each host, times threads, times -g, with `nvidia-smi -L` and CUDA_VISIBLE_DEVICES. Hosts that share a name count as one.
  fix: Start one rank for each GPU with -g 1, and correct the host file or the allocation.
  signs:
    - invalid device ordinal|cudaErrorInvalidDevice\b|CUDA_ERROR_INVALID_DEVICE\b|Invalid device id|device >= 0 && device < num_gpus|local.?rank.*(?:out of bounds|exceeds|>=).*(?:GPU|device)
    - match: Invalid number of GPUs. (\d+) requested but only (\d+)
      says: The job needs %2 GPUs on a host that has %3.

- id: fabric-manager-down
  title: Fabric Manager is not running
  weight: 88
  summary: CUDA cannot start%1, because the NVSwitch fabric is not initialised.
  confirm: Run `systemctl status nvidia-fabricmanager`, and look at the Fabric state in `nvidia-smi -q`.
  fix: Install the Fabric Manager of exactly the driver's version, then enable and start it.
  signs:
    - match: system not yet initiali[sz]ed|cudaErrorSystemNotReady|CUDA_ERROR_SYSTEM_NOT_READY|(?:cuda\w*(?:\(\))? (?:error|failure|failed)\D{0,12}|Error |returned )802\b
      unless: nvls\.cc|NVLS
    - match: fabric ?manager.*(?:failed to start|don't match|does not match|not running)|Failed to start NVIDIA fabric|Fabric ?Manager.*(?:failed|aborting)|failed to (?:acquire required privileges to access|query) NVSwitch
      confidence: medium

- id: nvls-failure
  title: NVLink SHARP could not be set up
  weight: 75
  summary: Setting up NVLink SHARP (NVLS) failed%1.
  confirm: See whether the job passes with NCCL_NVLS_ENABLE=0, and read the Fabric Manager's log.
  fix: Stop Fabric Manager, reset the GPUs and start it again, or reboot. NCCL_NVLS_ENABLE=0 works around it.
  try: nvls-off
  signs:
    - nvls\.cc:\d+ .*WARN|Failed to bind NVLink SHARP|cuMulticast\w+.*fail|failed to .* multicast (?:team|group)|multicast team .*(?:failed|error)
    - match: Cuda failure
      when: nvls-trace
      confidence: medium
      weight: 62

- id: cumem-host-numa
  title: Shared host memory through CUDA does not work
  weight: 74
  summary: NCCL could not allocate shared host memory through CUDA%1, as happens in containers, VMs and WSL without NUMA support.
  confirm: See whether the job passes with NCCL_CUMEM_HOST_ENABLE=0, and run `numactl -H`.
  fix: Set NCCL_CUMEM_HOST_ENABLE=0, give the container --cap-add SYS_NICE, or move to NCCL 2.26.5 or later.
  try: cumem-host-off, shm-off
  signs:
    - match: transport/shm\.cc:\d+ .*WARN Cuda failure
      when: '!before-cumem-host'
    - match: WARN Cuda failure
      unless: illegal|launch failure|ECC|device function|kernel image|ordinal|nvls\.cc|p2p\.cc|enqueue\.cc|insufficient|failure 'out of memory
      when: 'host-allocation !before-cumem-host'
      confidence: medium
      weight: 82
    - match: Cuda failure 217|peer access is not supported between these two devices
      unless: p2p\.cc
      when: host-allocation !before-cumem-host
      confidence: low
      weight: 58
    - match: attaching to shared memory segment /dev/shm/nccl-(?:\S*[^\x00-\x7f]| ?\(size|\S* ?\(size 0\))
      confidence: medium
      weight: 80

- id: p2p-unavailable
  title: GPUs cannot reach each other directly
  weight: 60
  summary: Direct access between two GPUs failed%1.
  confirm: Run `nvidia-smi topo -p2p r`, and see whether NCCL_P2P_DISABLE=1 makes the job work.
  fix: Repair the NVLink or driver set-up, give containers the same GPUs and IPC namespace, or set NCCL_P2P_DISABLE=1.
  try: p2p-off
  signs:
    - failed to peer with device|failed to open CUDA IPC handle|P2P is disabled between NVLINK connected|peer mapping resources exhausted|p2p\.cc.*peer access is not supported
    - match: Cuda failure 217|peer access is not supported|cudaErrorPeerAccessUnsupported
      unless: (?-i:\bWARNING\b)
      confirm: Run `nvidia-smi topo -p2p r`. See whether NCCL_P2P_DISABLE=1 or NCCL_CUMEM_HOST_ENABLE=0 makes the job work.
      confidence: medium
      weight: 57
    - match: 'NCCL DIAG .*p2p: ((?:write|read) mismatch|peer-memory import failed|only \d+/\d+)'
      says: "NCCL's diagnostics found direct GPU-to-GPU transfers that do not work%1: %2."
      confidence: medium

- id: gpu-hardware-error
  title: A GPU has a hardware fault
  weight: 93
  summary: A GPU%1 reports a hardware error.
  confirm: On %1, read `dmesg` for Xid lines and `nvidia-smi -q`, run `dcgmi diag`, and try the job without that GPU.
  fix: Drain %1 and reset the GPU. Replace it if the error returns.
  signs:
    - match: (uncorrectable (?:ECC|NVLink) error|GPU is lost|fallen off the bus|GPU requires reset|reset required|double.bit ECC|Unable to determine the device handle|cudaErrorECCUncorrectable|cudaErrorNvlinkUncorrectable|over nvlink or a hardware error|HW Exception by GPU|GPU Hang)
      unless: '(?:reset required|errors?|ECC)\s*[:=] *(?:no|n/a|0|false)\b|\b(?:no|0) uncorrectable'
      says: 'A GPU%1 reports a hardware error: %2.'
    - match: 'Xid \(PCI:[^)]*\): (48|6[1-4]|74|79|9[245]|119|120|140|149|154|155)\b'
      says: The driver%1 logged Xid %2, a hardware error.
    - match: '^\s*\|.*\sERR!\s.*\|'
      says: nvidia-smi cannot read a GPU%1 and shows ERR!.
      confidence: medium
      weight: 66
    - match: nvmlDeviceGetHandleBy\w+\(.*\) failed. Unknown Error
      confidence: medium
      weight: 70
    - match: 'NCCL DIAG .*uncorrected volatile errors on rank\(s\) \{(?P<ranks>[\d, .-]*)'
      says: "NCCL's diagnostics found uncorrected memory errors%1, on rank %2."
      confidence: medium
    - match: 'NCCL DIAG .*?\b(S?Xid \d+) detected.* on host (?P<host>[\w.-]*\w)'
      unless: No user action|\bXid (?:13|31|43|45)\b
      says: "NCCL's diagnostics found %2 in the kernel log%1."
      confidence: medium

- id: cuda-error
  title: A CUDA call failed
  weight: 39
  summary: "A CUDA call failed%1: %2. That is usually a fault in the program, which NCCL was the first to meet."
  confirm: Run with CUDA_LAUNCH_BLOCKING=1, and read `dmesg` for Xid lines.
  fix: Find the first failing kernel or call; run nccl-tests on the same GPUs to rule out the system.
  try: p2p-off, nvls-off, cumem-host-off, gdr-off
  signs:
    - match: '(?:(?:Cuda|HIP) failure|(?:CUDA|HIP)(?: driver| runtime)? error:|Failed: CUDA error|cuda failed with|Cuda error)(?: \S+:\d+| \d+)? [''"]?([a-z][^''"\\]{3,70})'
      confidence: low
    - match: (an illegal (?:memory access|instruction) was encountered|unspecified launch failure|CUDA unknown error|CUDA_ERROR_(?:ILLEGAL|LAUNCH)\w+|CU(?:BLAS|DNN)_STATUS_(?:EXECUTION_FAILED|INTERNAL_ERROR|NOT_INITIALIZED)|Memory access fault by GPU)
      confidence: low
      weight: 38

- id: shm-too-small
  title: /dev/shm is too small
  weight: 87
  summary: NCCL ran out of shared memory in /dev/shm%1.
  confirm: Run `df -h /dev/shm` on %1, where the job runs.
  fix: Give the container --shm-size=1g or more (in Kubernetes, an emptyDir with medium Memory), and delete stale /dev/shm/nccl-* files.
  try: shm-off
  signs:
    - failed to extend /dev/shm|posix_fallocate failed|(?:shm|shared memory).*No space left on device|unable to allocate shared memory|unable to write to file </torch_
    - match: Error while creating shared memory segment
      unless: Too many open files|Permission denied|Read-only
      weight: 79
    - match: Bus error|SIGBUS|insufficient shared memory
      unless: PCIe|AER
      says: A rank%1 died of a bus error, which is how a full /dev/shm shows with older NCCL.
      confidence: medium
      weight: 57

- id: shm-not-shared
  title: Ranks do not see the same /dev/shm
  weight: 66
  summary: A rank%1 could not open a shared memory segment that another had made.
  confirm: Check RemoveIPC in /etc/systemd/logind.conf, and whether the ranks share an IPC namespace.
  fix: Set RemoveIPC=no, run the containers with --ipc=host, or set NCCL_SHM_DISABLE=1.
  try: shm-off
  signs:
    - match: Error while attaching to shared memory segment|shm_open failed|failed to create shared memory file
      confidence: medium

- id: size-capped
  title: The largest sizes were left out
  severity: info
  fix: Nothing is wrong. Lower -e to make this note go away.

- id: hosts-differ
  title: The hosts are not alike
  severity: info
  fix: This alone does not break a job, but the slowest part sets the pace. Make the hosts alike before comparing numbers.
  signs:
    - match: 'NCCL DIAG .*\] +([\w ]*(?:driver version|GPU inventory|IOMMU mode)):(?: model)? mismatch.*?rank\(s\) \{(?P<ranks>[\d, .-]*)'
      says: "NCCL's diagnostics found a difference%1, for rank %3: %2."

- id: gpu-shared
  title: Ranks shared a GPU
  severity: info
  fix: For bandwidth, run one rank on each GPU.
