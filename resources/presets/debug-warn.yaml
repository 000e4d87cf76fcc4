format: 1
kind: variables
description: Log warnings only
env:
  NCCL_DEBUG: WARN
