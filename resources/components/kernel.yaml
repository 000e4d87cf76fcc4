# The kernel's log. The Xids that mean a hardware fault are signs of gpu-hardware-error.

harmless:
  - 'NVRM: loading|Persistence mode is deprecated|AER: enabled|Link up|Module plugged|Cable plugged|Xid \(PCI:[^)]*\): (?:43|45)\b|Non-fatal'

causes:
  - cause: host-out-of-memory
    match: 'Out of memory: Kill|invoked oom-killer|oom-kill:'
  - cause: cuda-error
    match: 'Xid \(PCI:[^)]*\): (13|31|69)\b'
    confidence: medium
    weight: 46
    says: The driver%1 logged Xid %4, which a fault in the program usually causes.
  - cause: driver-mismatch
    match: API mismatch
  - cause: gpu-hardware-error
    match: 'RmInitAdapter failed|SXid.*Fatal|Xid \(PCI:[^)]*\): (?:109|110|12[1-3]|13[67]|14[3-8]|15[0-8])\b|amdgpu.*(?:GPU reset|ring \S+ timeout|uncorrectable)'
    confidence: medium
    weight: 70
    says: 'A GPU%1 reports a hardware error: %2.'
  - cause: pcie-link-degraded
    match: Uncorrect(?:ed|able) \(
    severity: error
    weight: 64
    says: 'A PCIe link%1 had an error that could not be corrected: %2'
  - cause: error-counter-rising
    match: Correct(?:ed|able)|EDAC|Machine check|SXid|Xid
    says: 'The kernel%1 logged hardware errors: %2'
  - cause: pcie-link-degraded
    match: available PCIe bandwidth, limited by
    says: 'An adapter%1 has less PCIe bandwidth than it can use: %2'
  - cause: link-down
    match: mlx5_core.*(?:Link down|Cable error|High Temperature|health compromised|Fatal error)
    severity: warning
    confidence: medium
    says: 'The kernel%1 logged trouble with a network port: %2'
  - cause: gdr-unavailable
    match: peer_?mem.*(?:Unknown symbol|disagrees)
  - cause: rank-stuck
    match: blocked for more|soft lockup
    severity: warning
    says: 'A process%1 was stuck in the kernel: %2'

failures:
  - match: Kernel panic|probe routine failed
