# Failures of the program and its host, and those with no known cause. docs/extending.md explains the keys.

- id: application-error
  title: The program itself failed first
  weight: 45
  summary: 'The program failed%1 with an error of its own: %2'
  confirm: Read the lines above it in that rank's output. Timeouts and lost connections on other ranks only follow from it.
  fix: Correct the program, its data or its settings. Nothing here points at the cluster.
  signs:
    - match: <start>((?:[a-z_]\w*\.)*(?-i:(?:[A-Z]\w*)?(?:Error|Exception)|StopIteration)(?::\s.*|\s*$))
      unless: &not-its-own '^[^:]*\b(?:warn|warning|info|debug)\b|(?-i:\bWARN(?:ING)?\b|\bINFO\b)|(?-i:(?:^|[\s\]])Error\b)|nccl\w*Error|NCCL (?:error|failure|communicator|operation|timeout)|RCCL error|ncclUniqueId|(?:CUDA|HIP) (?:\w+ )?error|gloo|c10d|Dist\w+Error|Rendezvous|ChildFailed|Process(?:Exited|Raised)|CalledProcess|SignalException|EngineDead|(?:Engine|WorkerProc|Server|worker|process).* (?:initialization failed|failed to start|died|is dead|exited|is killed)|Background loop|Task finished unexpectedly|cancelled|ray\.exceptions|Connection\w*Error|Connection (?:reset|closed|refused)|BrokenPipe|EOFError|Time(?:d )?out|DEADLINE_EXCEEDED|Horovod (?:detected|has been shut)|HorovodInternal|non-zero (?:exit|status)|nvshmem|DeepEP|NIXL|(?:memory )?registration failed|Last error'
      yields: true
    - match: '\b((?:[a-z_]\w*\.)*(?-i:[A-Z]\w*(?:Error|Exception)): \S.*)'
      unless: *not-its-own
      when: traceback
      yields: true
      confidence: medium
      weight: 44
    - match: (Assertion `.*` failed|device-side assert triggered)
      weight: 49
    - match: (Expected to have finished reduction in the prior iteration|did not receive grad\w*|Expected to mark a variable ready only once|unused parameters? (?:in|detection))
      unless: did not find any unused|Warning
      says: 'DistributedDataParallel stopped the program%1, because its ranks do not use all parameters once in each step: %2.'
      fix: Use every parameter in every step on every rank, or pass find_unused_parameters=True.
      weight: 48

