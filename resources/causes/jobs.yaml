# Launchers, libraries and the job's own conduct. docs/extending.md explains the keys.

- id: nccl-version-mismatch
  title: The hosts load different NCCL versions
  weight: 89
  summary: The ranks load different versions of NCCL.
  confirm: Run `grep nccl /proc/PID/maps` for a rank on each host. Python packages bring their own libnccl.
  fix: Use one NCCL version everywhere. --nccl-library names the one to load.
  signs:
    - match: Mismatched NCCL version|NCCL version mismatch
      weight: 88
    - match: Message truncated ?. received [\d,]+ bytes instead of
      says: The ranks disagree on the size of a start-up message, which most often means different NCCL versions, and otherwise different settings.
      confidence: medium
      weight: 58

- id: collective-mismatch
  title: The ranks do not make the same calls
  weight: 67
  summary: The ranks disagree on a collective, in its size or type or in the settings that shape it.
  confirm: Run with NCCL_DEBUG_SUBSYS=COLL,ENV and compare the ranks' calls and variables.
  fix: Make every rank call the same collectives in the same order with the same counts, under the same NCCL_PROTO and NCCL_ALGO.
  try: simple-protocol
  signs:
    - message truncated ?. receiving \d+ bytes instead of|collective mismatch|Mismatched collective|mismatch between collectives|Collectives differ in|Mismatched \w+ (?:tensor shapes|operations|data types)|DDP expects same model across|appears not to match (?:sizes|strides) of the same param|disagreement between rank
    - match: mismatch in (?:rank count|info) from procs|rank \d+ of \d+ ranks has already checked in
      says: The ranks disagree on the size of the job, or two of them have the same number.

