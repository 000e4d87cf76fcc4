# PyTorch's c10d: the store, Gloo, and the NCCL watchdog. The first sign that matches decides.

harmless:
  - socket cannot be initialized|hostname of the client socket cannot be retrieved|destroy_process_group\(\) was not called|process group has NOT been destroyed|is deprecated|to perform barrier as devices|using GPU \d+ as device used|Guessing device ID|No device id is provided|Unable to resolve hostname to a \(local\) address|AVOID_RECORD_STREAMS|unbatched P2P op|\[I\d* |IPv6 network addresses.*cannot be retrieved \(gai error. -[29]
  - match: failed to (?:connect|bind) to (?:\[|0\.0\.0\.0|\S+:\d+ \()
    when: initialised|progress
  - match: Failed to check the "?should dump
    when: progress !failure

causes:
  - cause: rendezvous-failure
    match: Address already in use|EADDRINUSE|failed to listen on any local
    says: The port of the job's store is taken%1, most often by an earlier job that is still running.
    confirm: Run `ss -ltnp` on %1, and look for MASTER_PORT.
    fix: End that process, or give this job another --master-port.
    soft: true
    weight: 66
  - cause: rank-absent
    match: 'Ranks? (?P<ranks>\d[\d, ]*) failed to pass monitoredBarrier'
    says: Rank %4%1 never reached a barrier that the others waited in.
  - cause: peer-exited
    match: retrieving ncclUniqueId.*(?:reset by peer|closed|Broken pipe|failed to recv)
    says: Rank 0, which holds the job's store, ended before the others had set up NCCL.
  - cause: rank-absent
    match: retrieving ncclUniqueId.*(?:timeout|timed out)
    confidence: medium
    says: The group's first rank never began the collective for which the others were setting up NCCL.
  - cause: rendezvous-failure
    match: (?:timed out after \S+ while trying to connect|failed to connect to any network address of|has failed to connect) (?:to )?\(?\[?(?P<address>[\w.:-]*?)\]?(?:, |:)(\d+)
    says: A rank could not reach the job's store at %4, port %5.
    confirm: Run `nc -vz %2 %7` on that rank's host while the first host is waiting.
    soft: true
  - cause: socket-interface-unroutable
    match: (?:connectFullMesh|gloo).*(?:remote=)?\[?127\.\d+\.\d+\.\d+\]?.*refused|(?:connectFullMesh|gloo).*refused.*\[127\.
    says: Gloo told its peers a loopback address, because the host's name resolves to one.
    fix: Set GLOO_SOCKET_IFNAME to the cluster's interface on every host.
    confidence: medium
    weight: 61
  - cause: rendezvous-failure
    match: Rendezvous(?:Timeout|Connection|State|Closed)?Error|waiting for clients|store based barrier|client socket has (?:timed out|failed)|network addresses of .* cannot be retrieved|Socket Timeout|wait timeout after|waitForInput.*timed out|Error initializing torch\.distributed|Ping failed|connect\(\) timed out|connectFullMesh
    unless: retrying|will retry
    soft: true
    weight: 44
  - cause: collective-timeout
    match: Timed out waiting \d+ ?ms for (?:recv|send)|dump signal (?:due to|from)|timeout signal from
    confidence: low
  - cause: collective-mismatch
    match: op\.preamble\.length <= op\.nbytes|Received data size doesn't match
  - cause: peer-exited
    match: (?:recv|send)(?:Value|Bytes|Vector)? failed|Failed to recv, got 0 bytes|Connection was likely closed|Failed to check the "?should dump|Read error|Socket closed
    confidence: low
    weight: 22
    soft: true
    says: A rank lost a peer, but this log does not say which or why.

consequences:
  - Some NCCL operations have failed|taking the entire process down|terminated with exception|communicator was aborted|detected by watchdog|dump (?:debug|the debug)|Stack trace of the failed|signal dumping|Flight recorder dump|Could not acquire GIL|abort(?:ing|ed)? .*communicator|async exception|Terminating the process

failures:
  - match: Dist\w*Error|\[[EF]\d* |enforce fail
