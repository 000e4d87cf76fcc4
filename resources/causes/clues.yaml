# Lines that are no finding by themselves. Other signs and the rules use them as conditions.

- clue: failure
  signs:
    - Test (?:NCCL |CUDA )?failure|Test timeout|nccl\w+Error|unhandled (?:cuda|system) error|NCCL (?:error|failure)|Failed, NCCL
    - exited on signal|Segmentation fault|core dumped|RINGSIDE ERROR|Watchdog caught

- clue: given-up
  signs:
    - ^\^C|\^C\s*$|KeyboardInterrupt|Forwarding signal|killing job|DUE TO TIME LIMIT|Test timeout|Abort is in progress
    - collective operation timeout|Watchdog caught|watchdog got stuck|Timeout at NCCL work

- clue: connect-trouble
  signs:
    - match: 'connect(?: ?:| to| returned| failed).*(?:timed out|no route to host|refused|unreachable|connection abort|exceeded|retrying)'
      unless: 'RAS|ibv_|ssh:|c10d'

- clue: peer-closed
  signs:
    - closed by (?:remote )?peer|reset by peer|broken pipe|remote process exited

- clue: rdma-present
  signs:
    - (?-i:mlx[45]_)(?:\d|bond|ib)|\bib[0-9ps]\w*:|bnxt_re|irdma|NCCL_IB_HCA|NCCL_IB_GID_INDEX|NCCL_IB_DISABLE set by environment to 0|IBext|no userspace device-specific driver found|RDMA Plugin

- clue: sockets-on-purpose
  signs:
    - NCCL_IB_DISABLE(?:=| set by environment to )1|NCCL_NET(?:=| set by environment to )socket

- clue: gpudirect-enabled
  signs:
    - GPU Direct RDMA (?:\S+ )?Enabled|NCCL_NET_GDR_LEVEL(?:=| set by environment to )(?:0|LOC)

- clue: nvlink
  signs:
    - NVLS multicast support is available|type NVL|\b[1-9]\d* nvls channels

- clue: cuda-library
  signs:
    - lib(?:cudart|cublas|cublasLt)\.so\.(\d+)

- clue: open-mpi
  signs:
    - Primary job +terminated|mpirun (?:detected|noticed)|\borte|prterun|openmpi|Open MPI

- clue: defaults-to-pmi2
  signs:
    - NVSHMEM_DEFAULT_PMI2=ON

- clue: nvshmem-output
  signs:
    - nvshmem|mype

- clue: osu-accelerator-and-managed
  signs:
    - 'osu_(?:bi)?bw\b.*\s(?:-d|--accelerator)[ =]\w+.*\s(?-i:M[HD]?)(?:\s|$)'

- clue: host-allocation
  signs:
    - transport/shm\.cc:\d+ (?:\(\w+\) )?-> 1|cuMemHostAlloc

- clue: nvls-trace
  signs:
    - transport/nvls\.cc:\d+ (?:\(\w+\) )?-> [12]

- clue: internal-error
  signs:
    - internal error - please report|ncclInternalError

- clue: traceback
  signs:
    - match: 'Traceback \(most recent call|File "[^"]*", line \d+'
      unless: (?-i:\bWARN(?:ING)?\b|\bINFO\b)

# The job is doing its work.
- clue: progress
  signs:
    - \bloss\W{1,3}\d|\b(?:iteration|iter|step|epoch)\W{1,12}\d+.*\d\.\d|\d(?:it/s|s/it)\b|tokens/s|\d [GM]B/s|Hello,? world|samples/s|startup complete|ready to roll|(?:training|test) (?:is )?(?:done|completed?|finished|passed)|exits successfully

- clue: multi-node-nvlink
  signs:
    - MNNVL 1\b|cliqueSize [2-9]|via P2P/MNNVL

# What follows on the line, and a list below it, is what might be so.
- clue: guesses
  signs:
    - (?:some )?(?:potential|possible|common|likely) (?:root )?(?:causes|reasons)|(?:is|are) (?:usually|most likely|typically|often) (?:caused|due)|usually is caused by|(?:could|may|might|can) be (?:caused|due to)|If you believe

# A traceback that Python prints and goes on from.
- clue: ignored-exception
  signs:
    - 'Exception ignored (?:in|on)|--- Logging error ---'

# NCCL's message is on the next line.
- clue: last-error
  signs:
    - 'Last error:\s*$'

- clue: lost-daemon
  signs:
    - (?:ORTE|PRTE|PRRTE) has lost communication

- clue: mpi-connection
  signs:
    - unable to complete a TCP connection

- clue: nccl-failed
  signs:
    - nccl\w+Error|NCCL (?:error|WARN)

# A traceback leads through the code that finds the other ranks.
- clue: in-rendezvous
  signs:
    - File ".*rendezvous\w*\.py", line|^\W*(?:store = |return )TCPStore\(
