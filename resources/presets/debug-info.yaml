format: 1
kind: variables
description: Log the set-up, network and topology, as Ringside does by default
env:
  NCCL_DEBUG: INFO
  NCCL_DEBUG_SUBSYS: INIT,BOOTSTRAP,ENV,NET,GRAPH