- id: collective-timeout
  title: A collective timed out
  weight: 25
  blames: peer
  summary: A collective did not finish in time. The ranks that report this were waiting; the log does not say for whom.
  confirm: Collect NCCL_DEBUG=INFO logs of all ranks and look for the one that reports no timeout, or that logged an error earlier.
  fix: Repair the rank that never joined. If all joined, test the network with `ringside run`.
  signs:
    - match: collective operation timeout|Timeout at NCCL work|Test timeout \(|Watchdog timeout|RPC call to \w+ timed out
      confidence: low
    - match: watchdog got stuck
      says: PyTorch's watchdog itself hung, most often in a CUDA call that a stuck collective blocks.
      confidence: low

- id: algorithm-unavailable
  title: The forced algorithm or protocol cannot run
  weight: 78
  variables: NCCL_ALGO, NCCL_PROTO
  summary: NCCL_ALGO or NCCL_PROTO leaves no way to run a collective%1.
  confirm: Run without these two variables.
  fix: Unset %3, or limit it to one collective, as in NCCL_ALGO=allreduce:tree.
  signs:
    - no algorithm/protocol available|Unrecognized (?:element|prefix) token

- id: topology-unusable
  title: NCCL cannot make sense of the node's topology
  weight: 64
  summary: NCCL could not work out how the GPUs and NICs are connected%1.
  confirm: Check that /sys is mounted where the job runs, and whether NCCL_TOPO_FILE names a file made for this machine type.
  variables: NCCL_TOPO_FILE
  fix: Mount /sys, correct or unset %3, or move to a newer NCCL.

- id: nccl-regression
  title: A bug in this NCCL release
  severity: info
  summary: NCCL calls this an internal error. If the same job works with another NCCL version and nothing else changed, it is a bug in this one; a single log cannot show that.
  confirm: Change only the NCCL version, with --nccl-library, and read the release notes.
  fix: Move to a release that does not have the bug.

- id: mpi-not-linked
  title: The processes did not form one job
  weight: 63
  summary: Each process ran as a job of its own.
  confirm: Run `ldd` on the test. It shows no libmpi, or another MPI than the launcher's.
  fix: Run `make clean`, build with MPI=1, and start it with that MPI's own mpirun or the matching `srun --mpi=`.
  signs:
    - match: singletons will be started|No PMIx server was reachable
      says: MPI found no launcher that it can talk to, so each process ran as a job of its own.
    - match: requires (?:exactly|at least) two processes
      says: The benchmark sees only one process, so the launcher and its MPI library do not belong together.
      when: '!nvshmem-output'

- id: mpi-launch-failure
  title: MPI could not start the job
  weight: 71
  summary: The launcher failed before the program reached NCCL.
  confirm: Run `mpirun hostname` with the same options, then a small MPI program.
  fix: Repair SSH between the hosts, PATH or --prefix, the host file, or the PMIx support. `ringside run` needs none of these.
  signs:
    - match: (orted|prted|hydra_pmi_proxy):? (?:command )?not found|(?:orted|prted|hydra_pmi_proxy). No such file
      says: The launcher's helper is not on the PATH of the other hosts.
    - match: not enough slots available|All nodes which are allocated for this job are already filled|more processes than the ppr
      says: The launcher has fewer slots than the processes that were asked for.
    - match: direct launched using .?srun|not built with SLURM's PMI|(?:error|fail).* in P?MPI_Init|P?MPI_Init\w*.*(?:failed|error)|PMI\w*_(?:Init|KVS_Get|Get_\w+).*(?:fail|returned -)|Couldn't find the specified plugin name for mpi/|invalid MPI type
      unless: nvshmem|bootstrap_pmi
      says: MPI could not initialise, most often because the launcher does not offer the kind of PMI that it was built for.
    - match: (?:ORTE|PRTE|PRRTE) (?:was unable to reliably start|does not know how to route)|daemon has unexpectedly failed|unable to (?:find the specified executable|launch the specified application)|attempt to run as root|unable to open the hostfile|HYDU_\w+.*(?:error|unable)|error waiting for completion|Unable to start a daemon|(?:opal|orte|ompi_mpi)_init\w*:? .*failed|No components were able to be opened|PMIX ERROR. (?:UNREACHABLE|NOT-FOUND|ERROR|INIT)
      when: '!initialised !progress'
    - match: 'Host key verification failed|Permission denied \(publickey|ssh: (?:connect to host|Could not resolve hostname)'
      says: The launcher could not log in to another host with SSH.
      when: '!initialised !progress'
      weight: 72
    - match: '\bRemote host: +(?P<host>[\w.-]*\w)'
      says: The launcher could not open a connection to its helper%1.
      when: mpi-connection
      confidence: medium
      weight: 60
    - match: Open MPI failed to TCP connect|unable to complete a TCP connection|At least one pair of MPI processes are unable to reach
      says: MPI's own connections between the hosts failed. It picks interfaces by itself; set btl_tcp_if_include.
      confidence: medium
      weight: 59

- id: library-not-found
  title: A library is missing
  weight: 84
  summary: '%2 cannot be found%1.'
  confirm: Run `ldd` on the program through the same launcher, so that it runs on the other hosts.
  fix: Install the library there, or pass LD_LIBRARY_PATH to all ranks. For Ringside's own test, --nccl-library names NCCL.
  signs:
    - 'error while loading shared libraries: ([\w.+-]+)'
    - match: '(?:Import|OS)Error: (lib[\w.+-]+): cannot open shared object'
      unless: warn
      weight: 65
    - match: 'fatal error: ((?:nccl|mpi|cuda\w*|nvshmem)\.h): No such file'
    - match: '(?:Failed|Unable|Could not|Cannot) (?:to )?(?:load|find|open) (?:the )?(?:NCCL |RCCL )?library (?:from )?\W?\S*(lib[nr]ccl\.so[\d.]*)'
      unless: (?-i:\bINFO\b)
      soft: true
      weight: 60
    - match: Distributed package doesn't have (NCCL) built in
    - match: '(lib(?:nccl|mpi|cudart|cuda|nvshmem\w*|nvidia-ml)\.so[\d.]*): cannot open shared object'
      unless: INFO|NCCL ATTN|Plugin|dso_loader|ignored|warning
      soft: true
      weight: 66
    - match: cannot find -(lnccl\w*|lmpi|lcudart)
      says: The linker cannot find -%2.

- id: too-many-open-files
  title: Too many open files
  weight: 92
  summary: A rank%1 ran out of file descriptors.
  confirm: Compare the hard limit in /proc/PID/limits with the number of entries in /proc/PID/fd.
  fix: Raise the hard nofile limit, use fewer sockets for each connection, or destroy communicators that are not needed.
  signs:
    - Too many open files

- id: nvshmem-bootstrap-mismatch
  title: NVSHMEM's bootstrap does not fit the launcher
  weight: 76
  summary: NVSHMEM's bootstrap could not talk to the launcher.
  confirm: Print the number of PEs, and compare the launcher with NVSHMEM_BOOTSTRAP and NVSHMEM_BOOTSTRAP_PMI.
  fix: Under Open MPI, use the MPI or PMIx bootstrap (NVSHMEM_BOOTSTRAP=MPI, or NVSHMEM_BOOTSTRAP_PMI=PMIX). For PMI-2, launch with `srun --mpi=pmi2`.
  signs:
    - match: bootstrap_(?:loader|pmix?|mpi)_init returned error|(?:WRAP_PMI|PMIx?2?)_\w+ failed|Bootstrap unable to load|nvshmem_bootstrap failed|Missing init flags|bootstrap_init failed
      when: nvshmem-output
      weight: 72
    - match: requires exactly two processes
      says: The test sees one PE although several processes were started, so they never formed one job.
      when: nvshmem-output
      weight: 72

- id: data-corruption
  title: Wrong values arrived
  weight: 94
  summary: The test ran, but some of the values that arrived are wrong.
  confirm: Unset all tuning variables, then try NCCL_PROTO=Simple, NCCL_P2P_DISABLE=1 and NCCL_NET_GDR_LEVEL=0 in turn.
  fix: Do not force LL128. Repair whichever path the experiments point to, update the driver and NCCL, and test the hardware.
  try: simple-protocol, p2p-off, nvls-off, gdr-off, ib-off, tcp-control
  signs:
    - DATA VALIDATION ERROR|Found data mismatch|Data validation failed

- id: test-at-fault
  title: The test's wrong values are its own fault
  severity: warning
  confirm: Run it with one GPU in each process.
  fix: Nothing, unless that fails too.

- id: osu-accelerator-conflict
  title: OSU 5.8 crashes with --accelerator and managed buffers
  weight: 80
  summary: osu_bw and osu_bibw 5.8 overrun their buffer list when -d or --accelerator is given together with a managed buffer letter.
  confirm: Run the same command without --accelerator.
  fix: Drop --accelerator for point-to-point tests and keep the letters. M is deprecated; write MH or MD. Version 5.9 has the fix.
  signs:
    - match: set_buffer_pt2pt
      when: osu-accelerator-and-managed
    - match: set_buffer_pt2pt
      confidence: medium
      weight: 63
    - match: Segmentation fault|signal 11|corrupted|invalid pointer
      when: osu-accelerator-and-managed

- id: profiler-serializes-collective
  title: Nsight Compute cannot profile a collective this way
  weight: 70
  summary: The kernels of different ranks must run at the same time, and ncu runs kernels one at a time, so it hangs or profiles nothing.
  confirm: Run the program without ncu.
  fix: Use Nsight Systems around each rank, or ncu's lockstep mode (--communicator tcp --lockstep-kernel-launch) if `ncu --help` lists it.
  signs:
    - match: No (?:kernels|ranges) were profiled
      when: '!profiler-not-permitted'
    - match: ==PROF== Profiling "?nccl.*0%\.*\s*$|==ERROR==.*Failed to profile "?nccl
      unless: 100%
      confidence: medium
      weight: 55

- id: profiler-not-permitted
  title: The profiler may not read the GPU's counters
  weight: 75
  summary: This user is not allowed to read GPU performance counters%1.
  confirm: Run `grep RmProfilingAdminOnly /proc/driver/nvidia/params`.
  fix: Profile as root, or load the driver with NVreg_RestrictProfilingToAdminUsers=0.
  signs:
    - ERR_NVGPUCTRPERM

- id: invalid-call
  title: NCCL refused an argument
  weight: 36
  summary: 'NCCL refused a call%1: %2.'
  confirm: Look for an earlier error on the same rank; a communicator that failed to start makes later calls look wrong.
  fix: Pass GPU buffers of the communicator's own device, and ranks that exist.
  signs:
    - match: WARN .*?(\w+buff is not a valid pointer|allocated on device \d+ mismatchs.*)
      confidence: medium
    - match: WARN .*?(invalid root \d+|Invalid rank requested.*|invalid (?:type|reduction operation).*|to self without a matching \w+)
      confidence: medium

- id: rank-crashed
  title: A rank crashed
  weight: 33
  summary: 'A rank%1 crashed with a segmentation fault or an abort.'
  confirm: Read the backtrace's top frames, or run that rank under gdb.
  fix: If the crash is inside libnccl, check that the program was built against the NCCL that it loads.
  try: interface, p2p-off, gdr-off, ib-off, nvls-off, shm-off, simple-protocol, tcp-control
  signs:
    - match: on node (?P<host>[\w.-]+) exited on signal (?:6|11)\b
      confidence: medium
      weight: 34
      when: '!collective-timeout'
    - match: Segmentation fault|Caught signal 11|SIGSEGV|double free (?:or corruption|detected)|segfault at \w+ ip|(?:free|malloc|munmap_chunk)\(\). (?:invalid|corrupted)
      confidence: medium

- id: rank-failed
  title: A rank failed
  weight: 15
  confirm: Read that rank's log from its first warning on.
  fix: Run again with the TCP back end to tell the network from the GPUs, or with the tcp-only and no-p2p presets.
  try: interface, p2p-off, gdr-off, ib-off, nvls-off, shm-off, simple-protocol, tcp-control

- id: unknown-warning
  title: A warning that Ringside does not know
  severity: warning
  weight: 4
  summary: 'NCCL logged a warning%1 that Ringside does not know: %2'
  confirm: See whether the job went on after it.
  fix: If the job failed, collect NCCL_DEBUG=INFO logs of every rank.
  signs:
    - match: NCCL WARN (.{4,160})
      when: '!failure'
      confidence: low

- id: harmless-lines
  title: Lines that look alarming and are harmless
  severity: info
  weight: 0
  fix: Nothing.
  signs:
    - match: Plugin ?:.*(?:No plugin found|Could not find|Failed to find|cannot open shared|Using internal)
      says: Plugins are optional, and NCCL only says which ones it looked for.
    - match: Failed to open libibverbs
      says: The libibverbs warning is harmless on one host, or on a cluster without RDMA.
      when: one-host|!rdma-present
    - match: 'NET/IB ?: No device found'
      says: Finding no RDMA device is normal on one host, or on a cluster without RDMA.
      when: one-host|!rdma-present
    - match: NVLS multicast support is not available
      says: NVLS needs NVSwitch on Hopper or later, and NCCL does without it.
    - match: cuMem host allocations do not appear to be working
      says: NCCL fell back from cuMem host memory to /dev/shm, which works.
    - match: Reducing maxBytes
      says: The test only left out sizes that do not fit on the GPU.
    - match: error initializing an OpenFabrics device|help-mpi-btl-openib|No OpenFabrics connection schemes|btl_openib_allow_ib|No preset parameters were found
      says: Open MPI's OpenFabrics warning is about its own transport, which NCCL does not use.
    - match: "libibverbs: Warning: (?:couldn't load driver|no userspace|couldn't open config)"
      says: libibverbs warns about drivers for adapters that need not be there.
    - match: failed in \w*roce_?get_?version_?num|Ip address '::' is invalid
      says: The RoCE lines come from skipping empty GID entries, and are not the cause.
    - match: get cucontext failed
      says: The cucontext line only means that no GPU had been selected yet, and is not the cause.
    - match: async event.*(?:client reregistration|GID table change|port active)
      says: The subnet manager's events do not disturb a job.
    - match: Unable to register cu\w+ factory|Could not find TensorRT|Could not load dynamic library 'libnvinfer
      says: TensorFlow and XLA print these when they are imported, and go on.
    - match: 'Avg bus bandwidth\s*: 0\s*$'
      says: With one rank the bus bandwidth is zero by definition.
      when: '!several-hosts'
    - match: rma_socket requires GDRCopy|RMA.*GDR ?Copy is not available
      says: Only NCCL's one-sided operations over sockets need GDRCopy, and no collective does.
    - match: (?:ATTN|INFO) Failed to initialize NET plugin
      says: NCCL tries each network in turn, and says which ones it passed over.
      when: initialised|measured

- id: none
  title: No fault found
  severity: info
  confirm: Check the exit status, and compare the bus bandwidth of the largest sizes with what the hardware should reach.
  fix: Nothing.

- id: nccl-notice
  title: NCCL did without something
  severity: info
  weight: 1
  summary: 'NCCL went on%1 after this notice: %2'
  fix: Nothing, unless the job is slower than it should be.
  signs:
    - match: NCCL ATTN (.{4,160})
