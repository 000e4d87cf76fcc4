# torchrun, torch.multiprocessing and DeepSpeed's launcher. They report the first rank to exit, which is often a victim.

harmless:
  - Setting OMP_NUM_THREADS|Redirects are currently not supported|exits successfully|log directory set|master_addr is only used

causes:
  - cause: host-out-of-memory
    match: exitcode ?[:=] *-9\b|signal SIGKILL|Signal 9 \(|return code = -9
    when: '!peer-closed !given-up !job-killed'
    confidence: low
    weight: 42
    says: A rank%1 was killed by SIGKILL, which nearly always means that the host or the container ran out of memory. The log does not prove it.
  - cause: shm-too-small
    match: exitcode ?[:=] *-7\b|return code = -7
    confidence: medium
    weight: 57
    says: A rank%1 died of a bus error, which is how a full /dev/shm shows.
  - cause: rank-crashed
    match: exitcode ?[:=] *-(?:11|4|8)\b|signal SIG(?:SEGV|ILL|FPE)|return code = -(?:11|4|8)\b
    confidence: medium
  - cause: rank-crashed
    match: exitcode ?[:=] *-6\b|signal SIGABRT|Signal 6 \(|return code = -6\b
    when: '!nccl-failed'
    confidence: low
    weight: 20
  - cause: job-killed
    match: Received (?:Signals\.)?(?:SIGHUP|1) death signal|got signal. 1\b
    says: The launcher was ended by SIGHUP, as happens when its terminal closes, even under nohup.
    fix: Start it under tmux, setsid or a scheduler.
  - cause: job-killed
    match: death signal|SignalException
  - cause: rendezvous-failure
    match: Rendezvous\w*Error|failed to (?:send a keep-alive|shutdown the rendezvous)|Error waiting on exit barrier
    confidence: medium
    weight: 26

consequences:
  - match: closing signal|Unable to shutdown process|Killing subprocess
    weight: 2

failures:
  - match: 'failed \(exitcode|exitcode +: -?[1-9]|traceback +. Signal|ChildFailedError|Process(?:Exited|Raised)Exception|exits with return code'
    weight: 3
