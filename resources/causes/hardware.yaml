# What the preflight, the meters and the autopsy see. docs/extending.md explains the keys.

- id: nvlink-down
  title: NVLinks are down
  weight: 70
  confirm: Run `nvidia-smi nvlink --status` on the host, and read dmesg for Xid 74.
  fix: Reset the GPUs or reboot. If links stay down, reseat or replace the board or bridge.
  signs:
    - match: 'NCCL DIAG .*NVLink: (?:inactive|inconsistent|link-count mismatch).*?rank\(s\) \{(?P<ranks>[\d, .-]*)'
      says: "NCCL's diagnostics found NVLinks that are down or slow%1, on rank %2."
      confidence: medium

- id: pcie-link-degraded
  title: A PCIe link runs below its best
  severity: warning
  confirm: Compare LnkCap with LnkSta in `sudo lspci -vv` for the device and the bridge above it.
  fix: If the slot is as fast as the card, reseat the card or its riser. If it is not, the slot sets the limit.

- id: link-down
  title: A network link is down
  network: true
  weight: 78
  confirm: Run `ip -br link` or `ibstat` on the host, and read dmesg and the switch's log.
  fix: Reseat or replace the cable or transceiver, or enable the port.
  try: interface

- id: link-rate-differs
  title: RDMA ports run at different rates
  severity: warning
  confirm: Compare the rates in `ibstat`.
  fix: Repair the slow link, or leave ports that are meant for storage out of NCCL_IB_HCA.

- id: part-missing
  title: A host has a different number of GPUs or ports
  severity: warning
  confirm: Compare `nvidia-smi -L` and `ibstat` with those of the other hosts, and read dmesg.
  fix: Bring the missing GPU or port back, or leave the host out.
  signs:
    - match: 'NCCL DIAG .*GPU inventory: count mismatch.*?rank\(s\) \{(?P<ranks>[\d, .-]*)'
      says: "NCCL's diagnostics found another number of GPUs%1, for rank %2."

- id: settings-differ
  title: A setting differs between hosts
  severity: warning
  confirm: Run `ringside env` to see where each host's value comes from.
  fix: Give the variable one value on all hosts. A value in the profile overrides logins and nccl.conf.

- id: gpu-throttled
  title: A GPU was throttled
  severity: warning
  confirm: Run `nvidia-smi -q -d PERFORMANCE,TEMPERATURE,POWER` on the host under load.
  fix: Check the cooling, the power supply and the power limit. The slowest GPU sets the pace of every collective.

- id: error-counter-rising
  title: An error counter rose during the run
  severity: warning
  confirm: Read the counter again under load, with `perfquery`, `ethtool -S` or `nvidia-smi -q`.
  fix: Symbol, receive and link errors point at a cable, a transceiver or a slot. Discards, timeouts and sequence errors point at congestion or at the other end.

- id: rank-stuck
  title: One rank holds up the others
  weight: 63
  confirm: Read dmesg on the host for Xid errors and hung tasks, and check whether `nvidia-smi` answers.
  fix: Reset the GPU or reboot the host, or run without it.

- id: workaround-found
  title: A change of settings makes the test pass
  severity: warning
  fix: Keep the settings as a preset to get working now. They avoid the fault and do not repair it, and they may cost bandwidth.

- id: not-reproduced
  title: The failure did not come back
  severity: info
  fix: It may be rare, or need the full test. Run that again with several cycles (`-N`).

- id: duplicate-address
  title: Two hosts have the same address
  network: true
  weight: 79
  confirm: Run `ip -br addr` on %1, and compare.
  fix: Give one of them its own address, then flush the neighbours' ARP caches.

- id: outside-nvlink-domain
  title: A host is outside its NVLink domain
  confirm: Compare ClusterUUID and CliqueId in `nvidia-smi -q` with those of the other hosts.
  fix: Restart the host's GPUs and nvidia-imex, or put it back into the rack's partition. Until then it uses its NICs.

- id: persistence-off
  title: Persistence mode is off
  severity: warning
  confirm: Run `nvidia-smi --query-gpu=persistence_mode --format=csv`.
  fix: Start nvidia-persistenced. Without it, each job waits 1 to 3 s for every GPU.

- id: too-few-cpus
  title: The ranks have too few CPUs
  severity: warning
  confirm: Run `taskset -cp $$` where the job runs.
  fix: Give each rank at least two, under Slurm with --cpus-per-task. With fewer, the network reads slow.

- id: gpu-falls-short
  title: A GPU is slower than its model or its fleet
  weight: 64
  confirm: Run `ringside run --backend gpu` on %1 beside a good host, and read `nvidia-smi -q -d CLOCK,POWER,PERFORMANCE` while it runs.
  fix: Check its power limit, cooling and seating. Return it if they are as on the others.

- id: gpu-test-failed
  title: A GPU did not finish its test
  weight: 70
  confirm: Look for an Xid in dmesg on %1.
  fix: Reset the GPU or reboot the host, and test it again. Return it if the fault comes back.
