format: 1
kind: variables
description: Log everything. The times then mean little
env:
  NCCL_DEBUG: TRACE
  NCCL_DEBUG_SUBSYS: ALL
