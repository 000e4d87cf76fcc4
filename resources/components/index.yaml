# The libraries and launchers whose lines have signs of their own, each in a file here. docs/extending.md has the keys.

- name: NCCL
  file: nccl
  marks: '(?:(?:NCCL|RCCL|\]|\.(?:cc?|cu|h):\d+) (?-i:WARN)|Last error:|log entry \(may be unrelated\)|Test NCCL failure.* /) *''?(\S.*)'
  unless: NET/OFI|UCX|NVSHMEM|\.py:\d+\]? WARN
  confirm: Run again with NCCL_DEBUG=INFO and keep the output of every rank, since the first warning is often on another host.

- name: aws-ofi-nccl
  file: ofi_plugin
  marks: 'NET/OFI (.*)'
  unless: NCCL (?:INFO|TRACE)
  confirm: Run again with NCCL_DEBUG=INFO and FI_LOG_LEVEL=warn, and keep the output of every rank.

- name: libfabric
  file: libfabric
  marks: 'libfabric:\d+:\S*<warn> ?(.*)|((?:Libfabric EFA provider has|fi_getinfo: -|EFA internal error|Unable to write to EQ|OFI \w+(?: \w+)?(?:\(\))? failed|Open MPI failed an OFI|mtl_ofi\S* |(?:failed fi_\w+|fi_\w+(?:\(\))? failed)|MPIDI_OFI_\w+\(\d+\)|A process has executed an operation involving a call to the fork).*)'
  unless: NET/OFI
  confirm: Run again with FI_LOG_LEVEL=warn, and run `fi_info -t FI_EP_RDM` where the job runs.

- name: NVSHMEM
  file: nvshmem
  marks: '\.(?:cpp|cuh?|h|c)[:\w]* ?\d*:? ((?:non-zero status|NULL value|error status|init failed for transport).*)|nvshmem\S*/src/\S+ (?:\d+ )?(.*)|(?:^|\s)(?-i:WARN): (.*)|NVSHMEM (?:WARN|ERROR) (.*)|(DeepEP .*|nvshmem\w* .*(?:fail|error|exiting).*|Assertion.*(?:deep_?ep|internode|intranode)\S*\.c.*)'
  unless: NVSHMEM INFO|File "
  confirm: Run again with NVSHMEM_DEBUG=INFO, and keep the output of every PE.

- name: UCX
  file: ucx
  marks: '(?-i:UCX +(?:ERROR|FATAL|WARN)) +(.*)|(?:pml_ucx|osc_ucx\w*|spml_ucx|common_ucx)\.c:\d+ +(Error.*)|\] +\w+\.(?:c|inl):\d+ +((?:Fatal:|Assertion|Local protection|Remote (?:access|operation|invalid|OP)|Transport retry|RNR retry|Local QP|Local length).*)|((?:ucp_dt_pack|ucp_memcpy_(?:un)?pack|uct_(?:mm|tcp|self)_ep_am_\w+|ucp_dt_contig_pack|uct_am_short_fill_data|ucs_memcpy_relaxed)\b.*)'
  confirm: Run again with UCX_LOG_LEVEL=info, and run `ucx_info -d` where the job runs.

- name: PyTorch
  file: pytorch
  marks: '(?:\[c10d\]|(?:ProcessGroup\w+|TCPStore\w*|NCCLUtils|socket|Utils|FlightRecorder)\.[ch]pp:\d+\]) (.*)|(Dist(?:Store|Network|Backend)?Error\b.*|Rendezvous\w*Error\b.*|gloo/\S+ ?.*|(?:Gloo )?connectFullMesh.*|The (?:server|client) socket .*|Timed out (?:after|initializing|waiting).*|Socket Timeout.*|.*monitoredBarrier.*|.*retrieving ncclUniqueId.*|Error initializing torch\.distributed.*|The IPv[46] network addresses.*)'
  confirm: Run again with NCCL_DEBUG=INFO and TORCH_CPP_LOG_LEVEL=INFO, and keep the output of every rank.

- name: torchrun
  file: torchrun
  marks: '(?:distributed[./]elastic[./][\w./]+[:\d\]]*|launch\.py:\d+:\w+\]) ?(.*)|<start>(exitcode +: .*|traceback +: Signal.*)|(Process(?:Exited|Raised)Exception.*)'
  unless: File "
  confirm: Read the failed rank's own output, above the launcher's report, and keep the logs of all hosts.

- name: Slurm
  file: slurm
  marks: '\b(?:srun|sbatch|salloc|slurmstepd)[\w.-]*: (.*)|error: (\*\*\* (?:STEP|JOB) ?.*|Detected \d+ oom.*)'
  confirm: Run `sacct -j JOB --format=JobID,State,ExitCode,NodeList,MaxRSS`, and keep the output of every task.

- name: Ray
  file: ray
  marks: '(\bray\.exceptions\..*|\(raylet[,)].*|(?:The actor|A worker|The worker) (?:died|is dead).*|Worker exit type.*|.*(?:killed due to|Task was killed).*memory.*|Memory on the node \(IP.*|.*has been marked dead.*|.*node was (?:preempted|drained|terminated).*|.*placement group.*)'
  unless: File "
  confirm: Read the dead worker's files in /tmp/ray/session_latest/logs on its host, and `dmesg` there.

- name: Kubernetes
  file: kubernetes
  marks: '((?-i:OOMKilled|Evicted|CrashLoopBackOff|ImagePullBackOff|ErrImagePull|FailedScheduling|BackoffLimitExceeded|DeadlineExceeded|FailedPrepareDynamicResources|UnexpectedAdmissionError|Preempted|NodeNotReady|RunContainerError|StartError)\b.*|The node was low on resource.*|(?-i:Exit Code): +\d+|command terminated with exit code \d+|nvidia-container-cli.*|OCI runtime (?:create|start) failed.*|could not select device driver.*|unresolvable CDI devices.*)'
  confirm: Run `kubectl describe pod` and `kubectl logs --previous` for every pod of the job.

- name: Linux
  file: kernel
  marks: '((?:NVRM|AER|nvidia-nvswitch\d*|mlx5_core \S+[^:]*|amdgpu \S+|EDAC \w+|mce|watchdog): .*|PCIe Bus Error.*|Out of memory: Kill.*|.*invoked oom-killer.*|oom-kill:.*|INFO: task .* blocked for more.*|Kernel panic.*|nv(?:idia)?_peer_?mem: .*)'
  confirm: Read all of `dmesg -T` on that host, and run `nvidia-bug-report.sh`.

- name: nvidia-smi
  file: nvidia_smi
  marks: '^nvidia-smi -q: (.*)'
  confirm: Run `nvidia-smi -q` again.
