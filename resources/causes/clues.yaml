# Lines that are no finding by themselves. Other signs and the rules use them as conditions.

- clue: relevant
  signs:
    - nccl|cuda|nvidia|nvshmem|\bgpu|\bo?mpi|infiniband|openfabrics|libibverbs|\bucx\b|\bosu_

- clue: failure
  signs:
    - Test (?:NCCL |CUDA )?failure|Test timeout|nccl\w+Error|unhandled (?:cuda|system) error|NCCL (?:error|failure)|Failed, NCCL
    - non-zero (?:exit|status)|exited (?:on|with) (?:signal|exit code)|Traceback \(most recent|RuntimeError|Segmentation fault|core dumped|RINGSIDE ERROR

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
