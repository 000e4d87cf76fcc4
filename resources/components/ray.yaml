# Ray. Its list of what may have ended a worker is no cause.

harmless:
  - Spilled \d+|is over 95% full|Waiting for creating a placement group of specs for [1-5]?\d seconds|Using the existing placement group|Creating a new placement group|Refer to the documentation

causes:
  - cause: host-out-of-memory
    match: '(?:killed due to memory pressure|Memory on the node).*?IP: (?P<host>[\d.]*\d)'
    unless: '\b0 Workers \(tasks / actors\) killed'
    weight: 81
    says: Ray killed a worker%1, because the host was running out of memory.
  - cause: host-out-of-memory
    match: killed due to (?:memory pressure|the node running low)|ray\.exceptions\.OutOfMemoryError
    unless: '\b0 Workers \(tasks / actors\) killed'
    says: Ray killed a worker%1, because the host was running out of memory.
  - cause: job-killed
    match: node was (?:preempted|drained|terminated)
    weight: 63
    says: 'The host was taken away from the job: %2'
  - cause: host-lost
    match: '(?:address|ip): (?P<host>[\d.]*\d).*has been marked dead'
    says: Ray lost its node%1.
    weight: 62
  - cause: host-lost
    match: has been marked dead|NodeDiedError|its node has died
    says: Ray lost its node%1.
    weight: 60
  - cause: invalid-device-ordinal
    match: required GPUs exceeds|Cannot provide a placement group|placement group.*(?:timed out|timeout|cannot be|has no GPU)
    says: 'Ray has fewer GPUs than the job asks for: %2'
    fix: Compare the job's parallel sizes with `ray status`, and check that each host joined with its own address.
    confidence: medium
    weight: 50
  - cause: peer-exited
    match: (?:actor|worker) (?:died|is dead)|ActorDiedError|WorkerCrashedError|ActorUnavailableError|exit type. SYSTEM_ERROR
    unless: error raised in its creation
    says: A Ray worker died, and the log does not say why.
    confidence: low
    weight: 22
  - cause: application-error
    match: ray\.exceptions\.(?:Object\w+|GetTimeout|RuntimeEnvSetup)Error
    confidence: low
    weight: 21

failures:
  - match: ray\.exceptions\.
    weight: 4
