# Results that are right but slow. docs/extending.md explains the keys.

- id: below-expected
  title: Bandwidth is below what the hardware should give
  severity: warning
  confirm: Run `ringside ladder` on the same hosts to see which layer loses it, and `ringside isolate` to see whether one host does.
  fix: If one host is slow, repair it or leave it out. If all are, look at ACS, GPUDirect, the choice of adapters and oversubscription.

- id: curve-anomaly
  title: The bandwidth falls at some sizes
  severity: warning
  weight: 30
  confirm: Run those sizes again with NCCL_DEBUG_SUBSYS=TUNING, to see whether the algorithm changes there, and watch the ports' pause and discard counters.
  fix: If the algorithm changes, try NCCL_ALGO and NCCL_PROTO with `ringside tune`. If it does not, look for congestion, lost packets or other traffic.

- id: threshold-missed
  title: A result misses the profile's threshold
  weight: 20
  confirm: Run `ringside isolate` on the same hosts.
  fix: Find the slow part, or correct min_busbw or max_latency in the profile.

- id: regression
  title: Slower than the baseline
  weight: 20
  confirm: Run the test again, then `ringside isolate`.
  fix: Undo any change, one at a time, or find the slow part with `ringside isolate`. If the new figure is right, pin this run as the baseline.

- id: slow-host
  title: A host is slower than the others
  confirm: Run `ringside check` on it beside a good host, and compare link rates, PCIe widths and error counters.
  fix: Leave it out with the list of good hosts. Then check its cables, its switch ports, its slots and what else runs on it.

- id: unsteady-host
  title: A host's rate comes and goes
  confirm: Watch its link state and error counters during `ringside run -N 0` with one good host.
  fix: Leave it out with the list of good hosts. Look for a flapping cable or transceiver, heat, or another job on it.

- id: rate-fell
  title: The rate fell during the run
  severity: warning
  confirm: Compare that moment with the telemetry, and run `ringside isolate`.
  fix: Look for heat, a link that retrained, or other traffic at that time.

- id: failing-host
  title: A host fails with every partner
  confirm: Run `ringside run` on it and one good host, which names the cause.
  fix: Leave it out with the list of good hosts until it is repaired.

- id: slow-gpu
  title: One GPU is slow or failing
  confirm: Run `nvidia-smi nvlink --status` and `nvidia-smi -q` for that GPU, and read dmesg for Xid errors.
  fix: Reset or replace the GPU, or leave it out with the host's `gpus` setting.

- id: slow-rail
  title: One rail of a host is slow or failing
  confirm: Find the adapter beside that GPU with `nvidia-smi topo -m`, and read its rate and counters with `ibstat` and `perfquery`.
  fix: Reseat or replace its cable or transceiver, and check its switch port and PCIe link.
  signs:
    - match: 'NCCL DIAG .*net bw: .*?rank (?P<ranks>\d+) \((?P<host>[^)]+)\): (.*off median [\d.]+ \S+)'
      says: "NCCL's diagnostics measured rank %2%1 at %4."
      severity: warning
      confidence: medium

- id: slow-path
  title: The path between two hosts is slow or cut
  confirm: Both hosts are good with others. Trace the route between them with `ibtracert` or `traceroute`.
  fix: Check the switch links on that route for errors, congestion and filters.

- id: isolation-undecided
  title: Too few hosts work to tell which is at fault
  confirm: Run `ringside check` on the same hosts.
  fix: Add two hosts that are known to be good, or repair what all of them share.

- id: keep-defaults
  title: Keep the defaults
  severity: info
  fix: Set none of these variables. NCCL's own choices follow new versions and hardware, and fixed ones do not.

- id: better-settings
  title: Other settings are faster
  severity: info
  fix: Keep them as a preset or an nccl.conf for jobs of this size, and tune again after an upgrade.
