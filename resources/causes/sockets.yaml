# Finding each other and talking over TCP. docs/extending.md explains the keys.

- id: socket-interface-not-found
  title: No usable network interface
  weight: 85
  summary: NCCL found no network interface to use%1.
  variables: NCCL_SOCKET_IFNAME
  confirm: Run `ip -br addr` on %1, inside the container if there is one. The interface must be up and have an address.
  fix: Correct or unset %3 (--interface). If the name differs between hosts, list all names or set it for each host.
  try: interface
  signs:
    - 'no socket interface found|NET/Socket ?: no interface found|no usable listening interface|no device found (?:matching|after excluding).*OOB_NET_IFNAME'
    - match: 'Unable to find address for: (\S+)'
      says: There is no interface %2 with an address%1.
      fix: Set GLOO_SOCKET_IFNAME to an interface that %1 has, in place of %4.
      weight: 70
    - match: neither AF_INET.{0,8} nor AF_INET6|Address family not supported by protocol
      unless: c10d|socket\.cpp|errno. 97|gloo
      says: NCCL tried to use an empty address%1, which is what is left when no interface matches.
      when: '!versions-differ'
      confidence: medium
      weight: 63

- id: socket-interface-unroutable
  title: NCCL chose an interface that other hosts cannot reach
  network: true
  weight: 68
  summary: The address that NCCL must use is not on any of its interfaces%1.
  confirm: Run `ip -br addr` on two hosts, and from one of them `nc -vz %2 22`.
  fix: Name the cluster's interface with --interface or NCCL_SOCKET_IFNAME. In containers, use host networking.
  try: interface
  signs:
    - match: No interface found in the same subnet as remote address (\S+?)(?:<|$)
      says: No interface%1 is on the network of %2, where the ranks are meant to meet.
      when: '!initialised'
      weight: 66
    - match: received unexpected process identifier|inbound connection has been dropped|cannot find a corresponding process entry|connect\(\) to (?:172\.17\.|192\.168\.122\.)
      says: Open MPI's own connections went astray, as they do over a container bridge. It chooses interfaces by itself, so set btl_tcp_if_include too.
      confidence: medium
      weight: 61
    - match: (?:bind|socket).*Cannot assign requested address
      unless: RAS|c10d|ibv_
      confidence: medium
      weight: 52

