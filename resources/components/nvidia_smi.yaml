# The values of `nvidia-smi -q`, each given with the headings above it: "GPU 00000000:19:00.0 / ECC Errors / ...".

causes:
  - cause: gpu-hardware-error
    match: 'Volatile.*(?:Uncorrectable|Double Bit)[^:]*: [1-9]|(?:Remapping Failure Occurred|Threshold Exceeded|Reset Required|Remapped Rows / Pending|Pending Page Blacklist|Drain and Reset Recommended) : Yes|Recovery Action : (?:Reset|Reboot|Drain|GPU Reset|Node Reboot)|GPU is lost|GPU requires reset'
    says: 'A GPU%1 reports a hardware error: %2.'
  - cause: fabric-manager-down
    match: 'Fabric / State : (?:In Progress|Not Started)'
    confidence: medium
  - cause: gpu-throttled
    match: '(?:HW|Thermal)[\w ]* Slowdown : Active'
    says: 'A GPU%1 is being slowed: %2.'
  - cause: pcie-link-degraded
    match: 'Link Width / Current : [1248]x of 16x'
    says: 'A GPU%1 has a narrow PCIe link: %2.'