- id: host-out-of-memory
  title: The host ran out of memory
  weight: 80
  summary: A process%1 ran out of host memory, or was killed for using too much.
  confirm: Run `dmesg -T | grep -i -B1 'killed process'` on %1, or look at the job's peak memory in the scheduler.
  fix: Give the job more memory, or use fewer data loader workers and less offloading and pinned memory.
  signs:
    - match: std::bad_alloc|<start>MemoryError\b|DefaultCPUAllocator. (?:can't|not enough)|\[Errno 12\]|unable to mmap.*Cannot allocate memory|ArrayMemoryError|Memory cgroup out of memory|\bOOM.?Killed\b
      unless: 'cuda|rmm|OOMKilled"?: *false'
      weight: 66
    - match: 'DataLoader worker.*signal: Killed|<start>(?:\S+: line \d+: +\d+ )?Killed(?:\s|$)'
      unless: 'srun|Killed (?:by|process)'
      when: '!peer-closed !given-up !job-killed'
      confidence: low
      weight: 42
      says: A rank%1 was killed by SIGKILL, which nearly always means that the host or the container ran out of memory. The log does not prove it.

- id: process-limit
  title: A limit on threads or processes was reached
  weight: 66
  summary: A rank%1 could not start a thread or a process.
  confirm: Run `ulimit -u`, and read pids.max of the job's cgroup, on %1.
  fix: Raise those limits, or use fewer workers and communicators.
  signs:
    - match: can't start new thread|(?:pthread_create|fork|thread creation).*Resource temporarily unavailable

- id: job-killed
  title: The job was ended from outside
  weight: 24
  summary: The scheduler, a signal or a person ended the job.
  confirm: Compare the time of its last progress with that of its end. If it had stopped long before, it was hanging.
  fix: If it was still working, give it more time or a checkpoint to resume from. No host is at fault.
  signs:
    - match: <start>KeyboardInterrupt|job killed. walltime|TERM_RUNLIMIT
      confidence: medium
      weight: 21

- id: container-start-failure
  title: The container could not start
  weight: 65
  summary: 'The container did not start%1: %2'
  confirm: Start the same image there with a plain command, such as `nvidia-smi`.
  fix: Correct the image, its mounts or the runtime's set-up, as the message says.

- id: rendezvous-failure
  title: The ranks could not meet at the job's store
  weight: 52
  summary: 'The ranks did not all reach the job''s store, before NCCL had started: %2'
  confirm: Check that every host was started with the same MASTER_ADDR, port and number of hosts, and that each can open a connection to that port.
  fix: Start the missing hosts, use an address of the first host that the others can reach, or open the port.
  signs:
    - match: (Address already in use|EADDRINUSE)
      when: traceback
      says: The port of the job's store is taken%1, most often by an earlier job that is still running.
      confirm: Run `ss -ltnp` on %1, and look for MASTER_PORT.
      fix: End that process, or give this job another --master-port.
      confidence: medium
      weight: 50
    - match: (?:Value|Runtime|OS|Timeout|Connection\w*)Error. (.*(?:host not found|not known|name resolution|refused|timed out|timeout|unreachable|No route|Permission denied|Invalid argument).*)|socket\.gaierror
      when: in-rendezvous
      confidence: medium
      weight: 51
    - match: (connect\(\) timed out|DEADLINE_EXCEEDED.*(?:RegisterTask|coordinat|Barrier timed out).*|Init timeout.*|(?:Runtime|Timeout)Error. Connection refused)
      unless: ssh
      confidence: medium
      weight: 38

- id: rank-absent
  title: A rank never entered the collective
  weight: 41
  summary: Some ranks wait in a collective that others never entered.
  confirm: Run `py-spy dump` on that rank during the hang, or set TORCH_NCCL_TRACE_BUFFER_SIZE=2000 to record its last calls.
  fix: Make every rank reach the same calls. Look for unequal amounts of data, a branch that only some ranks take, or a long save or evaluation on one rank.
  signs:
    - match: by subset of ranks and are waiting|Expected \d+ threads to join the rendezvous|This thread has been waiting for .*(?:stuck|deadlock)
      confidence: medium
      soft: true

- id: library-conflict
  title: Libraries of different builds are mixed
  weight: 69
  summary: 'The libraries that are loaded%1 do not belong together: %2'
  confirm: Run `pip list | grep -i nccl` and `ldd` on the library that is named, where the job runs.
  fix: Keep one build of NCCL and CUDA, the one that the framework was made for, and take others out of LD_LIBRARY_PATH and LD_PRELOAD.
  signs:
    - match: 'undefined symbol: (nccl\w+)'
      unless: INFO|NCCL ATTN|Plugin
      says: The libnccl that is loaded%1 is older than the program expects, and lacks %2.
      weight: 70
    - match: '(undefined symbol: \S+|version `?\S+''? not found \(required by|version \S+ not defined in file|compiled with different CUDA (?:major )?versions|cuDNN version incompatibility|does not match the version torch was compiled|mismatches the version that was used to compile)'
      unless: INFO|NCCL ATTN|Plugin|warn|ignored
      soft: true

- id: feature-unavailable
  title: A feature that was asked for is not available
  weight: 50
  summary: 'A feature that the job asks for is not available%1: %2'
  confirm: Run again with NCCL_DEBUG=INFO, which says what was found at start-up.
  fix: Install the driver, module or library that the feature needs, or run without the feature.

- id: unexplained-error
  title: The log shows a failure but not its cause
  weight: 6
  summary: The job failed%1, and this log cannot decide why.
  confirm: Run again with NCCL_DEBUG=INFO and keep the output of every rank, since the first warning is often on another host.
  fix: Give those logs to `ringside explain`, or run the same hosts with `ringside run`.
  signs:
    - match: (?:NCCL|NVSHMEM|\]|:\d+) (?-i:WARN) (.{4,160})
      unless: UCX|\.py[:\]]
      says: 'The job failed%1 after a warning that Ringside does not know: %2'
      when: failure
      confidence: low
      weight: 8
    - match: (unhandled (?:system|cuda) error|internal error|invalid usage|nccl(?:System|Internal|UnhandledCuda)Error|ncclInvalid\w+|Test (?:NCCL |CUDA )?failure|[NR]CCL (?:error|failure)\b)
      unless: (?-i:INFO) |NCCL ATTN
      says: NCCL failed first%1, with "%2", which alone decides nothing.
      confidence: low
      fatal: true
    - match: 'NCCL INFO (?:\S*/)?((?:init|group)\.cc?u?:\d+ (?:\(\w+\) )?-> [1-6])'
      says: NCCL failed first%1, at %2, and its warning is not in this log.
      when: '!finished !measured !progress'
      confidence: low
      weight: 4
    - match: <start>((?:[a-z_]\w*\.)*(?-i:[A-Z]\w*(?:Error|Exception)):\s.*)
      unless: &only-a-warning (?-i:\bWARN(?:ING)?\b|\bINFO\b|\bDEBUG\b)|Warning:|ChildFailedError
      says: 'Python failed first%1: %2'
      confirm: Look for an earlier error in the output of the other ranks and workers.
      confidence: low
      fatal: true
    - match: Traceback \(most recent call|Fatal Python error
      unless: *only-a-warning
      says: Python failed first%1, and the log does not show with which error.
      confirm: Keep the output of every rank to its end. A traceback's last line holds the error.
      confidence: low
      weight: 4
      fatal: true
    - match: '(terminate called .*|Check failed.*|Assertion.* failed.*|\bpanicked at .*|<start>panic. .*|\bAborted(?: \(core dumped\)|\s*$)|\(core dumped\)|Process received signal|Caught signal \d+.*|<start>(?-i:F)\d{4,8} [\d:.]+ .*|\d. (?-i:F) \S+:\d+\] .*|(?-i:\bFATAL\b).*|<start>fatal(?: error)?(?::| in) .*|received signal SIG(?:ABRT|SEGV|BUS).*|\[CUDA_ERROR_\w+\].*|Illegal instruction|Floating point exception)'
      unless: (?-i:\bWARN(?:ING)?\b|\bINFO\b|\bDEBUG\b)|not a git repo|dubious ownership|modprobe|^\s*(?:echo|raise|assert|\+)\b
      says: 'The program aborted%1: %2'
      confirm: Read the lines above it and its backtrace, or run that rank under gdb.
      confidence: low
      fatal: true
    - match: (exited with non-zero status|returned\s+a non-zero exit code|^\W*a non-zero exit code|non-zero (?:exit )?status:? [1-9]\d*|exited (?:with|on) (?:exit code|status|code|signal) -?[1-9]\d*|ChildFailedError|BAD TERMINATION|MPI_ABORT was invoked|MPI_ERRORS_ARE_FATAL|APPLICATION TERMINATED|called MPI_Abort|rank \d+ died from signal \d+|without calling "finalize"|exiting improperly)
      unless: (?-i:\bWARN(?:ING)?\b|\bINFO\b)
      says: 'The launcher reports that a rank failed, and the rank''s own error is not in this log: %2.'
      confirm: Keep the standard error of every rank, and look at the first one that ended.
      confidence: low
      weight: 3
      fatal: true
    - match: '((?-i:\b(?:ERROR|CRITICAL)\b)[\]:| -].*|\[error\].*|<start>error(?: in \w+)?:.*|<start>(?-i:E)\d{4,8} [\d:.]+ .*|\d. (?-i:E) \S+:\d+\] .*|\b(?:Exception|Error) in (?:thread|worker).*|\b(?:cuda|hip)\w*(?:\(.*\))? failed with .*)'
      unless: '(?-i:\bWARN(?:ING)?\b|\bINFO\b|\bDEBUG\b|_ERROR|INCOMPLETE|MISMATCH)|^#\d|^\s*(?:echo|\+)|error: \*\*\* |srun|slurmstepd|log.?level|Unable to register cu\w+ factory|pip''s dependency|ld\.so: object|Failed to import Triton|inotify|No such comm target|Traceback|File "|RUNNING'
      says: 'The first error%1 is one that Ringside does not know: %2'
      confirm: Read the lines around it, and keep the output of every rank.
      confidence: low
      weight: 4
      soft: true

- id: stops-short
  title: The output stops before the test's end
  severity: warning
  weight: 23
  confirm: If the file is whole, the test hung or was killed there. Look at its exit status and the scheduler's record.
  fix: Run that size again on the same hosts with `ringside run`, which names where it stops.

- id: files-skipped
  title: Some files were not read
  severity: info
  fix: If one of them is a log, name it by itself or convert it to text.

- id: archive-damaged
  title: A file is damaged or cut off
  severity: warning
  fix: What came before the damage was read. Copy the file again for the rest.
