format: 1
kind: variables
description: Also log the algorithm and protocol of every operation, which slows small messages
env:
  NCCL_DEBUG: INFO
  NCCL_DEBUG_SUBSYS: INIT,BOOTSTRAP,ENV,NET,GRAPH,TUNING