- id: peer-unreachable
  title: A host cannot be reached
  network: true
  weight: 60
  blames: peer
  summary: A TCP connection to the ranks%1 could not be made.
  confirm: Run `nc -l 45000` on %1 and `nc -vz %2 45000` on another, then the other way round. Ping says nothing about TCP.
  fix: Open the firewall between the hosts for the whole ephemeral port range, or repair the route. If the address is on the wrong network, set NCCL_SOCKET_IFNAME.
  try: interface, tcp-control
  signs:
    - match: connect.*(No route to host|Connection timed out|Network is unreachable|Software caused connection abort|Host is (?:down|unreachable))
      unless: retrying|(?-i:RAS)|ibv_|ssh:|c10d|port 22|client socket|http|urllib|UCX
      soft: true
      says: 'A TCP connection to the ranks%1 could not be made: %2.'
    - match: connect.*exceeded (?:error )?retry count|exceeded (?:timeouts|retries) \(
      unless: RAS
    - match: '(?:WARN .*|socket\w+ ?: *|Net ?: *|Call to )connect.*Connection refused'
      unless: retrying|(?-i:RAS)|c10d|client socket|http|urllib|gloo
      says: A TCP connection to the ranks%1 was refused, by a firewall or because that rank had already ended.
      confidence: medium
      weight: 48
    - match: connect.*(?:returned|failed).*(?:timed out|no route to host|refused|unreachable).*retrying
      unless: RAS|c10d
      says: A TCP connection to the ranks%1 keeps failing, and NCCL is still retrying where the log ends.
      when: '!initialised !measured !finished'
      confidence: medium
      weight: 46

- id: peer-exited
  title: A rank ended, and its peers lost it
  weight: 30
  blames: peer
  summary: A rank%1 closed its connections in mid-job. The ranks that report this are only victims.
  confirm: Read that rank's own output and exit status, and `dmesg` on %1 for an out-of-memory kill.
  fix: Repair whatever ended that rank; collect the logs of all ranks if this one does not show it.
  signs:
    - match: process rank (\d+) with PID \d+ on node (?P<host>[\w.-]+) exited on signal (?:9|15)
      says: Rank %2%1 was killed by a signal, and its peers lost their connections to it.
      when: '!given-up'
      weight: 43
    - match: 'srun: error: (?P<host>[\w.-]+): tasks? [\d,-]+: Killed|exitcode ?: -9|Signal 9 \(SIGKILL\)'
      says: A rank%1 was killed, most often for using too much host memory.
      when: '!given-up peer-closed'
      confidence: medium
      weight: 42
    - match: on node (?P<host>[\w.-]+) exited on signal (?:6|11)
      says: A rank%1 crashed, and its peers lost their connections to it.
      when: peer-closed
      weight: 43
    - match: '(?:^|\s)(?:hostname: +|Remote daemon.* on node )(?P<host>[\w.-]*\w)'
      says: The launcher lost its helper%1, because that host or its network failed.
      when: lost-daemon
      confidence: medium
      weight: 44
    - match: (?:ORTE|PRTE|PRRTE) has lost communication
      says: The launcher lost its helper on a host, because that host or its network failed.
      confidence: medium
      weight: 43
    - match: Connection closed by (?:remote )?peer|Connection reset by peer|(?:recv|send|socket|write).*Broken pipe
      unless: INFO|NCCL ATTN|(?-i:RAS)|ssh|kex_exchange|http|urllib
      soft: true
      confidence: medium
    - match: remote process exited or there was a network error|ncclRemoteError
      says: A rank lost a peer, but this log does not say which or why.
      confidence: low
      weight: 22

- id: network-transport-mismatch
  title: The hosts use different network transports
  weight: 82
  summary: A rank%1 was connected to by a peer that speaks another transport, such as sockets against InfiniBand.
  confirm: Compare the "Using network" line and `ibv_devinfo` of each host. If NCCL_NET=Socket on all hosts works, this is it.
  fix: Give every host the same RDMA devices, libraries and network plugin, or set NCCL_NET to the same value everywhere.
  try: ib-off
  signs:
    - match: wrong type [34] != [34]
      weight: 78
    - match: mixed local Net device counts
      says: The ranks do not all see the same number of network devices.
      unless: INFO|NCCL ATTN
      weight: 64

- id: net-backend-unavailable
  title: The network transport that was asked for is not there
  weight: 74
  summary: NCCL was told to use a network transport that it could not start%1.
  confirm: Look at NCCL_NET and NCCL_NET_PLUGIN, and run `ibv_devinfo` (or `fi_info` for EFA) where the job runs.
  variables: NCCL_NET
  fix: Make the devices and plugin available on %1, or unset %3 so that NCCL may fall back to sockets.
  try: ib-off
  signs:
    - 'Failed to initialize any NET plugin|Error ?: network \S+.* not found'

- id: stalled-init
  title: The ranks never finished finding each other
  network: true
  weight: 34
  confirm: Check that every rank started, and that each host can open TCP connections to the others' "Bootstrap" addresses.
  fix: Start the missing rank, open the firewall, or choose another interface with NCCL_SOCKET_IFNAME.
  try: interface, ib-off, nvls-off, p2p-off, tcp-control

- id: stalled-transfer
  title: A transfer never finished
  network: true
  weight: 35
  confirm: Send large packets both ways between the addresses in use, with `ping -M do -s 8972 %2` (1472 for MTU 1500) and `ringside run --backend tcp --collective sendrecv`.
  fix: Repair the route, firewall or MTU between the hosts, or choose another interface.
  try: interface, p2p-off, gdr-off, ib-off, nvls-off, shm-off, simple-protocol, tcp-control

- id: sockets-forced
  title: Sockets are forced although there is RDMA
  severity: info
  fix: Unset NCCL_NET to use the RDMA ports.

- id: net-plugin-broken
  title: A network plugin is there but does not load
  severity: warning
  summary: The network plugin is present%1, but cannot load because %2 is missing. Hosts without this line are not affected.
  confirm: Run `ldd` on libnccl-net.so there.
  fix: Install the missing library or remove the plugin, so that all hosts are alike.
  signs:
    - match: 'NET/Plugin.*[ =:](lib[\w.+-]+): cannot open shared object'
      unless: '[ =:]lib[nr]ccl[\w.+-]*: cannot open'
