# Slurm. The host in "STEP ON HOST CANCELLED" is only the job's first, so it is never named.

harmless:
  - queued and waiting|has been allocated|Granted job|Relinquishing|still disabled, retrying|temporarily disabled|Step created|warning:|pyxis. (?:import|creating|starting)|couldn't chdir|_is_a_lwp|get_exit_code|Unable to (?:destroy container|remove)|TMPDIR
  - match: \*\*\* (?:STEP|JOB) .* CANCELLED AT \S+ \*\*\*
    when: finished

causes:
  - cause: host-out-of-memory
    match: 'error: (?P<host>[\w.-]+): tasks? [\d,-]+: Out Of Memory'
    fix: Ask Slurm for more memory with --mem or --mem-per-gpu, or use fewer data loader workers.
    weight: 81
  - cause: host-out-of-memory
    match: oom[-_]kill|Exceeded (?:job|step) memory limit
    fix: Ask Slurm for more memory with --mem or --mem-per-gpu, or use fewer data loader workers.
  - cause: host-lost
    match: Node failure on (?P<host>[\w.-]*\w)
    says: Slurm reports a node failure%1.
  - cause: host-lost
    match: DUE TO NODE FAIL
    says: Slurm ended the job because one of its hosts failed. Its controller's log says which.
    weight: 80
  - cause: job-killed
    match: DUE TO (TIME LIMIT|PREEMPTION|JOB REQUEUE)
    says: 'Slurm ended the job: %4.'
  - cause: job-killed
    match: \*\*\* (?:STEP|JOB) \S+ ON|Force Terminated|allocation \d+ has been revoked
    confidence: low
    weight: 2
    says: 'Slurm ended the job: %2'
  - cause: container-start-failure
    match: pyxis.*(?:fail|error|couldn't)|spank.*failed|enroot
  - cause: mpi-launch-failure
    match: mpi/pmi\w*.*(?:error|fail|Cannot)|execve\(\)|Task launch for .* failed|launch failed
    when: '!initialised !progress'
    says: 'Slurm could not start the tasks: %2'
    weight: 50
  - cause: slurm-refused
    match: Unable to (?:allocate resources|create step)|submission failed|Invalid (?:generic resource|partition|account|qos)
    weight: 60
    says: 'Slurm refused the job: %2'

consequences:
  - match: 'tasks? [\d,-]+: (?:Terminated|Killed)|Job step aborted|Terminating (?:StepId|job step)|Timed out waiting for job step'
    weight: 2

failures:
  - match: 'error: .*tasks? [\d,-]+: '
    weight: 3
  - match: 'error: '
    soft: true
    weight: 3
