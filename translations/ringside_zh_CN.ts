<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Window</name>
    <comment>Model-translated. Made by update.py; edit it with Qt Linguist.</comment>
    <message><source>Replace host names and addresses, for posting in public</source><translation>替换主机名和地址，以便公开发布</translation></message>
    <message><source>Export a report</source><translation>导出报告</translation></message>
    <message><source>HTML page</source><translation>HTML 页面</translation></message>
    <message><source>CSV table</source><translation>CSV 表格</translation></message>
    <message><source>JSON</source><translation>JSON</translation></message>
    <message><source>CSV of the hosts, GPUs and ports</source><translation>主机、GPU 和端口的 CSV</translation></message>
    <message><source>JUnit XML</source><translation>JUnit XML</translation></message>
    <message><source>Prometheus text file</source><translation>Prometheus 文本文件</translation></message>
    <message><source>nccl.conf with the best settings</source><translation>含最佳设置的 nccl.conf</translation></message>
    <message><source>The best by size, for NCCL's example tuner</source><translation>各大小的最佳设置，供 NCCL 示例调优插件使用</translation></message>
    <message><source>Export…</source><translation>导出…</translation></message>
    <message><source>Runs</source><translation>运行</translation></message>
    <message><source>Format</source><translation>格式</translation></message>
    <message><source>Values that look like secrets are always left out.</source><translation>疑似机密的值一律不导出。</translation></message>
    <message><source>Run</source><translation>运行</translation></message>
    <message><source>When</source><translation>时间</translation></message>
    <message><source>Result</source><translation>结果</translation></message>
    <message><source>%1 GB/s</source><translation>%1 GB/s</translation></message>
    <message><source> TCP</source><translation> TCP</translation></message>
    <message><source>Baseline: %1</source><translation>基线：%1</translation></message>
    <message><source>in doubt</source><translation>存疑</translation></message>
    <message><source>Search the history</source><translation>搜索历史</translation></message>
    <message><source>Search name, host, date, status or cause</source><translation>搜索名称、主机、日期、状态或原因</translation></message>
    <message><source>History</source><translation>历史</translation></message>
    <message><source>Open</source><translation>打开</translation></message>
    <message><source>Overlay</source><translation>叠加</translation></message>
    <message><source>Run again</source><translation>再次运行</translation></message>
    <message><source>Compare</source><translation>比较</translation></message>
    <message><source>Pin as the baseline</source><translation>设为基线</translation></message>
    <message><source>Rename…</source><translation>重命名…</translation></message>
    <message><source>Delete…</source><translation>删除…</translation></message>
    <message><source>More</source><translation>更多</translation></message>
    <message><source>Rename</source><translation>重命名</translation></message>
    <message><source>Name of the run:</source><translation>运行名称：</translation></message>
    <message><source>Delete this run with its logs?</source><translation>删除此运行及其日志？</translation></message>
    <message><source>Delete %1 runs with their logs?</source><translation>删除 %1 次运行及其日志？</translation></message>
    <message><source>A run saved with --out only leaves the history; its folder stays.</source><translation>用 --out 保存的运行只会从历史中移除，其文件夹保留。</translation></message>
    <message><source>Delete</source><translation>删除</translation></message>
    <message><source>Host</source><translation>主机</translation></message>
    <message><source>State</source><translation>状态</translation></message>
    <message><source>Problem</source><translation>问题</translation></message>
    <message><source>GPUs</source><translation>GPU</translation></message>
    <message><source>Driver</source><translation>驱动</translation></message>
    <message><source>NCCL</source><translation>NCCL</translation></message>
    <message><source>NCCL picks</source><translation>NCCL 的选择</translation></message>
    <message><source>RDMA</source><translation>RDMA</translation></message>
    <message><source>NICs</source><translation>网卡</translation></message>
    <message><source>Addresses</source><translation>地址</translation></message>
    <message><source>none</source><translation>无</translation></message>
    <message><source>%1
This differs from most hosts.</source><translation>%1
与多数主机不同。</translation></message>
    <message><source>Hosts</source><translation>主机</translation></message>
    <message><source>Filter by name, state or any fact</source><translation>按名称、状态或任一属性筛选</translation></message>
    <message><source>Log</source><translation>日志</translation></message>
    <message><source>Rank</source><translation>Rank</translation></message>
    <message><source>Level</source><translation>级别</translation></message>
    <message><source>Subsystem</source><translation>子系统</translation></message>
    <message><source>Message</source><translation>消息</translation></message>
    <message><source>Time, s</source><translation>时间，s</translation></message>
    <message><source>Line</source><translation>行号</translation></message>
    <message><source>Show in context</source><translation>查看上下文</translation></message>
    <message><source>The whole line</source><translation>整行内容</translation></message>
    <message><source>Clears the filters, and stays at this line</source><translation>清除筛选条件，并停留在此行</translation></message>
    <message><source>No warning among these lines</source><translation>这些行中没有警告</translation></message>
    <message><source>All levels</source><translation>所有级别</translation></message>
    <message><source>INFO and up</source><translation>INFO 及以上</translation></message>
    <message><source>WARN and up</source><translation>WARN 及以上</translation></message>
    <message><source>All subsystems</source><translation>所有子系统</translation></message>
    <message><source>Ranks</source><translation>Rank</translation></message>
    <message><source>Such as 3, or 0-7,12</source><translation>例如 3 或 0-7,12</translation></message>
    <message><source>Filter text</source><translation>筛选文本</translation></message>
    <message><source>All hosts</source><translation>所有主机</translation></message>
    <message><source>first %1 of %2 lines; filter to see the rest</source><translation>共 %2 行，显示前 %1 行；筛选可查看其余</translation></message>
    <message><source>%1 lines</source><translation>%1 行</translation></message>
    <message><source>%1 of %2 lines</source><translation>%1 / %2 行</translation></message>
    <message><source>%1 new ↓</source><translation>%1 条新内容 ↓</translation></message>
    <message><source>Select two runs in the history, or pin a baseline for this test first.</source><translation>请在历史中选择两次运行，或先为此测试设定基线。</translation></message>
    <message><source>Details</source><translation>详情</translation></message>
    <message><source>Checks, the state at a stall and other tables appear here.</source><translation>检查结果、停滞时的状态和其他表格显示在这里。</translation></message>
    <message><source>Findings</source><translation>诊断</translation></message>
    <message><source>Evidence</source><translation>证据</translation></message>
    <message><source>copy</source><translation>复制</translation></message>
    <message><source>Run with %1</source><translation>使用 %1 运行</translation></message>
    <message><source>Save as a preset…</source><translation>保存为预设…</translation></message>
    <message><source>Run the ladder on these hosts</source><translation>在这些主机上运行分层测试</translation></message>
    <message><source>Each in turn</source><translation>逐个尝试</translation></message>
    <message><source>Rerun small with</source><translation>小规模重跑，改用</translation></message>
    <message><source>Confirm</source><translation>确认</translation></message>
    <message><source>Then: %1</source><translation>随后：%1</translation></message>
    <message><source>Less</source><translation>收起</translation></message>
    <message><source>Evidence, and how to confirm it</source><translation>证据及确认方法</translation></message>
    <message><source>Evidence, victims, and how to confirm it</source><translation>证据、受影响方及确认方法</translation></message>
    <message><source>Fix</source><translation>修复</translation></message>
    <message><source>Findings about the rest: %1</source><translation>其余部分的诊断：%1</translation></message>
    <message><source>Heat map</source><translation>热力图</translation></message>
    <message><source>The map fills in as each round ends.</source><translation>每轮结束后热力图会随之更新。</translation></message>
    <message><source>Good hosts</source><translation>正常主机</translation></message>
    <message><source>Copy</source><translation>复制</translation></message>
    <message><source>Use in the form</source><translation>填入表单</translation></message>
    <message><source>Hosts by GPUs and ports</source><translation>各主机的 GPU 与端口</translation></message>
    <message><source>Colour the map by</source><translation>着色依据</translation></message>
    <message><source>Ranks by collectives</source><translation>各 rank 的集合通信</translation></message>
    <message><source>Ladder</source><translation>分层测试</translation></message>
    <message><source>Hosts by rails</source><translation>主机与 rail</translation></message>
    <message><source>Colour by: %1</source><translation>着色依据：%1</translation></message>
    <message><source> (TCP)</source><translation>（TCP）</translation></message>
    <message><source>Baseline</source><translation>基线</translation></message>
    <message><source>%1, in place</source><translation>%1，原地</translation></message>
    <message><source>
ranks: %1 to %2
slowest: rank %3 on %4</source><translation>
各 rank：%1 至 %2
最慢：%4 上的 rank %3</translation></message>
    <message><source>, rank %1</source><translation>，rank %1</translation></message>
    <message><source> on %1</source><translation>（%1）</translation></message>
    <message><source> at %1</source><translation>，%1</translation></message>
    <message><source>rank %1 on %2: %3</source><translation>%2 上的 rank %1：%3</translation></message>
    <message><source>cycle %1: %2</source><translation>第 %1 轮：%2</translation></message>
    <message><source>With one rank nothing crosses a link, so there is no bus bandwidth. This is algorithm bandwidth: a copy inside the GPU or host.</source><translation>只有一个 rank 时数据不经过任何链路，因此没有总线带宽。此处为算法带宽，即 GPU 或主机内部的复制。</translation></message>
    <message><source>These results have no bus bandwidth.</source><translation>这些结果没有总线带宽。</translation></message>
    <message><source>This shows the slowest of each stretch of cycles. Exports have all %1 results.</source><translation>此处显示每段循环中最慢的一次。导出包含全部 %1 条结果。</translation></message>
    <message><source>An imported log does not have each rank's time.</source><translation>导入的日志不含各 rank 的耗时。</translation></message>
    <message><source>The band spans the slowest and the fastest rank.</source><translation>色带覆盖最慢到最快的 rank。</translation></message>
    <message><source>Set Cycles above 1 to repeat the sweep and watch it over time.</source><translation>将“循环”设为大于 1，即可重复扫描并观察其随时间的变化。</translation></message>
    <message><source>Select a row of the table to see another size.</source><translation>选择表格中的一行可查看其他大小。</translation></message>
    <message><source>Message size</source><translation>消息大小</translation></message>
    <message><source>Cycle</source><translation>循环</translation></message>
    <message><source>Bus bandwidth, GB/s</source><translation>总线带宽，GB/s</translation></message>
    <message><source>Algorithm bandwidth, GB/s</source><translation>算法带宽，GB/s</translation></message>
    <message><source>Latency, µs</source><translation>延迟，µs</translation></message>
    <message><source>Size</source><translation>大小</translation></message>
    <message><source>Bus GB/s</source><translation>总线 GB/s</translation></message>
    <message><source>Alg GB/s</source><translation>算法 GB/s</translation></message>
    <message><source>Time µs</source><translation>耗时 µs</translation></message>
    <message><source>Test</source><translation>测试</translation></message>
    <message><source>Place</source><translation>位置</translation></message>
    <message><source>Wrong</source><translation>错误数</translation></message>
    <message><source>Algorithm</source><translation>算法</translation></message>
    <message><source>That run's value, and in brackets how far it is from this run's</source><translation>该次运行的数值，括号内是它与本次运行的差距</translation></message>
    <message><source>%1, %2 bytes, %3 elements, cycle %4</source><translation>%1，%2 字节，%3 个元素，第 %4 轮</translation></message>
    <message><source>in</source><translation>原地</translation></message>
    <message><source>out</source><translation>非原地</translation></message>
    <message><source>Clear overlays</source><translation>清除叠加</translation></message>
    <message><source>Results</source><translation>结果</translation></message>
    <message><source>Bus bandwidth</source><translation>总线带宽</translation></message>
    <message><source>Algorithm bandwidth</source><translation>算法带宽</translation></message>
    <message><source>Latency</source><translation>延迟</translation></message>
    <message><source>By size</source><translation>按大小</translation></message>
    <message><source>Spread across ranks</source><translation>各 rank 的分布</translation></message>
    <message><source>By rank</source><translation>按 rank</translation></message>
    <message><source>Over time</source><translation>随时间</translation></message>
    <message><source>Out of place</source><translation>非原地</translation></message>
    <message><source>In place</source><translation>原地</translation></message>
    <message><source>Both placements</source><translation>两者都显示</translation></message>
    <message><source>Metric</source><translation>指标</translation></message>
    <message><source>View</source><translation>视图</translation></message>
    <message><source>Placement</source><translation>缓冲区位置</translation></message>
    <message><source>Fit</source><translation>适应</translation></message>
    <message><source>Show all of the plot again. Scroll to zoom, drag to move.</source><translation>重新显示整个图表。滚动缩放，拖动平移。</translation></message>
    <message><source>Overlay a run…</source><translation>叠加运行…</translation></message>
    <message><source>Start</source><translation>开始</translation></message>
    <message><source>Overview</source><translation>总览</translation></message>
    <message><source>Curves</source><translation>曲线</translation></message>
    <message><source>Rails</source><translation>Rail</translation></message>
    <message><source>Pairs</source><translation>主机对</translation></message>
    <message><source>Node</source><translation>节点</translation></message>
    <message><source>The host's devices and links</source><translation>主机的设备与链路</translation></message>
    <message><source>This host was not reached, so its devices are unknown.</source><translation>未能连接此主机，因此其设备未知。</translation></message>
    <message><source>Timeline</source><translation>时间线</translation></message>
    <message><source>Nothing was read on this host.</source><translation>未在此主机上读到数据。</translation></message>
    <message><source>Rings</source><translation>环</translation></message>
    <message><source>Start-up</source><translation>启动过程</translation></message>
    <message><source>Progress</source><translation>进度</translation></message>
    <message><source>Every view is narrowed to this. Click, or press Esc, to see everything again.</source><translation>所有视图都只显示此项。点击或按 Esc 可恢复显示全部。</translation></message>
    <message><source>Measuring %1 at %2</source><translation>正在测量 %1，%2</translation></message>
    <message><source>Running: %1</source><translation>运行中：%1</translation></message>
    <message><source>Opening</source><translation>正在打开</translation></message>
    <message><source>Reaching the hosts: %1 of %2 ready</source><translation>正在连接主机：%1 / %2 就绪</translation></message>
    <message><source>about %1 left</source><translation>约剩 %1</translation></message>
    <message><source>Test without %1</source><translation>排除 %1 后测试</translation></message>
    <message><source>Test without these %1 hosts</source><translation>排除这 %1 台主机后测试</translation></message>
    <message><source>Resume</source><translation>继续</translation></message>
    <message><source>Find the slow part</source><translation>查找慢的部件</translation></message>
    <message><source>%1 to %2 s</source><translation>%1 至 %2 秒</translation></message>
    <message><source>Clear the selection: %1</source><translation>清除选择：%1</translation></message>
    <message><source>Test a cluster, or explain a job</source><translation>测试集群，或分析作业</translation></message>
    <message><source>Run the test</source><translation>运行测试</translation></message>
    <message><source>Type hosts on the left, or leave the box empty to test this machine. SSH access is all it needs. Without a GPU it measures TCP.</source><translation>在左侧输入主机，留空则测试本机。只需 SSH 访问。没有 GPU 时测量 TCP。</translation></message>
    <message><source>Tests the hosts in pairs, and names those that hold the others back.</source><translation>两两测试主机，指出拖慢其他主机的那些。</translation></message>
    <message><source>Attach to a job</source><translation>附加到作业</translation></message>
    <message><source>Looks at a job that hangs on those hosts, and names the rank that it waits for.</source><translation>查看这些主机上挂起的作业，指出它在等待哪个 rank。</translation></message>
    <message><source>Open a log…</source><translation>打开日志…</translation></message>
    <message><source>Have a job that failed or hung? Drop or paste its NCCL_DEBUG output here to get the cause and the host.</source><translation>作业失败或卡住了？将其 NCCL_DEBUG 输出拖放或粘贴到这里，即可得到原因和主机。</translation></message>
    <message><source>Import a command…</source><translation>导入命令…</translation></message>
    <message><source>Turn the mpirun or srun line that you use for nccl-tests into a profile.</source><translation>把你运行 nccl-tests 的 mpirun 或 srun 命令转换为配置。</translation></message>
    <message><source>Look at a sample</source><translation>查看示例</translation></message>
    <message><source>A recorded search for a slow port, on four emulated hosts. It contacts nothing.</source><translation>在四台模拟主机上查找慢端口的记录。不会连接任何主机。</translation></message>
    <message><source>Show the manifest…</source><translation>显示清单…</translation></message>
    <message><source>Cluster</source><translation>集群</translation></message>
    <message><source>None: hosts over SSH</source><translation>无：通过 SSH 连接主机</translation></message>
    <message><source>&amp;Scheduler</source><translation>调度器(&amp;S)</translation></message>
    <message><source>kubectl's current one</source><translation>kubectl 的当前上下文</translation></message>
    <message><source>the context's</source><translation>上下文的默认值</translation></message>
    <message><source>this machine</source><translation>本机</translation></message>
    <message><source>the default one</source><translation>默认分区</translation></message>
    <message><source>the job's container</source><translation>作业的容器</translation></message>
    <message><source>optional: a pod or job whose set-up to copy</source><translation>可选：要复制其配置的 Pod 或作业</translation></message>
    <message><source>optional: a running job to work inside</source><translation>可选：要进入的运行中作业</translation></message>
    <message><source>Nodes</source><translation>节点数</translation></message>
    <message><source>Filter the nodes</source><translation>筛选节点</translation></message>
    <message><source>Tick the &amp;free ones</source><translation>勾选空闲节点(&amp;F)</translation></message>
    <message><source>Tick &amp;none</source><translation>全部不选(&amp;N)</translation></message>
    <message><source>&amp;Reload</source><translation>重新加载(&amp;R)</translation></message>
    <message><source>Give an image, a pod to copy from, or a job to join.</source><translation>请指定镜像、要复制的 Pod，或要加入的作业。</translation></message>
    <message><source>not listed</source><translation>不在列表中</translation></message>
    <message><source>free</source><translation>空闲</translation></message>
    <message><source>Manifest</source><translation>清单</translation></message>
    <message><source>Asking the cluster…</source><translation>正在查询集群…</translation></message>
    <message><source>Type the hosts in the main window.</source><translation>请在主窗口中输入主机。</translation></message>
    <message><source>With no node ticked, the scheduler chooses.</source><translation>未勾选节点时，由调度器选择。</translation></message>
    <message><source>%1 of %2 nodes are ticked.</source><translation>已勾选 %1 个节点，共 %2 个。</translation></message>
    <message><source>Delete list</source><translation>删除列表</translation></message>
    <message><source>Name</source><translation>名称</translation></message>
    <message><source>Address</source><translation>地址</translation></message>
    <message><source>User</source><translation>用户</translation></message>
    <message><source>Port</source><translation>端口</translation></message>
    <message><source>Slots</source><translation>槽位</translation></message>
    <message><source>Interface</source><translation>网络接口</translation></message>
    <message><source>RDMA adapters</source><translation>RDMA 网卡</translation></message>
    <message><source>Jump hosts</source><translation>跳板机</translation></message>
    <message><source>Key file</source><translation>密钥文件</translation></message>
    <message><source>Switch</source><translation>交换机</translation></message>
    <message><source>Variables</source><translation>变量</translation></message>
    <message><source>Add…</source><translation>添加…</translation></message>
    <message><source>Add hosts</source><translation>添加主机</translation></message>
    <message><source>Type or paste names, ranges, a hostfile, ssh_config, an inventory, CSV, or the output of sinfo or kubectl:</source><translation>输入或粘贴名称、范围、hostfile、ssh_config、清单、CSV，或 sinfo、kubectl 的输出：</translation></message>
    <message><source>Import…</source><translation>导入…</translation></message>
    <message><source>Import hosts</source><translation>导入主机</translation></message>
    <message><source>Remove</source><translation>移除</translation></message>
    <message><source>Save list…</source><translation>保存列表…</translation></message>
    <message><source>Empty cells follow ssh_config and the profile. To set many hosts at once, select their cells and type.</source><translation>空单元格沿用 ssh_config 和配置。要同时设置多台主机，请选中其单元格后输入。</translation></message>
    <message><source>Row %1</source><translation>第 %1 行</translation></message>
    <message><source>not saved as a list</source><translation>未保存为列表</translation></message>
    <message><source>changed since the list '%1' was saved</source><translation>列表“%1”保存后已修改</translation></message>
    <message><source>saved as '%1'</source><translation>已保存为“%1”</translation></message>
    <message><source>Hosts: %1, %2</source><translation>主机：%1，%2</translation></message>
    <message><source>Save list</source><translation>保存列表</translation></message>
    <message><source>Name of the host list:</source><translation>主机列表名称：</translation></message>
    <message><source>There is a list named '%1' already.</source><translation>已存在名为“%1”的列表。</translation></message>
    <message><source>Replace</source><translation>替换</translation></message>
    <message><source>Delete the saved list '%1'? Its hosts stay in this profile.</source><translation>删除已保存的列表“%1”？其中的主机仍保留在此配置中。</translation></message>
    <message><source>Interfaces and RDMA adapters</source><translation>网络接口和 RDMA 网卡</translation></message>
    <message><source>Bootstrap</source><translation>引导</translation></message>
    <message><source>Sockets</source><translation>套接字</translation></message>
    <message><source>What NCCL would choose</source><translation>NCCL 会选择什么</translation></message>
    <message><source>Interfaces</source><translation>网络接口</translation></message>
    <message><source>Probe again</source><translation>重新探测</translation></message>
    <message><source>Save as preset…</source><translation>保存为预设…</translation></message>
    <message><source>What NCCL would choose on each host, by its own rules:</source><translation>按 NCCL 自身的规则，它在各主机上的选择：</translation></message>
    <message><source>For example</source><translation>例如</translation></message>
    <message><source>Tick, or type names; ^ excludes prefixes</source><translation>勾选或输入名称；^ 表示排除前缀</translation></message>
    <message><source>down</source><translation>断开</translation></message>
    <message><source>%1 of %2</source><translation>%1 / %2</translation></message>
    <message><source>nothing matches, so NCCL would fail</source><translation>没有匹配项，NCCL 将会失败</translation></message>
    <message><source>, which other hosts cannot reach</source><translation>，其他主机无法访问</translation></message>
    <message><source>Save as preset</source><translation>保存为预设</translation></message>
    <message><source>Choose an interface or an adapter first.</source><translation>请先选择网络接口或网卡。</translation></message>
    <message><source>Name of the preset:</source><translation>预设名称：</translation></message>
    <message><source>There is a preset named '%1' already.</source><translation>已存在名为“%1”的预设。</translation></message>
    <message><source>Untitled</source><translation>未命名</translation></message>
    <message><source>Unsaved changes</source><translation>未保存的更改</translation></message>
    <message><source>Save the changes to %1?</source><translation>保存对 %1 的更改？</translation></message>
    <message><source>Open profile</source><translation>打开配置</translation></message>
    <message><source>Import a command</source><translation>导入命令</translation></message>
    <message><source>Save profile</source><translation>保存配置</translation></message>
    <message><source>%1 was changed by something else since it was opened.</source><translation>%1 在打开后已被其他程序修改。</translation></message>
    <message><source>Overwrite</source><translation>覆盖</translation></message>
    <message><source>Profiles (*.yaml *.yml)</source><translation>配置 (*.yaml *.yml)</translation></message>
    <message><source>Measure bandwidth</source><translation>测量带宽</translation></message>
    <message><source>Check hosts and paths</source><translation>检查主机与路径</translation></message>
    <message><source>Find faster settings</source><translation>寻找更快的设置</translation></message>
    <message><source>Accept the cluster</source><translation>验收集群</translation></message>
    <message><source>Find the slow layer</source><translation>查找慢的层</translation></message>
    <message><source>The same test as a command</source><translation>同一测试的命令行形式</translation></message>
    <message><source>Saved host lists</source><translation>已保存的主机列表</translation></message>
    <message><source>Edit…</source><translation>编辑…</translation></message>
    <message><source>Set users, ports, GPUs and interfaces for each host, and save the list</source><translation>为每台主机设置用户、端口、GPU 和网络接口，并保存列表</translation></message>
    <message><source>Cluster…</source><translation>集群…</translation></message>
    <message><source>Choose nodes of a Kubernetes or Slurm cluster</source><translation>选择 Kubernetes 或 Slurm 集群的节点</translation></message>
    <message><source>Pick…</source><translation>选择…</translation></message>
    <message><source>Choose from the interfaces and RDMA adapters that the hosts have</source><translation>从主机现有的网络接口和 RDMA 网卡中选择</translation></message>
    <message><source>Edit variables and presets, and see each host's environment</source><translation>编辑变量和预设，并查看各主机的环境</translation></message>
    <message><source>Presets</source><translation>预设</translation></message>
    <message><source>Sizes</source><translation>大小</translation></message>
    <message><source>to</source><translation>至</translation></message>
    <message><source>Iterations</source><translation>迭代</translation></message>
    <message><source>Cycles</source><translation>循环</translation></message>
    <message><source>automatic</source><translation>自动</translation></message>
    <message><source>Search all settings</source><translation>搜索全部设置</translation></message>
    <message><source>The run</source><translation>运行</translation></message>
    <message><source>The sweep</source><translation>扫描</translation></message>
    <message><source>Typed</source><translation>手动输入</translation></message>
    <message><source>There are hosts here and a hostfile under More settings; clear one of them</source><translation>此处有主机，“更多设置”中又有主机文件；请清空其中之一</translation></message>
    <message><source>'%1' is in the form above.</source><translation>“%1”在上方的表单中。</translation></message>
    <message><source>No setting matches.</source><translation>没有匹配的设置。</translation></message>
    <message><source>The scheduler chooses. Or type nodes, or tick them under Cluster.</source><translation>由调度器选择。也可输入节点，或在“集群”中勾选。</translation></message>
    <message><source>This machine. Or type gpu[01-08], or paste a hostfile, inventory or CSV.</source><translation>本机。或输入 gpu[01-08]，或粘贴 hostfile、清单或 CSV。</translation></message>
    <message><source>%1 set</source><translation>已设 %1 个</translation></message>
    <message><source>No presets</source><translation>无预设</translation></message>
    <message><source>More settings</source><translation>更多设置</translation></message>
    <message><source>More settings (%1 changed)</source><translation>更多设置（已改 %1 项）</translation></message>
    <message><source>Variable</source><translation>变量</translation></message>
    <message><source>Value</source><translation>值</translation></message>
    <message><source>Warning</source><translation>警告</translation></message>
    <message><source>Type part of a name in the last row to add a variable. Clear a name to remove it.</source><translation>在最后一行输入名称的一部分即可添加变量。清空名称即可删除。</translation></message>
    <message><source>NCCL reads %1 but does not document it.</source><translation>NCCL 会读取 %1，但没有相关文档。</translation></message>
    <message><source>%1: %2. Default: %3.</source><translation>%1：%2。默认值：%3。</translation></message>
    <message><source>Since NCCL %1.</source><translation>自 NCCL %1 起。</translation></message>
    <message><source>Keep it the same on all hosts.</source><translation>所有主机上应保持一致。</translation></message>
    <message><source>Variables and presets</source><translation>变量和预设</translation></message>
    <message><source>Description</source><translation>描述</translation></message>
    <message><source>This profile's own</source><translation>此配置自身的变量</translation></message>
    <message><source>New…</source><translation>新建…</translation></message>
    <message><source>Tick presets to stack them. Lower ones win; drag to reorder. The profile's own win over all.</source><translation>勾选预设即可叠加。靠下的优先，可拖动排序。配置自身的变量优先级最高。</translation></message>
    <message><source>From</source><translation>来源</translation></message>
    <message><source>Effective environment</source><translation>生效的环境</translation></message>
    <message><source>Effective environment on</source><translation>生效的环境，主机</translation></message>
    <message><source>Probe the hosts to include their login and nccl.conf.</source><translation>探测主机后可包含其登录环境和 nccl.conf。</translation></message>
    <message><source>What this preset is for</source><translation>此预设的用途</translation></message>
    <message><source>Variables that are saved in the profile itself</source><translation>保存在配置自身中的变量</translation></message>
    <message><source>New preset</source><translation>新建预设</translation></message>
    <message><source>Delete the preset '%1'? Profiles that use it will no longer run.</source><translation>删除预设“%1”？使用它的配置将无法运行。</translation></message>
    <message><source>Plot; the table beside it has the same numbers</source><translation>图表；旁边的表格含有相同的数据</translation></message>
    <message><source>running</source><translation>运行中</translation></message>
    <message><source>passed</source><translation>通过</translation></message>
    <message><source>failed</source><translation>失败</translation></message>
    <message><source>stalled</source><translation>停滞</translation></message>
    <message><source>cancelled</source><translation>已取消</translation></message>
    <message><source>interrupted</source><translation>已中断</translation></message>
    <message><source>It is imported, with these differences:

%1</source><translation>已导入，但有以下差异：

%1</translation></message>
    <message><source>Type</source><translation>类型</translation></message>
    <message><source>Fingerprint</source><translation>指纹</translation></message>
    <message><source>Unknown host keys</source><translation>未知的主机密钥</translation></message>
    <message><source>These hosts are not in known_hosts yet. Trust them only if the fingerprints are the ones you expect.</source><translation>这些主机尚未记入 known_hosts。仅当指纹与预期一致时才信任它们。</translation></message>
    <message><source>Trust and remember</source><translation>信任并记住</translation></message>
    <message><source>SSH login</source><translation>SSH 登录</translation></message>
    <message><source>Log in</source><translation>登录</translation></message>
    <message><source>Ringside</source><translation>Ringside</translation></message>
    <message><source>Select runs in the history and press Overlay.</source><translation>在历史中选择运行，然后按“叠加”。</translation></message>
    <message><source>%1[*] - Ringside</source><translation>%1[*] - Ringside</translation></message>
    <message><source>The run has ended: %1</source><translation>运行已结束：%1</translation></message>
    <message><source>Wait for the current task to end, or stop it.</source><translation>请等待当前任务结束，或将其停止。</translation></message>
    <message><source>Nothing is running</source><translation>没有正在运行的测试</translation></message>
    <message><source>This needs a run that has ended</source><translation>需要一次已结束的运行</translation></message>
    <message><source>This needs a job's dumps or log, or a look at it</source><translation>需要作业的转储或日志，或先附加到作业</translation></message>
    <message><source>This needs an acceptance that was interrupted</source><translation>需要一次被中断的验收</translation></message>
    <message><source>This needs an acceptance that has ended</source><translation>需要一次已结束的验收</translation></message>
    <message><source>This needs a test that failed</source><translation>需要一次失败的测试</translation></message>
    <message><source>Run a test or open a log first</source><translation>请先运行测试或打开日志</translation></message>
    <message><source>This profile runs commands, here or on the hosts:

%1</source><translation>此配置会在本机或主机上执行命令：

%1</translation></message>
    <message><source>Run them</source><translation>执行</translation></message>
    <message><source>An imported log has no profile to run again.</source><translation>导入的日志没有可再次运行的配置。</translation></message>
    <message><source>Probe</source><translation>探测</translation></message>
    <message><source>Open run</source><translation>打开运行</translation></message>
    <message><source>Open log</source><translation>打开日志</translation></message>
    <message><source>Reading the log…</source><translation>正在读取日志…</translation></message>
    <message><source>Pasted log</source><translation>粘贴的日志</translation></message>
    <message><source>Exported to %1</source><translation>已导出到 %1</translation></message>
    <message><source>Export the plot</source><translation>导出图表</translation></message>
    <message><source>PNG image</source><translation>PNG 图像</translation></message>
    <message><source>PDF</source><translation>PDF</translation></message>
    <message><source>cannot write %1</source><translation>无法写入 %1</translation></message>
    <message><source>A test is still running. What it has measured is kept.</source><translation>测试仍在运行。已测得的数据会保留。</translation></message>
    <message><source>Stop and quit</source><translation>停止并退出</translation></message>
    <message><source>This is a sample, and its hosts do not exist. Type your own on the left.</source><translation>这是示例，其中的主机并不存在。请在左侧输入您自己的主机。</translation></message>
    <message><source>The form now has %1. Its hosts are not those of this run, so nothing was started.</source><translation>表单已设为 %1。表单中的主机与此运行不同，因此未启动任何任务。</translation></message>
    <message><source>Save as a preset</source><translation>保存为预设</translation></message>
    <message><source>Name for %1:</source><translation>为 %1 命名：</translation></message>
    <message><source>There is a preset '%1' already.</source><translation>已存在预设“%1”。</translation></message>
    <message><source>Saved as the preset '%1'.</source><translation>已保存为预设“%1”。</translation></message>
    <message><source>%1: %2 ranks on %3, %4</source><translation>%1：%3 上的 %2 个 rank，%4</translation></message>
    <message><source>Attach</source><translation>附加</translation></message>
    <message><source>Several jobs run on these hosts. Choose one:</source><translation>这些主机上有多个作业。请选择一个：</translation></message>
    <message><source>Tune</source><translation>调优</translation></message>
    <message><source>Variables and the values to try, or nccl_library=PATH,PATH:</source><translation>要尝试的变量及取值，或 nccl_library=路径,路径：</translation></message>
    <message><source>Later runs with these hosts and this sweep are compared with '%1'.</source><translation>今后主机和扫描相同的运行将与“%1”比较。</translation></message>
    <message><source>Copy as command</source><translation>复制为命令</translation></message>
    <message><source>Copied, with one rank a host. Probe first to count the GPUs.</source><translation>已复制，每台主机一个 rank。先探测即可获知 GPU 数量。</translation></message>
    <message><source>Copied.</source><translation>已复制。</translation></message>
    <message><source>Set-up</source><translation>设置</translation></message>
    <message><source>&amp;File</source><translation>文件(&amp;F)</translation></message>
    <message><source>&amp;New profile</source><translation>新建配置(&amp;N)</translation></message>
    <message><source>&amp;Open profile…</source><translation>打开配置(&amp;O)…</translation></message>
    <message><source>Profiles (*.yaml *.yml);;All files (*)</source><translation>配置 (*.yaml *.yml);;所有文件 (*)</translation></message>
    <message><source>&amp;Profiles</source><translation>配置(&amp;P)</translation></message>
    <message><source>Saved</source><translation>已保存</translation></message>
    <message><source>Examples</source><translation>示例</translation></message>
    <message><source>&amp;Save profile</source><translation>保存配置(&amp;S)</translation></message>
    <message><source>Save profile &amp;as…</source><translation>配置另存为(&amp;A)…</translation></message>
    <message><source>Ctrl+Shift+S</source><translation>Ctrl+Shift+S</translation></message>
    <message><source>&amp;Import a command or a job script…</source><translation>导入命令或作业脚本(&amp;I)…</translation></message>
    <message><source>Ctrl+I</source><translation>Ctrl+I</translation></message>
    <message><source>Paste the line, script or MPIJob that starts nccl-tests, or an nccl.conf. Nothing in it is run.</source><translation>粘贴启动 nccl-tests 的命令行、脚本或 MPIJob，或一份 nccl.conf。其中的内容不会被执行。</translation></message>
    <message><source>Open &amp;log…</source><translation>打开日志(&amp;L)…</translation></message>
    <message><source>Ctrl+L</source><translation>Ctrl+L</translation></message>
    <message><source>Open logs, or an archive of them</source><translation>打开日志或日志的压缩包</translation></message>
    <message><source>Open a &amp;run or a folder of logs…</source><translation>打开运行或日志文件夹(&amp;R)…</translation></message>
    <message><source>Ctrl+Shift+O</source><translation>Ctrl+Shift+O</translation></message>
    <message><source>Open a run or a folder of logs</source><translation>打开运行或日志文件夹</translation></message>
    <message><source>Pas&amp;te a log, command or hosts</source><translation>粘贴日志、命令或主机(&amp;T)</translation></message>
    <message><source>&amp;Export report…</source><translation>导出报告(&amp;E)…</translation></message>
    <message><source>Ctrl+E</source><translation>Ctrl+E</translation></message>
    <message><source>Export plot as PNG or P&amp;DF…</source><translation>将图表导出为 PNG 或 PDF(&amp;D)…</translation></message>
    <message><source>Show the run's &amp;folder</source><translation>显示运行文件夹(&amp;F)</translation></message>
    <message><source>&amp;Quit</source><translation>退出(&amp;Q)</translation></message>
    <message><source>Ctrl+Q</source><translation>Ctrl+Q</translation></message>
    <message><source>&amp;Test</source><translation>测试(&amp;T)</translation></message>
    <message><source>Watch a running job until it han&amp;gs</source><translation>监视运行中的作业直到挂起(&amp;G)</translation></message>
    <message><source>Res&amp;ume this acceptance</source><translation>继续此次验收(&amp;U)</translation></message>
    <message><source>Retest repaired &amp;hosts into this record…</source><translation>重测已修复的主机并写入此记录(&amp;H)…</translation></message>
    <message><source>Repla&amp;y this job's collectives</source><translation>重放此作业的集合通信(&amp;Y)</translation></message>
    <message><source>Take the verdict's ne&amp;xt step</source><translation>执行判定的下一步(&amp;X)</translation></message>
    <message><source>Ctrl+Return</source><translation>Ctrl+Return</translation></message>
    <message><source>&amp;Stop</source><translation>停止(&amp;S)</translation></message>
    <message><source>Ctrl+.</source><translation>Ctrl+.</translation></message>
    <message><source>&amp;Probe hosts</source><translation>探测主机(&amp;P)</translation></message>
    <message><source>Ctrl+P</source><translation>Ctrl+P</translation></message>
    <message><source>Run b&amp;eside nccl-tests or the chosen tool</source><translation>与 nccl-tests 或所选工具对照运行(&amp;E)</translation></message>
    <message><source>Pin this run as the &amp;baseline</source><translation>将此运行设为基线(&amp;B)</translation></message>
    <message><source>Compare &amp;with the baseline</source><translation>与基线比较(&amp;W)</translation></message>
    <message><source>History of a host or serial nu&amp;mber…</source><translation>主机或序列号的历史(&amp;M)…</translation></message>
    <message><source>Try &amp;other settings on this failure</source><translation>针对此故障尝试其他设置(&amp;O)</translation></message>
    <message><source>&amp;Hosts…</source><translation>主机(&amp;H)…</translation></message>
    <message><source>&amp;Interfaces…</source><translation>网络接口(&amp;I)…</translation></message>
    <message><source>&amp;Variables and presets…</source><translation>变量和预设(&amp;V)…</translation></message>
    <message><source>&amp;Copy as ringside command</source><translation>复制为 ringside 命令(&amp;C)</translation></message>
    <message><source>Ctrl+Shift+C</source><translation>Ctrl+Shift+C</translation></message>
    <message><source>Copy as &amp;mpirun command</source><translation>复制为 mpirun 命令(&amp;M)</translation></message>
    <message><source>&amp;View</source><translation>视图(&amp;V)</translation></message>
    <message><source>&amp;Overview</source><translation>总览(&amp;O)</translation></message>
    <message><source>&amp;Curves</source><translation>曲线(&amp;C)</translation></message>
    <message><source>&amp;Rails or pairs</source><translation>Rail 或主机对(&amp;R)</translation></message>
    <message><source>&amp;Node</source><translation>节点(&amp;N)</translation></message>
    <message><source>&amp;Timeline</source><translation>时间线(&amp;T)</translation></message>
    <message><source>Det&amp;ails</source><translation>详情(&amp;A)</translation></message>
    <message><source>Rings or &amp;start-up</source><translation>环或启动过程(&amp;S)</translation></message>
    <message><source>&amp;Hosts</source><translation>主机(&amp;H)</translation></message>
    <message><source>Lo&amp;g</source><translation>日志(&amp;G)</translation></message>
    <message><source>This run has nothing for that view.</source><translation>本次运行没有该视图的内容。</translation></message>
    <message><source>Alt+1</source><translation>Alt+1</translation></message>
    <message><source>Alt+2</source><translation>Alt+2</translation></message>
    <message><source>Hide or show both</source><translation>同时隐藏或显示两者</translation></message>
    <message><source>Alt+0</source><translation>Alt+0</translation></message>
    <message><source>Clear the selection</source><translation>清除选择</translation></message>
    <message><source>&amp;Filter the log</source><translation>筛选日志(&amp;F)</translation></message>
    <message><source>Next &amp;warning in the log</source><translation>日志中的下一条警告(&amp;W)</translation></message>
    <message><source>&amp;Next line of evidence</source><translation>下一条证据(&amp;N)</translation></message>
    <message><source>Fit the &amp;plot</source><translation>图表适应窗口(&amp;P)</translation></message>
    <message><source>Ctrl+0</source><translation>Ctrl+0</translation></message>
    <message><source>S&amp;ystem colours</source><translation>系统配色(&amp;Y)</translation></message>
    <message><source>&amp;Light</source><translation>浅色(&amp;L)</translation></message>
    <message><source>&amp;Dark</source><translation>深色(&amp;D)</translation></message>
    <message><source>Lan&amp;guage</source><translation>语言(&amp;G)</translation></message>
    <message><source>R&amp;eset the layout</source><translation>重置布局(&amp;E)</translation></message>
    <message><source>Sample, recorded on emulated hosts</source><translation>示例，录自模拟主机</translation></message>
    <message><source>&amp;Help</source><translation>帮助(&amp;H)</translation></message>
    <message><source>&amp;Help on this view</source><translation>此视图的帮助(&amp;H)</translation></message>
    <message><source>&amp;Manual</source><translation>手册(&amp;M)</translation></message>
    <message><source>Open a &amp;sample run</source><translation>打开示例运行(&amp;S)</translation></message>
    <message><source>&amp;About Ringside</source><translation>关于 Ringside(&amp;A)</translation></message>
    <message><source>About Ringside</source><translation>关于 Ringside</translation></message>
    <message><source>Ringside %1 runs NCCL tests on SSH hosts and explains what went wrong.

It is free software under the GNU GPL, version 3 or later.</source><translation>Ringside %1 在 SSH 主机上运行 NCCL 测试，并解释出错的原因。

它是依据 GNU GPL 第 3 版或更高版本发布的自由软件。简体中文由模型翻译。</translation></message>
    <message><source>As the system</source><translation>跟随系统</translation></message>
    <message><source>Tools</source><translation>工具</translation></message>
    <message><source>Stop</source><translation>停止</translation></message>
    <message><source>Check</source><translation>检查</translation></message>
    <message><source>Accept</source><translation>验收</translation></message>
    <message><source>Profiles</source><translation>配置</translation></message>
    <message><source>Save</source><translation>保存</translation></message>
    <message><source>Export</source><translation>导出</translation></message>
    <message><source>Retest</source><translation>重测</translation></message>
    <message><source>The repaired hosts:</source><translation>已修复的主机：</translation></message>
    <message><source>A host, a part such as node2:gpu5, or a serial number:</source><translation>主机、部件（如 node2:gpu5）或序列号：</translation></message>
    <message><source>No saved run has a host, part or serial number '%1'.</source><translation>已保存的运行中没有主机、部件或序列号“%1”。</translation></message>
    <message><source>History of %1</source><translation>%1 的历史</translation></message>
    <message><source>Manual</source><translation>手册</translation></message>
    <message><source>Pages</source><translation>页面</translation></message>
    <message><source>Find in this page</source><translation>在本页中查找</translation></message>
</context>
<context>
    <name>Core</name>
    <comment>Model-translated. Made by update.py; edit it with Qt Linguist.</comment>
    <message><source>Assumed from its name: the %1 has NVLink of %2 GB/s, of which a mesh may give these GPUs only a part.</source><translation>根据名称推定：%1 的 NVLink 为 %2 GB/s，若为网状连接，这些 GPU 可能只分得一部分。</translation></message>
    <message><source>Assumed from its name: the %1 has NVLink of %2 GB/s through a switch.</source><translation>根据名称推定：%1 经交换机的 NVLink 为 %2 GB/s。</translation></message>
    <message><source>Assumed from its name: the %1 is on PCIe, anywhere from a shared slot of half its rate to a direct path.</source><translation>根据名称推定：%1 使用 PCIe，可能是速率减半的共享插槽，也可能是直连路径。</translation></message>
    <message><source>The log does not describe the network, so the band reaches from %1 × %2 Gbit/s to %3 × %4 Gbit/s on a host. To judge the network, give --nic-gbps and --nics.</source><translation>日志未描述网络，因此区间按每台主机 %1 × %2 Gbit/s 到 %3 × %4 Gbit/s 计算。要评判网络，请给出 --nic-gbps 和 --nics。</translation></message>
    <message><source>A margin for what is assumed: × %1 = %2 GB/s</source><translation>为推定留出余量：× %1 = %2 GB/s</translation></message>
    <message><source>At the most: %1 GB/s, limited by %2</source><translation>上限：%1 GB/s，受限于%2</translation></message>
    <message><source>A network that the log does not describe</source><translation>日志未描述的网络</translation></message>
    <message><source>The run set %1.</source><translation>该次运行设置了 %1。</translation></message>
    <message><source>The ranks' own connections with %1 get no answer, though new ones work, as when a firewall forgets or filters them.</source><translation>各 rank 与 %1 的现有连接没有响应，而新连接正常，像是被防火墙遗忘或过滤了。</translation></message>
    <message><source>The link of %1 on %2 went down during the run.</source><translation>%2 上 %1 的链路在运行期间断开。</translation></message>
    <message><source>RDMA transfers from %1 get no answer. The fault is at one of these ports or on the way to their peers.</source><translation>来自 %1 的 RDMA 传输没有得到应答。故障在这些端口之一，或在通往其对端的路径上。</translation></message>
    <message><source>%1 on %2 is held in the kernel or by a debugger.</source><translation>%2 上的 %1 卡在内核中或被调试器挂起。</translation></message>
    <message><source>%1 on %2 never started, though the launcher started the others.</source><translation>%2 上的 %1 始终没有启动，而启动器已启动其他 rank。</translation></message>
    <message><source>%1 on %2 has an idle GPU while the others wait at full use, so it never began the operation.</source><translation>%2 上的 %1 的 GPU 空闲，其他 GPU 则满负荷等待，说明它从未开始该操作。</translation></message>
    <message><source>%1: %2 GB/s × %3 to %4 usable = %5 to %6 GB/s</source><translation>%1：%2 GB/s × 可用比例 %3 至 %4 = %5 至 %6 GB/s</translation></message>
    <message><source>NVLink</source><translation>NVLink</translation></message>
    <message><source>NVLink without a switch</source><translation>无交换机的 NVLink</translation></message>
    <message><source>PCIe</source><translation>PCIe</translation></message>
    <message><source>A PCIe uplink that %1 GPUs share</source><translation>%1 块 GPU 共用的 PCIe 上行链路</translation></message>
    <message><source>PCIe through host memory</source><translation>经主机内存的 PCIe</translation></message>
    <message><source>%1 × %2 Gbit/s</source><translation>%1 × %2 Gbit/s</translation></message>
    <message><source>TCP on %1</source><translation>%1 上的 TCP</translation></message>
    <message><source>RDMA on %1</source><translation>%1 上的 RDMA</translation></message>
    <message><source>RDMA without GPUDirect on %1</source><translation>%1 上无 GPUDirect 的 RDMA</translation></message>
    <message><source>%1: × %2 to %3 = %4 to %5 GB/s</source><translation>%1：× %2 至 %3 = %4 至 %5 GB/s</translation></message>
    <message><source>The narrower of the two: %1 to %2 GB/s</source><translation>两者中较窄者：%1 至 %2 GB/s</translation></message>
    <message><source>NVLS, 2(n-1)/(n+1) at an efficiency of %1 to %2</source><translation>NVLS，2(n-1)/(n+1)，效率 %1 至 %2</translation></message>
    <message><source>A tree</source><translation>树算法</translation></message>
    <message><source>Reducing in the network, up to 2(n-1)/n</source><translation>在网络中归约，最高 2(n-1)/n</translation></message>
    <message><source>Reducing inside hosts first, up to k(n-1)/(n(k-1))</source><translation>先在主机内归约，最高 k(n-1)/(n(k-1))</translation></message>
    <message><source>The log names no algorithm, and %1 could reach %2 GB/s</source><translation>日志未指明算法，%1 可达 %2 GB/s</translation></message>
    <message><source>No data crosses the network in this run, so it says nothing about the network.</source><translation>此运行没有数据经过网络，因此不能说明网络的情况。</translation></message>
    <message><source>Bus bandwidth is worked out as if a ring had run. A tree or NVLS moves fewer bytes over the narrowest link, so the figure can exceed that link's %1 GB/s.</source><translation>总线带宽按环算法折算。树或 NVLS 在最窄链路上传输的字节更少，因此该数值可能超过该链路的 %1 GB/s。</translation></message>
    <message><source>This run cannot judge the network: it could lose part of its bandwidth and still read the same. Split the test by rail.</source><translation>此运行无法评判网络：即使网络损失部分带宽，读数也可能不变。请按轨道分组测试。</translation></message>
    <message><source>All-to-all, (n-1)/(g(n-g))</source><translation>全交换，(n-1)/(g(n-g))</translation></message>
    <message><source>Point-to-point traffic</source><translation>点对点流量</translation></message>
    <message><source>%1 NVLink domains</source><translation>%1 个 NVLink 域</translation></message>
    <message><source>no baseline is pinned for the hosts and sweep of '%1'; pin one, or name two runs</source><translation>尚未为“%1”的主机和扫描设定基线；请设定基线，或指定两次运行</translation></message>
    <message><source>'%1' ran under a profiler, so its times are no baseline</source><translation>“%1”在性能分析器下运行，其耗时不能作为基线</translation></message>
    <message><source>'%1' is not a plain test from `ringside run`, so no later run could be matched with it</source><translation>“%1”不是 `ringside run` 的普通测试，以后的运行无法与它对应</translation></message>
    <message><source>'%1' did not pass, so it cannot be a baseline</source><translation>“%1”未通过，不能作为基线</translation></message>
    <message><source>cannot delete %1: %2</source><translation>无法删除 %1：%2</translation></message>
    <message><source>the pinned baseline cannot be read (%1); pin a run again</source><translation>无法读取已固定的基线（%1）；请重新固定一次运行</translation></message>
    <message><source>the pinned baseline in %1 is damaged or cut short; pin a run again</source><translation>%1 中已固定的基线已损坏或不完整；请重新固定一次运行</translation></message>
    <message><source>Ringside could not compare: %1.</source><translation>Ringside 无法比较：%1。</translation></message>
    <message><source>The baseline has no result at %1.</source><translation>基线在 %1 处没有结果。</translation></message>
    <message><source>no rank logged that it read %1</source><translation>没有 rank 记录读取了 %1</translation></message>
    <message><source>%1 was read as %2</source><translation>%1 被读作 %2</translation></message>
    <message><source>Nothing was compared: %1.</source><translation>没有进行任何比较：%1。</translation></message>
    <message><source>Check the names, and that this back end and this NCCL version read them.</source><translation>请检查变量名，并确认此后端和此 NCCL 版本会读取它们。</translation></message>
    <message><source>The best candidate gained %1% in its retest, which is within the noise of %2%.</source><translation>最佳候选在复测中提升了 %1%，未超出 %2% 的噪声。</translation></message>
    <message><source>No candidate is more than 2% faster over all sizes.</source><translation>综合所有大小，没有候选快 2% 以上。</translation></message>
    <message><source>The best candidate was slower than the defaults in its retest.</source><translation>最佳候选在复测中比默认设置慢。</translation></message>
    <message><source>%1 seemed faster, but %2.</source><translation>%1 看似更快，但%2。</translation></message>
    <message><source>%1 Some sizes do gain, which a tuner plugin can use.</source><translation>%1某些大小确有提升，调优插件可以利用。</translation></message>
    <message><source>%1 is %2% faster than the defaults in its retest; the noise is %3%.</source><translation>%1 在复测中比默认设置快 %2%；噪声为 %3%。</translation></message>
    <message><source>On %1: %2.</source><translation>在 %1 上：%2。</translation></message>
    <message><source>not set</source><translation>未设置</translation></message>
    <message><source>%1 is %2, but %3 on %4</source><translation>%1 为 %2，但在 %4 上为 %3</translation></message>
    <message><source>the MTU</source><translation>MTU</translation></message>
    <message><source>the kernel</source><translation>内核</translation></message>
    <message><source>the driver</source><translation>驱动</translation></message>
    <message><source>the GPU</source><translation>GPU</translation></message>
    <message><source>the number of GPUs</source><translation>GPU 数量</translation></message>
    <message><source>the number of RDMA ports in use</source><translation>使用中的 RDMA 端口数</translation></message>
    <message><source>the rate of the RDMA ports in Gbit/s</source><translation>RDMA 端口的速率（Gbit/s）</translation></message>
    <message><source>the adapters' firmware</source><translation>网卡固件</translation></message>
    <message><source>the GPUs are outside the NVLink domain of the other hosts</source><translation>这些 GPU 不在其他主机的 NVLink 域内</translation></message>
    <message><source>%1 hosts in the domain %2</source><translation>域 %2 中有 %1 台主机</translation></message>
    <message><source>the same on every host</source><translation>所有主机一致</translation></message>
    <message><source>%1 runs on %2 PCIe lanes of its %3</source><translation>%1 只用了 %3 条 PCIe 通道中的 %2 条</translation></message>
    <message><source>%1 runs at PCIe generation %2 and can do %3</source><translation>%1 运行在 PCIe 第 %2 代，而它支持第 %3 代</translation></message>
    <message><source>the link cannot be read</source><translation>无法读取链路</translation></message>
    <message><source>Login and agent</source><translation>登录与代理</translation></message>
    <message><source>Versions and parts</source><translation>版本与部件</translation></message>
    <message><source>Settings</source><translation>设置</translation></message>
    <message><source>NVLink domain</source><translation>NVLink 域</translation></message>
    <message><source>Paths between hosts</source><translation>主机之间的路径</translation></message>
    <message><source>RDMA paths</source><translation>RDMA 路径</translation></message>
    <message><source>%1 to %2</source><translation>%1 至 %2</translation></message>
    <message><source>%1 takes up to %2 times as long at %3.</source><translation>%1 在 %3 的耗时最多达到原来的 %2 倍。</translation></message>
    <message><source>%1 takes up to %2% longer at %3.</source><translation>%1 在 %3 时耗时最多增加 %2%。</translation></message>
    <message><source>%1 takes up to %2% less time at %3.</source><translation>%1 在 %3 时耗时最多减少 %2%。</translation></message>
    <message><source>'%1' and '%2' have no test and size in common</source><translation>“%1”和“%2”没有共同的测试和大小</translation></message>
    <message><source>No change beyond the noise.</source><translation>没有超出噪声的变化。</translation></message>
    <message><source>%1 Nothing that Ringside records has changed since the baseline.</source><translation>%1自基线以来，Ringside 记录的各项均未改变。</translation></message>
    <message><source>%1 The set-up has changed too.</source><translation>%1环境也发生了变化。</translation></message>
    <message><source>%1 The number of ranks differs, which by itself changes the times.</source><translation>%1 rank 数量不同，这本身就会改变耗时。</translation></message>
    <message><source>%1 fails every time: %2.</source><translation>%1 每次都失败：%2。</translation></message>
    <message><source>%1 worked at first, and then failed with every partner: %2.</source><translation>%1 起初正常，之后与每个伙伴都失败：%2。</translation></message>
    <message><source>%1 reaches %2 GB/s at times, but falls to %3 over a whole test, where others hold %4.</source><translation>%1 有时达到 %2 GB/s，但整次测试的平均值降到 %3，而其他的保持在 %4。</translation></message>
    <message><source>%1 reaches %2 GB/s at times, and fails at others: %3.</source><translation>%1 有时达到 %2 GB/s，有时则失败：%3。</translation></message>
    <message><source>%1 reaches %2 GB/s at best, and must reach %3.</source><translation>%1 最多达到 %2 GB/s，而必须达到 %3。</translation></message>
    <message><source>%1 reaches %2 GB/s at best, where others reach %3.</source><translation>%1 最高只有 %2 GB/s，而其他可达 %3。</translation></message>
    <message><source>The rail of GPU %1 on %2</source><translation>%2 上 GPU %1 的轨道</translation></message>
    <message><source>The tests neither clear %1 nor single out one of them.</source><translation>测试既不能排除 %1，也不能确定是其中哪一台。</translation></message>
    <message><source>%1 One failure: %2.</source><translation>%1 其中一次失败：%2。</translation></message>
    <message><source>%1, GPU %2</source><translation>%1，GPU %2</translation></message>
    <message><source>GPU %1 of %2</source><translation>%2 的 GPU %1</translation></message>
    <message><source>%1, by itself,</source><translation>%1 单独运行时</translation></message>
    <message><source>The path between %1 and %2</source><translation>%1 与 %2 之间的路径</translation></message>
    <message><source>Even the better pairs</source><translation>即使较好的配对</translation></message>
    <message><source>On the rail of GPU %1, even the better pairs</source><translation>在 GPU %1 的轨道上，即使较好的配对</translation></message>
    <message><source>%1 reach only %2 GB/s, and must reach %3.</source><translation>%1也只达到 %2 GB/s，而必须达到 %3。</translation></message>
    <message><source>not tested</source><translation>未测试</translation></message>
    <message><source>with a warning: %1</source><translation>有警告：%1</translation></message>
    <message><source>%1 GB/s with a partner</source><translation>与搭档测得 %1 GB/s</translation></message>
    <message><source>NCCL library</source><translation>NCCL 库</translation></message>
    <message><source>Kernel</source><translation>内核</translation></message>
    <message><source>RDMA firmware</source><translation>RDMA 固件</translation></message>
    <message><source>RDMA ports, Gbit/s</source><translation>RDMA 端口，Gbit/s</translation></message>
    <message><source>MTU and Mbit/s of %1</source><translation>%1 的 MTU 和 Mbit/s</translation></message>
    <message><source>System</source><translation>系统</translation></message>
    <message><source>Locked memory</source><translation>锁定内存</translation></message>
    <message><source>Shared memory</source><translation>共享内存</translation></message>
    <message><source>CPUs</source><translation>CPU</translation></message>
    <message><source>CUDA of NCCL</source><translation>NCCL 的 CUDA 版本</translation></message>
    <message><source>Plugins</source><translation>插件</translation></message>
    <message><source>Devices of libibverbs</source><translation>libibverbs 的设备</translation></message>
    <message><source>Back end</source><translation>后端</translation></message>
    <message><source>Transports</source><translation>传输方式</translation></message>
    <message><source>Algorithms</source><translation>算法</translation></message>
    <message><source>%1 reached %2 GB/s at %3, and the profile asks for %4.</source><translation>%1 在 %3 时达到 %2 GB/s，而配置要求 %4。</translation></message>
    <message><source>%1 took %2 µs at %3, and the profile allows %4.</source><translation>%1 在 %3 时耗时 %2 µs，而配置只允许 %4。</translation></message>
    <message><source>%1 at %2 ran at %3% of its usual rate %4.</source><translation>%1 在 %2 时只有通常速率的 %3%（%4）。</translation></message>
    <message><source>%1 levels off at %2. %3 should give %4 to %5 GB/s.</source><translation>%1 稳定在 %2。%3 应达到 %4 至 %5 GB/s。</translation></message>
    <message><source>The sizes are too small for the curve to level off; use -e %1.</source><translation>消息太小，曲线尚未趋于平稳；请使用 -e %1。</translation></message>
    <message><source>There is no band for this test, or the rates of the hardware are unknown. Give the NIC's rate with --nic-gbps, or a floor with --min-busbw.</source><translation>此测试没有预期区间，或硬件速率未知。请用 --nic-gbps 给出网卡速率，或用 --min-busbw 给出下限。</translation></message>
    <message><source>P2P off</source><translation>关闭 P2P</translation></message>
    <message><source>Shared memory off</source><translation>关闭共享内存</translation></message>
    <message><source>NVLS off</source><translation>关闭 NVLS</translation></message>
    <message><source>cuMem host memory off</source><translation>关闭 cuMem 主机内存</translation></message>
    <message><source>Sockets instead of RDMA</source><translation>用套接字代替 RDMA</translation></message>
    <message><source>GPUDirect off</source><translation>关闭 GPUDirect</translation></message>
    <message><source>No traffic across rails</source><translation>禁止跨轨道流量</translation></message>
    <message><source>The Simple protocol only</source><translation>仅用 Simple 协议</translation></message>
    <message><source>TCP without the GPUs</source><translation>不用 GPU 的 TCP</translation></message>
    <message><source>The interface %1</source><translation>网络接口 %1</translation></message>
    <message><source>there is no experiment '%1'; the choices are %2</source><translation>没有实验“%1”；可选：%2</translation></message>
    <message><source>only a test that Ringside ran can be confirmed; '%1' is not one</source><translation>只能确认 Ringside 运行的测试；“%1”不是</translation></message>
    <message><source>'%1' has no error to confirm: it is %2</source><translation>“%1”没有需要确认的错误：其状态为 %2</translation></message>
    <message><source>no change of settings bears on this failure (%1) on these hosts</source><translation>在这些主机上，没有与此故障（%1）相关的设置可改</translation></message>
    <message><source>sends %1</source><translation>发送 %1</translation></message>
    <message><source>receives %1</source><translation>接收 %1</translation></message>
    <message><source>sends %1 and receives %2</source><translation>发送 %1、接收 %2</translation></message>
    <message><source>%1 GB/s where good ports reach %2. %3</source><translation>%1 GB/s，而正常端口可达 %2。%3</translation></message>
    <message><source>The counters show %1.</source><translation>计数器显示%1。</translation></message>
    <message><source>No counter of loss, congestion or the cable rose.</source><translation>丢包、拥塞和线缆的计数器均未增加。</translation></message>
    <message><source>cannot be used: %1.</source><translation>无法使用：%1。</translation></message>
    <message><source>has acknowledged transfers whose data is wrong.</source><translation>的传输已被确认，但数据错误。</translation></message>
    <message><source>is refused access to memory: %1.</source><translation>访问内存被拒绝：%1。</translation></message>
    <message><source>carries small RDMA packets and loses full-size ones.</source><translation>能传输小的 RDMA 包，但会丢失满长度的包。</translation></message>
    <message><source>can send RDMA packets, and none reach it.</source><translation>能发出 RDMA 包，但收不到任何包。</translation></message>
    <message><source>receives RDMA packets, and none of its own get out.</source><translation>能收到 RDMA 包，但自己的包发不出去。</translation></message>
    <message><source>fails its transfers: %1.</source><translation>的传输失败：%1。</translation></message>
    <message><source>carries TCP, and no RDMA in either direction.</source><translation>能传输 TCP，但两个方向的 RDMA 都不通。</translation></message>
    <message><source>is up by its own account, and carries neither RDMA nor TCP, as when its switch port is off or in another VLAN.</source><translation>自称已连通，但 RDMA 和 TCP 都不通，就像其交换机端口被关闭或位于其他 VLAN。</translation></message>
    <message><source>carries no RDMA in either direction.</source><translation>两个方向的 RDMA 都不通。</translation></message>
    <message><source>congestion</source><translation>拥塞</translation></message>
    <message><source>lost packets</source><translation>丢包</translation></message>
    <message><source>errors on the cable</source><translation>线缆错误</translation></message>
    <message><source>works</source><translation>正常</translation></message>
    <message><source>no verbs</source><translation>没有 verbs</translation></message>
    <message><source>link down</source><translation>链路断开</translation></message>
    <message><source>no GID</source><translation>没有 GID</translation></message>
    <message><source>no locked memory</source><translation>无法锁定内存</translation></message>
    <message><source>no GPU memory</source><translation>没有 GPU 内存</translation></message>
    <message><source>no reply from the host</source><translation>主机无回复</translation></message>
    <message><source>no connection</source><translation>无法连接</translation></message>
    <message><source>nothing arrives</source><translation>什么都没到达</translation></message>
    <message><source>only small packets arrive</source><translation>只有小包到达</translation></message>
    <message><source>arrives, with no answer</source><translation>已到达，但无应答</translation></message>
    <message><source>protection error</source><translation>保护错误</translation></message>
    <message><source>transfer error</source><translation>传输错误</translation></message>
    <message><source>wrong data</source><translation>数据错误</translation></message>
    <message><source>the back end is RDMA, so GPUs and NCCL are not checked</source><translation>后端是 RDMA，因此不检查 GPU 和 NCCL</translation></message>
    <message><source>the back end is TCP, so GPUs, NCCL and RDMA are not checked</source><translation>后端为 TCP，因此不检查 GPU、NCCL 和 RDMA</translation></message>
    <message><source>CUDA does not start: %1</source><translation>CUDA 无法启动：%1</translation></message>
    <message><source>there is no GPU</source><translation>没有 GPU</translation></message>
    <message><source>GPU %1 does not answer</source><translation>GPU %1 无响应</translation></message>
    <message><source>GPU %1 is asked for, and the last is number %2</source><translation>要求使用 GPU %1，但最后一个编号为 %2</translation></message>
    <message><source>NVML does not tell</source><translation>NVML 未提供此信息</translation></message>
    <message><source>another process</source><translation>另一个进程</translation></message>
    <message><source>process %1</source><translation>进程 %1</translation></message>
    <message><source>GPU %1 has %2 free and the test needs more than %3; %4 holds the rest</source><translation>GPU %1 空闲 %2，而测试需要超过 %3；其余被 %4 占用</translation></message>
    <message><source>%1 uses GPU %2, which has %3 free</source><translation>%1 正在使用 GPU %2，其空闲显存为 %3</translation></message>
    <message><source>idle, with the memory free</source><translation>空闲，显存未被占用</translation></message>
    <message><source>%1 in %2</source><translation>%1，位于 %2</translation></message>
    <message><source>the CUDA version of the driver or of NCCL cannot be read</source><translation>无法读取驱动或 NCCL 的 CUDA 版本</translation></message>
    <message><source>the driver is for CUDA %1 and NCCL was built with %2</source><translation>驱动支持 CUDA %1，NCCL 用 %2 构建</translation></message>
    <message><source>the library does not list its architectures</source><translation>该库未列出其支持的架构</translation></message>
    <message><source>NCCL has code for sm_%1</source><translation>NCCL 含有 sm_%1 的代码</translation></message>
    <message><source>NCCL has no machine code for sm_%1, so the driver must compile its PTX, which can take minutes</source><translation>NCCL 没有 sm_%1 的机器码，驱动必须编译其 PTX，可能需要几分钟</translation></message>
    <message><source>the GPU is sm_%1, and NCCL was built for sm_%2</source><translation>GPU 为 sm_%1，而 NCCL 是为 sm_%2 构建的</translation></message>
    <message><source>GPU %1 could not replace a bad row of its memory</source><translation>GPU %1 未能替换显存中的坏行</translation></message>
    <message><source>GPU %1 has had %2 uncorrected ECC errors</source><translation>GPU %1 出现过 %2 次未纠正的 ECC 错误</translation></message>
    <message><source>GPU %1 needs a reset to replace a bad row of its memory</source><translation>GPU %1 需要重置才能替换显存中的坏行</translation></message>
    <message><source>on, with no uncorrected error</source><translation>已开启，没有未纠正的错误</translation></message>
    <message><source>ECC is off or not reported</source><translation>ECC 已关闭或未报告</translation></message>
    <message><source>GPU %1 has %2 NVLinks up, where others have %3</source><translation>GPU %1 有 %2 条 NVLink 正常，而其他 GPU 有 %3 条</translation></message>
    <message><source>GPU %1 has %2 of its %3 NVLinks up</source><translation>GPU %1 的 %3 条 NVLink 中只有 %2 条已连通</translation></message>
    <message><source>GPU %1 has no NVLink up, though the host has NVSwitches</source><translation>主机有 NVSwitch，但 GPU %1 没有正常的 NVLink</translation></message>
    <message><source>%1 links up on each GPU</source><translation>每个 GPU 有 %1 条链路正常</translation></message>
    <message><source>%1 while idle; a run judges it under load</source><translation>空闲时 %1；运行测试时会在负载下判断</translation></message>
    <message><source>on</source><translation>已开启</translation></message>
    <message><source>persistence mode is off, so every job waits for the driver to start</source><translation>持久模式已关闭，每个作业都要等待驱动启动</translation></message>
    <message><source>the GPUs are registered with the fabric</source><translation>GPU 已在 fabric 中注册</translation></message>
    <message><source>GPU %1 is not registered with the NVSwitch fabric (%2)</source><translation>GPU %1 未在 NVSwitch fabric 中注册（%2）</translation></message>
    <message><source>nv-fabricmanager is running</source><translation>nv-fabricmanager 正在运行</translation></message>
    <message><source>nv-fabricmanager cannot be seen from this login</source><translation>此登录看不到 nv-fabricmanager</translation></message>
    <message><source>Other processes and free memory</source><translation>其他进程与空闲显存</translation></message>
    <message><source>Driver against NCCL</source><translation>驱动与 NCCL 的匹配</translation></message>
    <message><source>GPU architecture</source><translation>GPU 架构</translation></message>
    <message><source>ECC</source><translation>ECC</translation></message>
    <message><source>PCIe links of the GPUs</source><translation>GPU 的 PCIe 链路</translation></message>
    <message><source>Persistence mode</source><translation>持久模式</translation></message>
    <message><source>Fabric manager</source><translation>Fabric Manager</translation></message>
    <message><source>copies from the host</source><translation>从主机复制</translation></message>
    <message><source>copies to the host</source><translation>向主机复制</translation></message>
    <message><source>copies within its memory</source><translation>显存内复制</translation></message>
    <message><source>copies with other GPUs</source><translation>与其他 GPU 之间的复制</translation></message>
    <message><source>the bf16 GEMM</source><translation>bf16 GEMM</translation></message>
    <message><source>%1 All %2 GPUs with this fault: %3.</source><translation>%1 有此故障的全部 %2 块 GPU：%3。</translation></message>
    <message><source>gave wrong values in %1: %2 in all.</source><translation>在%1中给出了错误的值，共 %2 个。</translation></message>
    <message><source>gave another product in the bf16 GEMM than the GPUs like it.</source><translation>在 bf16 GEMM 中给出的乘积与同类 GPU 不同。</translation></message>
    <message><source>failed in %1: %2.</source><translation>在%1中失败：%2。</translation></message>
    <message><source>reaches %1 %2 in %3, which is %4% below the fleet's %5.</source><translation>在%3中达到 %1 %2，比机群的 %5 低 %4%。</translation></message>
    <message><source>reaches %1 %2 in %3, and must reach %4.</source><translation>在%3中达到 %1 %2，而必须达到 %4。</translation></message>
    <message><source>NVML cannot watch this GPU's events</source><translation>NVML 无法监视此 GPU 的事件</translation></message>
    <message><source>raised Xid %1 under load.</source><translation>在负载下产生了 Xid %1。</translation></message>
    <message><source>could not replace a bad row of its memory.</source><translation>无法替换显存中的坏行。</translation></message>
    <message><source>has a memory error that needs a reset.</source><translation>有需要重置的显存错误。</translation></message>
    <message><source>runs at PCIe Gen%1 x%2 under load, and can do Gen%3 x%4.</source><translation>在负载下以 PCIe Gen%1 x%2 运行，而它可达 Gen%3 x%4。</translation></message>
    <message><source>heat</source><translation>过热</translation></message>
    <message><source>the power supply's brake</source><translation>电源制动</translation></message>
    <message><source>a hardware slowdown</source><translation>硬件降速</translation></message>
    <message><source>was slowed by %1, at up to %2 °C.</source><translation>因%1而降速，最高 %2 °C。</translation></message>
    <message><source>it was not asked for</source><translation>未要求此项</translation></message>
    <message><source>the tests ended before it</source><translation>测试在此之前已结束</translation></message>
    <message><source>another process was using the GPU</source><translation>另一个进程正在使用该 GPU</translation></message>
    <message><source>Nothing needs doing, unless it comes again.</source><translation>除非再次出现，否则无需处理。</translation></message>
    <message><source>Restart the job. This test has no such bug of its own, so return the GPU if it comes again.</source><translation>重启作业。本测试自身没有此类缺陷，若再次出现请退回该 GPU。</translation></message>
    <message><source>Reset the GPU with `nvidia-smi -r`, and test it again. Return it if the fault comes back.</source><translation>用 `nvidia-smi -r` 重置 GPU 后重测。若故障再现请退回。</translation></message>
    <message><source>Reboot the host, and test it again. Return the GPU if the fault comes back.</source><translation>重启主机后重测。若故障再现请退回该 GPU。</translation></message>
    <message><source>Return the GPU, with the output of `nvidia-bug-report.sh`.</source><translation>退回该 GPU，并附上 `nvidia-bug-report.sh` 的输出。</translation></message>
    <message><source>Process %1</source><translation>进程 %1</translation></message>
    <message><source>%1 on %2 does something else than the other ranks, which all wait alike.</source><translation>%2 上的 %1 在做别的事，其他 rank 都以相同方式等待。</translation></message>
    <message><source>All ranks are suspended, as when a scheduler sets a job aside.</source><translation>所有 rank 都被暂停，例如调度器搁置了作业。</translation></message>
    <message><source>%1 on %2 is suspended, by a signal or a debugger.</source><translation>%2 上的 %1 被信号或调试器暂停。</translation></message>
    <message><source>`kill -CONT` on that process lets the job go on, if it has not timed out.</source><translation>若作业尚未超时，对该进程执行 `kill -CONT` 即可让它继续。</translation></message>
    <message><source>Most of the job's ranks have ended. %1 of %2 are left, on %3.</source><translation>作业的大多数 rank 已结束。%2 个中还剩 %1 个，位于 %3。</translation></message>
    <message><source>%1 belongs on %2, which does not answer.</source><translation>%1 应在 %2 上，而该主机没有响应。</translation></message>
    <message><source>%1 belongs on %2, and has no process there. It has ended, or it never started.</source><translation>%1 应在 %2 上，但那里没有它的进程。它已结束，或从未启动。</translation></message>
    <message><source>Read that rank's own output, and `dmesg` on %1 for an out-of-memory kill.</source><translation>请阅读该 rank 自己的输出，并在 %1 上用 `dmesg` 查看是否因内存不足被杀。</translation></message>
    <message><source>Bytes from %1 to %2 get no answer.</source><translation>从 %1 发往 %2 的数据没有应答。</translation></message>
    <message><source>%1 on %2 is held in the kernel, by a driver or a file system.</source><translation>%2 上的 %1 被驱动或文件系统阻塞在内核中。</translation></message>
    <message><source>Nothing moved between the ranks for %1.</source><translation>各 rank 之间已有 %1 没有任何传输。</translation></message>
    <message><source>%1 Inside one host, data may move where the kernel does not count it, so this does not prove a hang.</source><translation>%1 在一台主机内部，数据可能经由内核不统计的途径传输，因此这不能证明挂起。</translation></message>
    <message><source>process %1 on %2 reads or writes %3 a second</source><translation>%2 上的进程 %1 每秒读写 %3</translation></message>
    <message><source>the GPU of process %1 on %2 computes</source><translation>%2 上进程 %1 的 GPU 正在计算</translation></message>
    <message><source>process %1 on %2 is still starting</source><translation>%2 上的进程 %1 仍在启动</translation></message>
    <message><source>every host's RDMA ports carry %1 a second or more</source><translation>每台主机的 RDMA 端口每秒至少传输 %1</translation></message>
    <message><source>its ranks exchange %1 a second</source><translation>各 rank 每秒交换 %1</translation></message>
    <message><source>all its GPUs compute</source><translation>所有 GPU 都在计算</translation></message>
    <message><source>the port's rate</source><translation>端口速率</translation></message>
    <message><source>The links carry more than RDMA gets. A software adapter is limited by the CPU; otherwise look for loss or a limit on RoCE's traffic class.</source><translation>链路的承载能力高于 RDMA 所得。软件适配器受 CPU 限制；否则请检查丢包或对 RoCE 流量类别的限速。</translation></message>
    <message><source>The loss is in the fabric or the adapters, and neither the GPUs nor NCCL have a part in it. Look at loss and congestion, the traffic class, the MTU and the adapters' PCIe links.</source><translation>损失在网络或适配器中，与 GPU 和 NCCL 无关。请检查丢包和拥塞、流量类别、MTU 以及适配器的 PCIe 链路。</translation></message>
    <message><source>The fabric is good, and the way between GPU and adapter is not. Look at ACS, the IOMMU, the GPU's PCIe link, and whether the two share a PCIe switch.</source><translation>网络正常，但 GPU 与适配器之间的通路有问题。请检查 ACS、IOMMU、GPU 的 PCIe 链路，以及二者是否在同一个 PCIe 交换机下。</translation></message>
    <message><source>RDMA works, and NCCL connected with TCP sockets. Look at NCCL_IB_DISABLE, NCCL_NET and the network plugin.</source><translation>RDMA 正常，但 NCCL 使用了 TCP 套接字连接。请检查 NCCL_IB_DISABLE、NCCL_NET 和网络插件。</translation></message>
    <message><source>The fabric is good. GPU memory was not tested by itself, so the loss is in GPUDirect or in NCCL's settings.</source><translation>网络正常。GPU 内存未单独测试，因此损失在 GPUDirect 或 NCCL 的设置中。</translation></message>
    <message><source>The hardware is good, and NCCL does not use it fully. Look at NCCL_NET_GDR_LEVEL, the number of channels and queue pairs, and the CPUs that its threads get.</source><translation>硬件正常，但 NCCL 未充分利用。请检查 NCCL_NET_GDR_LEVEL、通道和队列对的数量，以及其线程可用的 CPU。</translation></message>
    <message><source>The network is good, and NCCL's sockets do not fill it. Look at NCCL_SOCKET_NTHREADS, NCCL_NSOCKS_PERTHREAD, the CPUs that its threads get, and other work on the GPUs.</source><translation>网络正常，但 NCCL 的套接字未能跑满。请检查 NCCL_SOCKET_NTHREADS、NCCL_NSOCKS_PERTHREAD、其线程可用的 CPU，以及 GPU 上的其他任务。</translation></message>
    <message><source>One rail is good, and all at once are not. Look for rails that share a PCIe uplink or an oversubscribed switch, for ports that NCCL leaves out, and at the links between the GPUs.</source><translation>单条 rail 正常，但全部同时运行时不正常。请检查共用 PCIe 上行链路或超额订阅交换机的 rail、NCCL 未使用的端口，以及 GPU 之间的链路。</translation></message>
    <message><source>TCP</source><translation>TCP</translation></message>
    <message><source>RDMA from host memory</source><translation>主机内存 RDMA</translation></message>
    <message><source>RDMA from GPU memory</source><translation>GPU 内存 RDMA</translation></message>
    <message><source>NCCL on one rail</source><translation>单条 rail 上的 NCCL</translation></message>
    <message><source>NCCL on all rails</source><translation>所有 rail 上的 NCCL</translation></message>
    <message><source>%1 reaches %2 GB/s a rail, which is %3% of %4 (%5). %6</source><translation>%1每条 rail 达到 %2 GB/s，是%4（%5）的 %3%。%6</translation></message>
    <message><source>its power limit</source><translation>功耗上限</translation></message>
    <message><source>%1, under load</source><translation>负载下 %1</translation></message>
    <message><source>GPU %1 was slowed by %2, down to %3 MHz at %4 °C</source><translation>GPU %1 因%2而降速，%4 °C 时低至 %3 MHz</translation></message>
    <message><source>GPU %1 was slowed by %2</source><translation>GPU %1 因%2而降速</translation></message>
    <message><source>GPU %1 counted %2 during the run</source><translation>GPU %1 在运行期间计得 %2</translation></message>
    <message><source>%1 counted %2 during the run</source><translation>%1 在运行期间计得 %2</translation></message>
    <message><source>NCCL_COMM_ID decides the interface</source><translation>网络接口由 NCCL_COMM_ID 决定</translation></message>
    <message><source>the device of %1 in /dev/infiniband cannot be opened</source><translation>无法打开 %1 在 /dev/infiniband 中的设备</translation></message>
    <message><source>%1 is not active (%2)</source><translation>%1 未激活（%2）</translation></message>
    <message><source>NCCL_IB_HCA names %1, which the host does not have</source><translation>NCCL_IB_HCA 指定了 %1，但主机上没有它</translation></message>
    <message><source>EFA needs the aws-ofi-nccl plugin, which was not found, so NCCL would use sockets</source><translation>EFA 需要 aws-ofi-nccl 插件，但未找到，因此 NCCL 会使用套接字</translation></message>
    <message><source>GPU %1 has %2 EFA devices beside it, and GPU %3 has %4</source><translation>GPU %1 旁有 %2 个 EFA 设备，而 GPU %3 旁有 %4 个</translation></message>
    <message><source>none of the ports is one that NCCL takes</source><translation>没有 NCCL 会选用的端口</translation></message>
    <message><source>NCCL_IB_HCA matches none of the RDMA ports, so NCCL would use sockets</source><translation>NCCL_IB_HCA 不匹配任何 RDMA 端口，NCCL 将使用套接字</translation></message>
    <message><source>libibverbs is not installed, so NCCL would use sockets</source><translation>未安装 libibverbs，NCCL 将使用套接字</translation></message>
    <message><source>%1 runs at %2 Gbit/s, and the other GPUs' ports at %3</source><translation>%1 运行在 %2 Gbit/s，而其他 GPU 的端口为 %3</translation></message>
    <message><source>%1 in use at %2 Gbit/s</source><translation>%1 个在使用，速率 %2 Gbit/s</translation></message>
    <message><source>libibverbs drives the ports</source><translation>libibverbs 能驱动这些端口</translation></message>
    <message><source>the kernel has %1 (driver %2), and this libibverbs has no provider for it</source><translation>内核中有 %1（驱动 %2），但此 libibverbs 没有对应的 provider</translation></message>
    <message><source>NCCL would mix InfiniBand (%1) and Ethernet (%2)</source><translation>NCCL 会混用 InfiniBand（%1）和以太网（%2）</translation></message>
    <message><source>the GIDs of %1 cannot be read</source><translation>无法读取 %1 的 GID</translation></message>
    <message><source>NCCL_IB_GID_INDEX is %1, and that GID of %2 is empty</source><translation>NCCL_IB_GID_INDEX 为 %1，而 %2 的该 GID 为空</translation></message>
    <message><source>GID %1 of %2 cannot cross a router: %3</source><translation>%2 的 GID %1 无法跨越路由器：%3</translation></message>
    <message><source>%1 has no RoCE v2 GID with an IP address</source><translation>%1 没有带 IP 地址的 RoCE v2 GID</translation></message>
    <message><source>NCCL before 2.21 takes GID 0; set NCCL_IB_GID_INDEX=%1</source><translation>2.21 之前的 NCCL 使用 GID 0；请设置 NCCL_IB_GID_INDEX=%1</translation></message>
    <message><source>each port has a RoCE v2 GID</source><translation>每个端口都有 RoCE v2 GID</translation></message>
    <message><source>the peer-memory module is loaded</source><translation>已加载 peer-memory 模块</translation></message>
    <message><source>there is no peer-memory module, and the driver's kind cannot be read</source><translation>没有 peer-memory 模块，且无法读取驱动类型</translation></message>
    <message><source>the open driver and the kernel allow DMA-BUF</source><translation>开源驱动和内核支持 DMA-BUF</translation></message>
    <message><source>there is neither nvidia_peermem nor DMA-BUF, so data would pass through host memory</source><translation>既没有 nvidia_peermem 也没有 DMA-BUF，数据将经过主机内存</translation></message>
    <message><source>CAP_IPC_LOCK lifts the limit</source><translation>CAP_IPC_LOCK 解除了该限制</translation></message>
    <message><source>the limit cannot be read</source><translation>无法读取该限制</translation></message>
    <message><source>unlimited</source><translation>无限制</translation></message>
    <message><source>a process may lock %1 of memory</source><translation>一个进程可锁定 %1 内存</translation></message>
    <message><source>Grace and Data Direct need it partly on; `rdma_topo check` knows how</source><translation>Grace 和 Data Direct 需要部分开启它；请用 `rdma_topo check` 核对</translation></message>
    <message><source>a virtual machine cannot see its host's setting</source><translation>虚拟机看不到宿主机的设置</translation></message>
    <message><source>the setting cannot be read from this login</source><translation>此登录无法读取该设置</translation></message>
    <message><source>not in the way</source><translation>没有妨碍</translation></message>
    <message><source>ACS on a PCIe switch sends traffic between devices through the CPU</source><translation>PCIe 交换机上的 ACS 使设备间流量绕经 CPU</translation></message>
    <message><source>the IOMMU translates the addresses of GPUs or adapters</source><translation>IOMMU 正在转换 GPU 或网卡的地址</translation></message>
    <message><source>RDMA ports</source><translation>RDMA 端口</translation></message>
    <message><source>Verbs providers</source><translation>Verbs provider</translation></message>
    <message><source>Link layer</source><translation>链路层</translation></message>
    <message><source>GIDs</source><translation>GID</translation></message>
    <message><source>PCIe links of the adapters</source><translation>网卡的 PCIe 链路</translation></message>
    <message><source>GPUDirect RDMA</source><translation>GPUDirect RDMA</translation></message>
    <message><source>ACS</source><translation>ACS</translation></message>
    <message><source>IOMMU</source><translation>IOMMU</translation></message>
    <message><source>%1 have the same address, %2.</source><translation>%1 使用了相同的地址 %2。</translation></message>
    <message><source>%1 is getting worse. %2: %3.</source><translation>%1 正在变差。%2：%3。</translation></message>
    <message><source>%1 was swapped by %2: it was %3, and is %4.</source><translation>%1 在 %2 之前已被更换：原为 %3，现为 %4。</translation></message>
    <message><source>%1 moved from %2 to %3 by %4.</source><translation>%1 在 %4 之前已从 %2 移到 %3。</translation></message>
    <message><source>Its speed was not measured by itself.</source><translation>未单独测量其速度。</translation></message>
    <message><source>Set aside before these stages: %1.</source><translation>在这些阶段之前被搁置：%1。</translation></message>
    <message><source>Retested on %1. Before that: %2.</source><translation>于 %1 重测。此前：%2。</translation></message>
    <message><source>pass</source><translation>通过</translation></message>
    <message><source>Alone</source><translation>单独</translation></message>
    <message><source>With a partner</source><translation>与伙伴</translation></message>
    <message><source>All together</source><translation>全部一起</translation></message>
    <message><source>From the host</source><translation>从主机</translation></message>
    <message><source>To the host</source><translation>到主机</translation></message>
    <message><source>Memory</source><translation>显存</translation></message>
    <message><source>Slowest peer</source><translation>最慢的对端</translation></message>
    <message><source>GEMM</source><translation>GEMM</translation></message>
    <message><source>GEMM in the burn-in</source><translation>老化测试中的 GEMM</translation></message>
    <message><source>PCIe generation</source><translation>PCIe 代数</translation></message>
    <message><source>PCIe lanes</source><translation>PCIe 通道数</translation></message>
    <message><source>NVLinks</source><translation>NVLink 数</translation></message>
    <message><source>Xids</source><translation>Xid 数</translation></message>
    <message><source>New memory errors</source><translation>新的显存错误</translation></message>
    <message><source>Remapped rows</source><translation>已重映射的行</translation></message>
    <message><source>Clock</source><translation>时钟</translation></message>
    <message><source>Hottest</source><translation>最高温度</translation></message>
    <message><source>Hottest in the burn-in</source><translation>老化测试中的最高温度</translation></message>
    <message><source>Sends</source><translation>发送</translation></message>
    <message><source>Receives</source><translation>接收</translation></message>
    <message><source>Network in the burn-in</source><translation>老化测试中的网络</translation></message>
    <message><source>Checks</source><translation>检查</translation></message>
    <message><source>Each rail</source><translation>每条轨道</translation></message>
    <message><source>Each host alone, then in pairs</source><translation>每台主机单独，然后成对</translation></message>
    <message><source>The whole cluster</source><translation>整个集群</translation></message>
    <message><source>Burn-in</source><translation>老化测试</translation></message>
    <message><source>%1 All %2 ports with this fault: %3.</source><translation>%1 有此故障的全部 %2 个端口：%3。</translation></message>
    <message><source>it had no good partner</source><translation>它没有正常的对端</translation></message>
    <message><source>carries no RDMA with GID %1 (%2), %3.</source><translation>使用 GID %1（%2）时 RDMA 不通，%3。</translation></message>
    <message><source>and the ports that work have %1</source><translation>而正常的端口使用 %1</translation></message>
    <message><source>which cannot cross a router</source><translation>该 GID 无法跨越路由器</translation></message>
    <message><source>Its hosts reach each other, so the fault is in its uplinks or in those of the other switch.</source><translation>其下的主机可以互通，因此故障在它或另一台交换机的上行链路。</translation></message>
    <message><source>Its hosts reach each other, so the fault is in its uplinks.</source><translation>其下的主机可以互通，因此故障在它的上行链路。</translation></message>
    <message><source>behind the switch %1</source><translation>位于交换机 %1 之下</translation></message>
    <message><source>%1 ports on the switch %2 fail or are slow together: rail %3 of %4. %5</source><translation>交换机 %2 上的 %1 个端口同时故障或变慢：%4 的 rail %3。%5</translation></message>
    <message><source>Even the better pairs on %1 reach only %2 GB/s, and those on other rails %3.</source><translation>%1 上较好的配对也只有 %2 GB/s，而其他 rail 为 %3。</translation></message>
    <message><source>No two ports on %1 work together, so none can be singled out. For one, %2 %3</source><translation>%1 上没有任何两个端口能互通，因此无法指出某一个。例如，%2 %3</translation></message>
    <message><source>its whole rail is slow or cut</source><translation>其整条 rail 缓慢或中断</translation></message>
    <message><source>With %1 as its partner, %2 %3 %4</source><translation>以 %1 为对端时，%2 %3 %4</translation></message>
    <message><source>Both are good with others, so the fault is on the way between them.</source><translation>二者与其他端口都正常，因此故障在二者之间的路径上。</translation></message>
    <message><source>The fault is at either port or between them; more hosts would tell which.</source><translation>故障在任一端口或二者之间；增加主机才能分辨。</translation></message>
    <message><source>an end of a slow or cut path</source><translation>缓慢或中断路径的一端</translation></message>
    <message><source>Flows that failed between ports that passed when tried again: %1.</source><translation>失败的流数为 %1，其两端端口重试时均已通过。</translation></message>
    <message><source>slow while other ports are busy</source><translation>其他端口繁忙时变慢</translation></message>
    <message><source>These ports are good alone, and slow while all rails are busy: %1.</source><translation>这些端口单独运行正常，但在所有 rail 都繁忙时变慢：%1。</translation></message>
    <message><source>With all ports busy, the better ones reach %1 GB/s, which is less than alone. They share a bottleneck, so they were judged one at a time.</source><translation>所有端口都繁忙时，较好的端口达到 %1 GB/s，低于单独运行时。它们共用一个瓶颈，因此改为逐个判定。</translation></message>
    <message><source>The rails are joined, yet %1 of the %2 paths tried between them fail.</source><translation>各 rail 相互连通，但所试的 %2 条跨 rail 路径中有 %1 条失败。</translation></message>
    <message><source>No path leads from one rail to another. Many fabrics are built so; NCCL_CROSS_NIC=0 keeps NCCL on one rail.</source><translation>各 rail 之间没有路径。许多网络就是这样设计的；NCCL_CROSS_NIC=0 可让 NCCL 保持在同一条 rail 上。</translation></message>
    <message><source>Paths lead from each rail to the next.</source><translation>每条 rail 都有通往下一条的路径。</translation></message>
    <message><source>Paths join some rails, and others stand apart.</source><translation>部分 rail 相互连通，其余彼此独立。</translation></message>
    <message><source>Other hosts have an RDMA port where these are missing or left out by NCCL_IB_HCA: %1.</source><translation>其他主机在这些位置有 RDMA 端口，而这些端口缺失或被 NCCL_IB_HCA 排除：%1。</translation></message>
    <message><source>No other host uses a port in the same place as %1, so that rail was not tested.</source><translation>没有其他主机使用与 %1 位置相同的端口，因此未测试该 rail。</translation></message>
    <message><source>rail %1 (%2)</source><translation>rail %1（%2）</translation></message>
    <message><source>rank %1 made %2 calls, and a replay takes %3; record fewer steps</source><translation>rank %1 有 %2 次调用，而重放最多接受 %3 次；请少记录几步</translation></message>
    <message><source>it holds no call between two ranks or more</source><translation>其中没有涉及两个或更多 rank 的调用</translation></message>
    <message><source>%1 calls of '%2' cannot be replayed, and were left out.</source><translation>%1 次“%2”调用无法重放，已略过。</translation></message>
    <message><source>Elements of %1 are replayed as single bytes.</source><translation>%1 类型的元素按单字节重放。</translation></message>
    <message><source>In %1 collectives the ranks' calls differ, so one of them stands for all.</source><translation>有 %1 次集合通信中各 rank 的调用不一致，因此以其中一种为准。</translation></message>
    <message><source>All-to-alls are replayed evenly, and a root that is not recorded is the group's first rank.</source><translation>all-to-all 按均分重放；未记录根的调用以组内第一个 rank 为根。</translation></message>
    <message><source>The dumps hold only the calls that were under way, so this is a small part of a step.</source><translation>转储只包含当时未完成的调用，因此这只是一步中的一小部分。</translation></message>
    <message><source>%1 holds no Flight Recorder dump and no COLL line; record the job with NCCL_DEBUG=INFO and NCCL_DEBUG_SUBSYS=INIT,COLL</source><translation>%1 中没有 Flight Recorder 转储，也没有 COLL 行；请用 NCCL_DEBUG=INFO 和 NCCL_DEBUG_SUBSYS=INIT,COLL 记录作业</translation></message>
    <message><source>%1 could not be read to its end: %2.</source><translation>无法将 %1 读到末尾：%2。</translation></message>
    <message><source>The test</source><translation>该测试</translation></message>
    <message><source>%1 dips to %2 GB/s at %3, from %4 GB/s at %5, and recovers at larger sizes.</source><translation>%1 在 %3 时跌至 %2 GB/s（%5 时为 %4 GB/s），在更大的消息下恢复。</translation></message>
    <message><source>%1 collapses to %2 GB/s at %3, from %4 GB/s at %5, and does not recover.</source><translation>%1 在 %3 时骤降至 %2 GB/s（%5 时为 %4 GB/s），且未恢复。</translation></message>
    <message><source>%1 reaches %2 GB/s with %3, and %4 GB/s in the same test on other hosts.</source><translation>%1 在有 %3 参与时达到 %2 GB/s，而其他主机的同一测试为 %4 GB/s。</translation></message>
    <message><source>the test of all hosts together did not finish</source><translation>全部主机一起的测试未完成</translation></message>
    <message><source>from cycle %1 on</source><translation>从第 %1 轮起</translation></message>
    <message><source>in cycles %1 to %2</source><translation>第 %1 至 %2 轮</translation></message>
    <message><source>%1, %2 into the run</source><translation>%1，运行开始后 %2</translation></message>
    <message><source>a process may open %1 files</source><translation>一个进程可打开 %1 个文件</translation></message>
    <message><source>/dev/shm cannot be read</source><translation>无法读取 /dev/shm</translation></message>
    <message><source>/dev/shm has %1 free</source><translation>/dev/shm 空闲 %1</translation></message>
    <message><source>at least 128 MiB free for each GPU</source><translation>每个 GPU 至少有 128 MiB 空闲</translation></message>
    <message><source>%1 does not load: %2</source><translation>%1 无法加载：%2</translation></message>
    <message><source>in %1, NCCL does not strip the spaces, quotes or 'export' around %2</source><translation>在 %1 中，NCCL 不会去掉 %2 周围的空格、引号或“export”</translation></message>
    <message><source>in %1, %2</source><translation>在 %1 中，%2</translation></message>
    <message><source>sets %1</source><translation>设置了 %1</translation></message>
    <message><source>%1 ranks may use only %2 of the %3 CPUs</source><translation>%1 个 rank 只能使用 %3 个 CPU 中的 %2 个</translation></message>
    <message><source>%1 may be used</source><translation>可使用 %1 个</translation></message>
    <message><source>%1 does not answer, so the agent runs from another folder</source><translation>%1 没有响应，因此代理从另一个文件夹运行</translation></message>
    <message><source>Open files</source><translation>打开文件数</translation></message>
    <message><source>Folders</source><translation>文件夹</translation></message>
    <message><source>nccl.conf</source><translation>nccl.conf</translation></message>
    <message><source>The test was to use RDMA, and NCCL connected the hosts with TCP sockets.</source><translation>测试应使用 RDMA，但 NCCL 用 TCP 套接字连接了各主机。</translation></message>
    <message><source>No connection uses TCP sockets.</source><translation>没有连接使用 TCP 套接字。</translation></message>
    <message><source>The log names no transport; that takes NCCL_DEBUG=INFO.</source><translation>日志没有给出传输方式；这需要 NCCL_DEBUG=INFO。</translation></message>
    <message><source>%1 needs Hopper GPUs or later.</source><translation>%1 需要 Hopper 或更新的 GPU。</translation></message>
    <message><source>%1 needs NCCL %2; the oldest here is %3.</source><translation>%1 需要 NCCL %2；此处最旧的是 %3。</translation></message>
    <message><source>the RDMA back end measures writes between two ports; %1 needs NCCL and a GPU</source><translation>RDMA 后端测量两个端口之间的写操作；%1 需要 NCCL 和 GPU</translation></message>
    <message><source>the RDMA back end has no CUDA graphs (-G), buffer registration (-R) or per-iteration times</source><translation>RDMA 后端不支持 CUDA 图（-G）、缓冲区注册（-R）或逐次迭代计时</translation></message>
    <message><source>the TCP back end runs all_reduce, alltoall and sendrecv; %1 needs NCCL and a GPU</source><translation>TCP 后端只运行 all_reduce、alltoall 和 sendrecv；%1 需要 NCCL 和 GPU</translation></message>
    <message><source>CUDA graphs (-G) and buffer registration (-R) need NCCL and a GPU</source><translation>CUDA 图（-G）和缓冲区注册（-R）需要 NCCL 和 GPU</translation></message>
    <message><source>The TCP back end has sum, prod, max and min; %1 needs NCCL.</source><translation>TCP 后端只有 sum、prod、max 和 min；%1 需要 NCCL。</translation></message>
    <message><source>a quote is never closed</source><translation>引号未闭合</translation></message>
    <message><source>cannot read %1: %2</source><translation>无法读取 %1：%2</translation></message>
    <message><source>%1 is over the limit of %2</source><translation>%1 超过了 %2 的上限</translation></message>
    <message><source>%1 is not a text file</source><translation>%1 不是文本文件</translation></message>
    <message><source>cannot write %1: %2</source><translation>无法写入 %1：%2</translation></message>
    <message><source>malformed record: %1</source><translation>记录格式有误：%1</translation></message>
    <message><source>unknown record: %1</source><translation>未知记录：%1</translation></message>
    <message><source>cannot make a socket pair: %1</source><translation>无法创建套接字对：%1</translation></message>
    <message><source>%1 is not on the PATH</source><translation>%1 不在 PATH 中</translation></message>
    <message><source>cannot run %1: %2</source><translation>无法运行 %1：%2</translation></message>
    <message><source>cannot start a process: %1</source><translation>无法启动进程：%1</translation></message>
    <message><source>the quote in %1 is never closed</source><translation>%1 中的引号未闭合</translation></message>
    <message><source>an internal error: %1</source><translation>内部错误：%1</translation></message>
    <message><source>'%1' is not a size; write it like 8, 64K, 1.5M or 8G</source><translation>“%1”不是大小；请写成 8、64K、1.5M 或 8G</translation></message>
    <message><source>'%1' is over the limit of 1T</source><translation>“%1”超过了 1T 的上限</translation></message>
    <message><source>cannot find %1: %2</source><translation>找不到 %1：%2</translation></message>
    <message><source>timed out: no answer for %1</source><translation>超时：%1 内没有响应</translation></message>
    <message><source>reading the SSH settings: %1</source><translation>读取 SSH 设置：%1</translation></message>
    <message><source>resolving the name: %1</source><translation>解析名称：%1</translation></message>
    <message><source>connecting: %1</source><translation>连接：%1</translation></message>
    <message><source>checking the host key: %1</source><translation>检查主机密钥：%1</translation></message>
    <message><source>authenticating: %1</source><translation>认证：%1</translation></message>
    <message><source>uploading the agent: %1</source><translation>上传代理：%1</translation></message>
    <message><source>starting the agent: %1</source><translation>启动代理：%1</translation></message>
    <message><source>%1 port %2: %3</source><translation>%1 端口 %2：%3</translation></message>
    <message><source>the jump host cannot reach %1 port %2: %3</source><translation>跳板机无法访问 %1 端口 %2：%3</translation></message>
    <message><source>only --transport kubernetes has a manifest</source><translation>只有 --transport kubernetes 才有清单</translation></message>
    <message><source>the agent speaks protocol %1, and this Ringside speaks %2; install them together</source><translation>代理使用协议 %1，而此 Ringside 使用 %2；请将两者一起安装</translation></message>
    <message><source>the set-up step failed: %1</source><translation>准备步骤失败：%1</translation></message>
    <message><source>the login ended before the agent ran: %1</source><translation>登录在代理运行之前就结束了：%1</translation></message>
    <message><source>%1, in %2</source><translation>%1，位于 %2</translation></message>
    <message><source>kubectl gave no answer for %1</source><translation>kubectl 在 %1 内没有响应</translation></message>
    <message><source>kubectl printed more than %1</source><translation>kubectl 的输出超过 %1</translation></message>
    <message><source>kubectl printed no list</source><translation>kubectl 没有输出列表</translation></message>
    <message><source>a run in a job's own pods makes nothing, so it has no manifest</source><translation>在作业自己的 Pod 中运行不会创建任何对象，因此没有清单</translation></message>
    <message><source>In the namespace %1 you may not: %2. Nothing was made</source><translation>在命名空间 %1 中，您无权：%2。未创建任何对象</translation></message>
    <message><source>You may not: list nodes. To do without, name them with --hosts and add --like or --gpus-per-node</source><translation>您无权列出节点。可改用 --hosts 指定节点，并加上 --like 或 --gpus-per-node</translation></message>
    <message><source>The namespace %1 has no pod of '%2'</source><translation>命名空间 %1 中没有“%2”的 Pod</translation></message>
    <message><source>job %1 has %2, and %3 is not among them</source><translation>作业 %1 拥有 %2，其中没有 %3</translation></message>
    <message><source>the ComputeDomain was refused, and -x NCCL_MNNVL_ENABLE=0 tests without one: %1</source><translation>ComputeDomain 被拒绝，可用 -x NCCL_MNNVL_ENABLE=0 在没有它的情况下测试：%1</translation></message>
    <message><source>pod %1 is still pending after %2: %3</source><translation>Pod %1 在 %2 后仍在等待调度：%3</translation></message>
    <message><source>pod %1 cannot start: %2</source><translation>Pod %1 无法启动：%2</translation></message>
    <message><source>pod %1 has not started after %2</source><translation>Pod %1 在 %2 后仍未启动</translation></message>
    <message><source>pod %1 is pending: %2</source><translation>Pod %1 正在等待调度：%2</translation></message>
    <message><source>pod %1 has not started yet</source><translation>Pod %1 尚未启动</translation></message>
    <message><source>no answer for %1</source><translation>%1 内没有响应</translation></message>
    <message><source>That was refused. %1</source><translation>已被拒绝。%1</translation></message>
    <message><source>the connection to the login node was lost</source><translation>与登录节点的连接已丢失</translation></message>
    <message><source>salloc gave no job: %1</source><translation>salloc 没有给出作业：%1</translation></message>
    <message><source>Slurm knows no job %1</source><translation>Slurm 中没有作业 %1</translation></message>
    <message><source>job %1 is %2</source><translation>作业 %1 的状态为 %2</translation></message>
    <message><source>scontrol does not tell the job's GPUs: %1</source><translation>scontrol 没有给出作业的 GPU：%1</translation></message>
    <message><source>the container did not start: %1</source><translation>容器未能启动：%1</translation></message>
    <message><source>no agent ran in the container: %1</source><translation>容器中没有代理运行：%1</translation></message>
    <message><source>the nodes are of several architectures</source><translation>这些节点的架构不一致</translation></message>
    <message><source>ssh -G gave no settings</source><translation>ssh -G 没有给出任何设置</translation></message>
    <message><source>the jump hosts lead in a circle</source><translation>跳板机形成了环路</translation></message>
    <message><source>the jump host %1: %2</source><translation>跳板机 %1：%2</translation></message>
    <message><source>permission denied for user %1 (tried %2)%3</source><translation>用户 %1 被拒绝登录（已尝试 %2）%3</translation></message>
    <message><source>Passphrase for %1:</source><translation>%1 的密码短语：</translation></message>
    <message><source>Password for %1@%2:</source><translation>%1@%2 的密码：</translation></message>
    <message><source>the connection was closed</source><translation>连接已关闭</translation></message>
    <message><source>%1; --transport system-ssh leaves the file to ssh itself</source><translation>%1；--transport system-ssh 可让 ssh 自己读取该文件</translation></message>
    <message><source>libssh takes no _ in a name; install OpenSSH's client, which reads the settings for it</source><translation>libssh 不接受名称中的 _；请安装 OpenSSH 客户端，由它代为读取设置</translation></message>
    <message><source>the host key is revoked: %1 %2</source><translation>主机密钥已被吊销：%1 %2</translation></message>
    <message><source>the host key has changed: %1 %2 is not the one in %3</source><translation>主机密钥已改变：%1 %2 与 %3 中的不同</translation></message>
    <message><source>the host key is unknown and was not accepted: %1 %2</source><translation>主机密钥未知且未被接受：%1 %2</translation></message>
    <message><source>NCCL does not read %1; did you mean %2?</source><translation>NCCL 不读取 %1；是否想用 %2？</translation></message>
    <message><source>%1 is not in the catalogue, and NCCL ignores a name it does not know; the nearest is %2</source><translation>%1 不在目录中，NCCL 会忽略它不认识的名称；最接近的是 %2</translation></message>
    <message><source>NCCL reads %1=%2 as %3; write %4</source><translation>NCCL 会把 %1=%2 读作 %3；请写成 %4</translation></message>
    <message><source>NCCL reads %1=%2 as %3; it takes only numbers, such as 0 or 1</source><translation>NCCL 会把 %1=%2 读作 %3；它只接受数字，如 0 或 1</translation></message>
    <message><source>NCCL does not know '%1' in %2; did you mean %3?</source><translation>NCCL 不认识 %2 中的“%1”；是否想用 %3？</translation></message>
    <message><source>%1 takes names and commas only: NCCL reads spaces, quotes and * as part of a name</source><translation>%1 只接受名称和逗号：NCCL 会把空格、引号和 * 当作名称的一部分</translation></message>
    <message><source>in %1, ^ and = count only at the very start, in that order, and then apply to the whole list</source><translation>在 %1 中，^ 和 = 只有按此顺序写在最前面才有效，且作用于整个列表</translation></message>
    <message><source>%1=%2 lets the loopback interface in, which breaks a run on several hosts; add ,lo</source><translation>%1=%2 没有排除回环接口，会使多主机运行失败；请加上 ,lo</translation></message>
    <message><source>NCCL %1 ignores %2, which came with %3</source><translation>NCCL %1 会忽略 %2，它从 %3 才开始支持</translation></message>
    <message><source>NCCL has ignored %1 since %2</source><translation>NCCL 自 %2 起忽略 %1</translation></message>
    <message><source>there is no nccl-tests program, such as all_reduce_perf, and no OSU one in this command</source><translation>此命令中没有 nccl-tests 程序（如 all_reduce_perf），也没有 OSU 程序</translation></message>
    <message><source>these have no counterpart, and were left out: %1</source><translation>以下各项没有对应设置，已略去：%1</translation></message>
    <message><source>%1 was left out: its value needs a shell to expand it</source><translation>已略去 %1：其值需要 shell 展开</translation></message>
    <message><source>%1 was left out: the command passes it on without giving its value</source><translation>已略去 %1：命令只传递它，未给出其值</translation></message>
    <message><source>%1 %2 was left out: it is not a number</source><translation>已略去 %1 %2：它不是数字</translation></message>
    <message><source>the hosts (%1) were left out: they need a shell to expand them</source><translation>已略去主机（%1）：它们需要 shell 展开</translation></message>
    <message><source>only the part before the colon was read</source><translation>只读取了冒号之前的部分</translation></message>
    <message><source>%1 was left out</source><translation>已略去 %1</translation></message>
    <message><source>%1 %2 was left out: Ringside has nothing like it</source><translation>已略去 %1 %2：Ringside 没有对应的设置</translation></message>
    <message><source>Ringside runs one process for each GPU; the command ran %1 GPUs in one</source><translation>Ringside 为每个 GPU 运行一个进程；该命令在一个进程中使用 %1 个 GPU</translation></message>
    <message><source>--accelerator was left out: the buffer letters imply it, and with both and a managed buffer OSU 5.8 crashes</source><translation>已略去 --accelerator：缓冲区字母已隐含它，且两者与托管缓冲区同用时 OSU 5.8 会崩溃</translation></message>
    <message><source>--accelerator became the buffer letters: without letters OSU measures host memory under a CUDA title</source><translation>--accelerator 已改为缓冲区字母：没有字母时，OSU 会在 CUDA 标题下测量主机内存</translation></message>
    <message><source>the %1 processes are spread evenly over the hosts; Open MPI would fill the first host's slots first</source><translation>%1 个进程平均分布到各主机；Open MPI 则会先占满第一台主机的槽位</translation></message>
    <message><source>the command starts %1 processes, and does not say how many on a host; there will be one for each GPU</source><translation>该命令启动 %1 个进程，但未说明每台主机几个；将为每个 GPU 启动一个</translation></message>
    <message><source>the command asks for %1 nodes without naming them; add the hosts</source><translation>该命令要求 %1 个节点但未指明；请添加主机</translation></message>
    <message><source>%1=%2 was left out: Ringside splits by rail or by node</source><translation>已略去 %1=%2：Ringside 按轨道或按节点分组</translation></message>
    <message><source>a value cannot hold a NUL byte</source><translation>值中不能含有 NUL 字节</translation></message>
    <message><source>unknown key '%1'; did you mean '%2'?</source><translation>未知的键“%1”；是否想用“%2”？</translation></message>
    <message><source>%1:1: the file is empty</source><translation>%1:1：文件为空</translation></message>
    <message><source>a second YAML document starts here; a file holds one</source><translation>此处开始了第二个 YAML 文档；一个文件只能有一个</translation></message>
    <message><source>%1:%2: this is not valid YAML (%3); every line must be 'key: value', indented with spaces</source><translation>%1:%2：不是有效的 YAML（%3）；每行必须是“键: 值”，并用空格缩进</translation></message>
    <message><source>a plain value is expected here</source><translation>此处应为普通值</translation></message>
    <message><source>'%1' is not a format number</source><translation>“%1”不是格式版本号</translation></message>
    <message><source>this file has format %1 and needs a newer Ringside, which reads more than format %2</source><translation>此文件的格式为 %1，需要更新的 Ringside；当前只能读到格式 %2</translation></message>
    <message><source>'key: value' lines are expected here</source><translation>此处应为“键: 值”行</translation></message>
    <message><source>'%1' is given twice</source><translation>“%1”出现了两次</translation></message>
    <message><source>this host has no name</source><translation>此主机没有名称</translation></message>
    <message><source>%1 is given twice</source><translation>%1 出现了两次</translation></message>
    <message><source>'%1' has no value</source><translation>“%1”没有值</translation></message>
    <message><source>%1: there are no hosts in it</source><translation>%1：其中没有主机</translation></message>
    <message><source>'%1' is neither variables nor interface</source><translation>“%1”既不是 variables 也不是 interface</translation></message>
    <message><source>Include %1 was not followed</source><translation>未跟随 Include %1</translation></message>
    <message><source>%1 in line %2 was not carried over; it applies when the file is the ssh_config in use</source><translation>第 %2 行的 %1 未被带入；当该文件就是所用的 ssh_config 时它仍然生效</translation></message>
    <message><source>'%1' is not key=value</source><translation>“%1”不是 键=值</translation></message>
    <message><source>the gpus column was read as a number of GPUs; to choose GPUs, write a range such as 4-4</source><translation>gpus 列被读作 GPU 数量；要选择 GPU，请写成 4-4 这样的范围</translation></message>
    <message><source>the gpus column was left out: it is no list of GPUs</source><translation>已略去 gpus 列：它不是 GPU 列表</translation></message>
    <message><source>the row has %1 cells and the header has %2; quote a cell that holds a '%3'</source><translation>该行有 %1 个单元格，而表头有 %2 个；含“%3”的单元格请加引号</translation></message>
    <message><source>'%1' looks like a title, not a host; put a # before it</source><translation>“%1”像是标题而非主机；请在前面加 #</translation></message>
    <message><source>%1: all its nodes are down or not ready</source><translation>%1：其中所有节点都已宕机或未就绪</translation></message>
    <message><source>left out, as down or not ready: %1</source><translation>因宕机或未就绪而略去：%1</translation></message>
    <message><source>left out, as the control plane: %1</source><translation>因属于控制平面而略去：%1</translation></message>
    <message><source>kept, though busy or drained: %1</source><translation>虽繁忙或已排空，仍予保留：%1</translation></message>
    <message><source>'%1' is not a host name or address</source><translation>“%1”不是主机名或地址</translation></message>
    <message><source>%1 must be a number from %2 to %3, not '%4'</source><translation>%1 必须是 %2 到 %3 之间的数字，而不是“%4”</translation></message>
    <message><source>'%1' is not a range; write it like [01-08,12]</source><translation>“%1”不是范围；请写成 [01-08,12]</translation></message>
    <message><source>the range [%1] runs backwards</source><translation>范围 [%1] 的顺序颠倒了</translation></message>
    <message><source>the range [%1] makes more than %2 hosts</source><translation>范围 [%1] 生成的主机超过 %2 台</translation></message>
    <message><source>the range [] is empty</source><translation>范围 [] 为空</translation></message>
    <message><source>'%1' lacks its closing %2</source><translation>“%1”缺少闭合的 %2</translation></message>
    <message><source>'%1' must follow a host name</source><translation>“%1”必须跟在主机名之后</translation></message>
    <message><source>'%1' is not a user name</source><translation>“%1”不是用户名</translation></message>
    <message><source>unknown host key '%1'; did you mean '%2'?</source><translation>未知的主机设置“%1”；是否想用“%2”？</translation></message>
    <message><source>'%1' is too long for a host name</source><translation>“%1”作为主机名太长</translation></message>
    <message><source>'%1' lacks its closing ]</source><translation>“%1”缺少闭合的 ]</translation></message>
    <message><source>'%1' makes more than %2 hosts</source><translation>“%1”生成的主机超过 %2 台</translation></message>
    <message><source>'%1' has no user before the @</source><translation>“%1”的 @ 之前没有用户</translation></message>
    <message><source>there are more than %1 hosts</source><translation>主机超过 %1 台</translation></message>
    <message><source>hosts are named more than %1 times</source><translation>主机被提及的次数超过 %1 次</translation></message>
    <message><source>%1 is listed twice, with %2 '%3' and '%4'</source><translation>%1 列出了两次，%2 分别为“%3”和“%4”</translation></message>
    <message><source>'%1' is not a variable name: use letters, digits and _</source><translation>“%1”不是变量名：请使用字母、数字和 _</translation></message>
    <message><source>'%1' has no value; write NAME=VALUE</source><translation>“%1”没有值；请写成 名称=值</translation></message>
    <message><source>%1 was left out: its value is a template</source><translation>已略去 %1：它的值是模板</translation></message>
    <message><source>%1 was left out: its value comes from the cluster</source><translation>已略去 %1：它的值来自集群</translation></message>
    <message><source>the image %1 and the rest of the pods' set-up were left out</source><translation>已略去镜像 %1 和 Pod 的其余设置</translation></message>
    <message><source>line %1 of the manifest: %2</source><translation>清单第 %1 行：%2</translation></message>
    <message><source>only the first test was read; more follow it: %1</source><translation>只读取了第一个测试；其后还有：%1</translation></message>
    <message><source>$%1 has no value here, so the script's default was taken: %2</source><translation>$%1 在此没有值，因此采用脚本的默认值：%2</translation></message>
    <message><source>the script's variables grow too long</source><translation>脚本中的变量变得过长</translation></message>
    <message><source>%1 was left out: the script sets it without exporting it</source><translation>已略去 %1：脚本设置了它，但没有导出</translation></message>
    <message><source>the script repeats the test for each $%1 of %2; the first was taken</source><translation>脚本对 %2 中的每个 $%1 重复该测试；已采用第一个</translation></message>
    <message><source>these steps were left out, and --setup can run them: %1</source><translation>已略去以下步骤，可用 --setup 运行它们：%1</translation></message>
    <message><source>there is no %1 '%2'; none has been saved</source><translation>没有 %1“%2”；尚未保存过任何一个</translation></message>
    <message><source>there is no %1 '%2'; did you mean '%3'?</source><translation>没有 %1“%2”；是否想用“%3”？</translation></message>
    <message><source>'%1' cannot name a %2: use up to 100 characters, without / , ; or a leading dot</source><translation>“%1”不能作为 %2 的名称：最多 100 个字符，不含 / , ; 且不以点开头</translation></message>
    <message><source>'%1' comes with Ringside and cannot be deleted</source><translation>“%1”随 Ringside 提供，不能删除</translation></message>
    <message><source>a host list needs at least one host</source><translation>主机列表至少需要一台主机</translation></message>
    <message><source>no interface with an address matches '%1'; there are %2</source><translation>没有带地址的接口匹配“%1”；现有：%2</translation></message>
    <message><source>'%1' is not a job's number</source><translation>“%1”不是作业号</translation></message>
    <message><source>under Slurm, attach needs the number of a running job; add --job</source><translation>在 Slurm 下，attach 需要运行中作业的编号；请加上 --job</translation></message>
    <message><source>attach looks at a job's containers from their hosts, so it takes no image</source><translation>attach 从主机上查看作业的容器，因此不接受镜像</translation></message>
    <message><source>mounts are for a container; add --image</source><translation>挂载用于容器；请加上 --image</translation></message>
    <message><source>under Slurm, CUDA_VISIBLE_DEVICES would reach GPUs that belong to other jobs; use ranks_per_host or a host's gpus</source><translation>在 Slurm 下，CUDA_VISIBLE_DEVICES 会触及属于其他作业的 GPU；请使用 ranks_per_host 或主机的 gpus</translation></message>
    <message><source>under Kubernetes, attach needs a job's name or a selector; add --job</source><translation>在 Kubernetes 中，attach 需要作业名称或选择器；请加上 --job</translation></message>
    <message><source>Kubernetes needs an image for the pods: add --image, or --like with a pod or job to copy</source><translation>Kubernetes 需要 Pod 的镜像：请加上 --image，或用 --like 指定要复制的 Pod 或作业</translation></message>
    <message><source>--job uses that job's pods as they are; to make pods like them, use --like</source><translation>--job 直接使用该作业的 Pod；要创建与之相同的 Pod，请用 --like</translation></message>
    <message><source>login, partition, account and the like are for Slurm; add --transport slurm</source><translation>login、partition、account 等用于 Slurm；请加上 --transport slurm</translation></message>
    <message><source>context, namespace, node selector and the like are for Kubernetes; add --transport kubernetes</source><translation>context、namespace、节点选择器等用于 Kubernetes；请加上 --transport kubernetes</translation></message>
    <message><source>job, nodes, image and the like need a scheduler; add --transport slurm or --transport kubernetes</source><translation>job、nodes、image 等需要调度器；请加上 --transport slurm 或 --transport kubernetes</translation></message>
    <message><source>the RDMA back end goes with no tool, profiler or replay</source><translation>RDMA 后端不能与工具、性能分析器或重放同用</translation></message>
    <message><source>the RDMA back end tests ports, so it has no ranks to count or split; choose ports with --hca</source><translation>RDMA 后端测试的是端口，没有可计数或拆分的 rank；请用 --hca 选择端口</translation></message>
    <message><source>the RDMA back end takes --buffers H or --buffers D, not '%1'</source><translation>RDMA 后端接受 --buffers H 或 --buffers D，而不是“%1”</translation></message>
    <message><source>the smallest size (-b %1) is above the largest (-e %2); both default to 32M</source><translation>最小大小（-b %1）大于最大大小（-e %2）；两者默认均为 32M</translation></message>
    <message><source>the sweep has more than %1 sizes; use a factor (-f 2) or a larger step (-i)</source><translation>扫描的大小超过 %1 个；请使用倍数（-f 2）或更大的步长（-i）</translation></message>
    <message><source>per-iteration times are kept for at most 100000 iterations (-n)</source><translation>逐次耗时最多保留 100000 次迭代（-n）</translation></message>
    <message><source>per-iteration times cannot be taken inside a CUDA graph (-G)</source><translation>CUDA 图（-G）中无法测量逐次耗时</translation></message>
    <message><source>%1 needs a test that ends, and -N 0 repeats until stopped</source><translation>%1 需要会结束的测试，而 -N 0 会一直重复到被停止</translation></message>
    <message><source>the GPU back end goes with no tuning, tool, profiler or replay</source><translation>GPU 后端不能与调优、工具、性能分析器或重放同用</translation></message>
    <message><source>a replay or a workload is a plain run that ends, with no other task, tool, profiler or split</source><translation>重放或负载是会结束的普通运行，不能与其他任务、工具、性能分析器或分组同用</translation></message>
    <message><source>give --replay or --workload, not both</source><translation>--replay 和 --workload 只能给出一个</translation></message>
    <message><source>beside, buffers and the tool's test, path and arguments need a tool; add --tool nccl-tests, osu or nvshmem</source><translation>beside、buffers 以及工具的测试、路径和参数都需要指定工具；请加上 --tool nccl-tests、osu 或 nvshmem</translation></message>
    <message><source>%1 runs Ringside's own benchmark, with no other tool and no profiler</source><translation>%1 只运行 Ringside 自带的基准测试，不能使用其他工具或性能分析器</translation></message>
    <message><source>only Ringside's own benchmark can put several ranks on a GPU</source><translation>只有 Ringside 自带的基准测试能在一块 GPU 上放置多个 rank</translation></message>
    <message><source>Verdicts</source><translation>判定</translation></message>
    <message><source>Isolate</source><translation>定位</translation></message>
    <message><source>GPU tests and burn-in</source><translation>GPU 测试与老化测试</translation></message>
    <message><source>Replay</source><translation>重放</translation></message>
    <message><source>Reaching the hosts</source><translation>连接主机</translation></message>
    <message><source>Slurm and Kubernetes</source><translation>Slurm 与 Kubernetes</translation></message>
    <message><source>Slurm</source><translation>Slurm</translation></message>
    <message><source>Kubernetes</source><translation>Kubernetes</translation></message>
    <message><source>Other tools</source><translation>其他工具</translation></message>
    <message><source>'%1' is not a whole number from %2 to %3</source><translation>“%1”不是 %2 到 %3 之间的整数</translation></message>
    <message><source>a size must be at least 1 byte</source><translation>大小至少为 1 字节</translation></message>
    <message><source>'%1' is not a number of seconds from 0.5 to 86400</source><translation>“%1”不是 0.5 到 86400 之间的秒数</translation></message>
    <message><source>'%1' is not a number from %2 to %3</source><translation>“%1”不是 %2 到 %3 之间的数字</translation></message>
    <message><source>'%1' is not a time of up to 30 days, such as 90s, 30m or 8h</source><translation>“%1”不是 30 天以内的时长，例如 90s、30m 或 8h</translation></message>
    <message><source>'%1' is neither true nor false</source><translation>“%1”既不是 true 也不是 false</translation></message>
    <message><source>'%1' is unknown; did you mean '%2'? The choices are %3</source><translation>未知的“%1”；是否想用“%2”？可选：%3</translation></message>
    <message><source>name at least one of %1, or all</source><translation>请至少指定 %1 之一，或 all</translation></message>
    <message><source>'%1' starts with a dash or has a control character</source><translation>“%1”以短横线开头或含有控制字符</translation></message>
    <message><source>'%1' is not a JSON object of at most 64 KiB</source><translation>“%1”不是不超过 64 KiB 的 JSON 对象</translation></message>
    <message><source>'%1' is not one host</source><translation>“%1”不是单台主机</translation></message>
    <message><source>'%1' is not one or two of H, D, MH and MD</source><translation>“%1”不是 H、D、MH、MD 中的一个或两个</translation></message>
    <message><source>What to call the run</source><translation>此运行的名称</translation></message>
    <message><source>A note kept with the profile</source><translation>随配置保存的备注</translation></message>
    <message><source>run, check, isolate, tune, accept, attach or ladder</source><translation>run、check、isolate、tune、accept、attach 或 ladder</translation></message>
    <message><source>Such as 'node[1-4],user@other:2222'; default: this machine, without SSH</source><translation>例如 'node[1-4],user@other:2222'；默认为本机，不用 SSH</translation></message>
    <message><source>A saved host list</source><translation>已保存的主机列表</translation></message>
    <message><source>A hostfile, inventory, ssh_config or CSV</source><translation>hostfile、清单、ssh_config 或 CSV</translation></message>
    <message><source>Read instead of ~/.ssh/config</source><translation>代替 ~/.ssh/config 读取</translation></message>
    <message><source>auto takes NCCL where every host has a GPU and TCP where none has; rdma tests the ports, and gpu the GPUs</source><translation>auto 在每台主机都有 GPU 时使用 NCCL，都没有时使用 TCP；rdma 测试端口，gpu 测试 GPU</translation></message>
    <message><source>Such as all_reduce,sendrecv, or all</source><translation>例如 all_reduce,sendrecv 或 all</translation></message>
    <message><source>auto is one rank for each GPU</source><translation>auto 表示每个 GPU 一个 rank</translation></message>
    <message><source>Ranks that share each GPU, with NCCL 2.30 or later; such results get no band</source><translation>共用每块 GPU 的 rank 数，需要 NCCL 2.30 或更高版本；此类结果没有预期区间</translation></message>
    <message><source>The network interface to use; a leading ^ or = is NCCL's own syntax</source><translation>要使用的网络接口；开头的 ^ 或 = 是 NCCL 自身的语法</translation></message>
    <message><source>The RDMA adapters to use, such as mlx5_0,mlx5_1</source><translation>要使用的 RDMA 网卡，例如 mlx5_0,mlx5_1</translation></message>
    <message><source>A preset to apply; later ones win</source><translation>要应用的预设；靠后的优先</translation></message>
    <message><source>The libnccl to load on the hosts</source><translation>要在主机上加载的 libnccl</translation></message>
    <message><source>The smallest message</source><translation>最小的消息</translation></message>
    <message><source>The largest message</source><translation>最大的消息</translation></message>
    <message><source>Multiplies the size at each step, when above 1</source><translation>大于 1 时，每一步将大小乘以此值</translation></message>
    <message><source>Added to the size at each step, when there is no factor</source><translation>没有倍数时，每一步给大小加上此值</translation></message>
    <message><source>Timed iterations for each size</source><translation>每个大小的计时迭代次数</translation></message>
    <message><source>Warm-up iterations</source><translation>预热迭代次数</translation></message>
    <message><source>Operations grouped into one iteration</source><translation>合并为一次迭代的操作数</translation></message>
    <message><source>Repeats of the sweep; 0 repeats until stopped</source><translation>扫描的重复次数；0 表示一直重复到被停止</translation></message>
    <message><source>Such as float or half,bfloat16, or all</source><translation>例如 float、half,bfloat16 或 all</translation></message>
    <message><source>sum, prod, max, min, avg, mulsum or all</source><translation>sum、prod、max、min、avg、mulsum 或 all</translation></message>
    <message><source>The root rank; all or -1 takes each in turn</source><translation>根 rank；all 或 -1 表示轮流担任</translation></message>
    <message><source>Validation rounds; 0 turns checking off</source><translation>校验轮数；0 表示关闭校验</translation></message>
    <message><source>The time over ranks: rank0 (0), mean (1), min (2) or max (3)</source><translation>各 rank 耗时的取法：rank0 (0)、mean (1)、min (2) 或 max (3)</translation></message>
    <message><source>Captures the loop in a CUDA graph and launches it N times</source><translation>将循环捕获为 CUDA 图并启动 N 次</translation></message>
    <message><source>Buffer registration: none (0), local (1) or symmetric (2)</source><translation>缓冲区注册：none (0)、local (1) 或 symmetric (2)</translation></message>
    <message><source>Keeps percentiles over the iterations</source><translation>保留各次迭代的百分位数</translation></message>
    <message><source>Runs one group for each rail or each node, all at once</source><translation>每个轨道或每个节点一组，同时运行</translation></message>
    <message><source>Checks the hosts and the paths between them first</source><translation>先检查主机及其间的路径</translation></message>
    <message><source>Reads the GPUs and links during the run</source><translation>运行期间读取 GPU 和链路的状态</translation></message>
    <message><source>How long no rank may make progress before the run is ended</source><translation>所有 rank 都没有进展多久之后结束运行</translation></message>
    <message><source>Fails when the large sizes stay below this; 0 is no limit</source><translation>大消息的带宽低于此值即失败；0 表示不限</translation></message>
    <message><source>Fails when the smallest size takes longer; 0 is no limit</source><translation>最小消息的耗时超过此值即失败；0 表示不限</translation></message>
    <message><source>Fails, and does not only warn, below the expected band</source><translation>低于预期区间时判为失败，而不只是警告</translation></message>
    <message><source>The rate of one NIC, for the expected band; 0 reads it from the hosts</source><translation>单块网卡的速率，用于计算预期区间；0 表示从主机读取</translation></message>
    <message><source>Isolate: tests every pair of hosts</source><translation>定位：测试每一对主机</translation></message>
    <message><source>Isolate: how far below the best a group may be</source><translation>定位：一组最多可比最佳值低多少</translation></message>
    <message><source>Isolate: the size of a group's message</source><translation>隔离：每组消息的大小</translation></message>
    <message><source>Isolate: a group's iterations between two readings</source><translation>隔离：每组两次读数之间的迭代次数</translation></message>
    <message><source>Tune: a variable, or nccl_library, and the values to try</source><translation>调优：变量或 nccl_library，以及要尝试的取值</translation></message>
    <message><source>Tune: the trials of each candidate</source><translation>调优：每个候选的试验次数</translation></message>
    <message><source>Attach: one of several jobs, by its number or id in the list</source><translation>附加：按列表中的序号或 id 选择多个作业中的一个</translation></message>
    <message><source>Attach: stays on until the job hangs or ends</source><translation>附加：持续监视，直到作业挂起或结束</translation></message>
    <message><source>Attach: lets py-spy pause a stuck job's ranks, for their native stacks</source><translation>附加：允许 py-spy 暂停已卡住作业的 rank，以获取原生调用栈</translation></message>
    <message><source>Attach: the silence that means a hang; 0 is 6 s, or 15 s for a watch, or more if the job's steps are longer</source><translation>附加：静默多久算挂起；0 表示 6 秒，监视时为 15 秒，作业的步骤更长时会延长</translation></message>
    <message><source>Runs the collectives of a job's dumps, COLL log or attach run</source><translation>运行作业的转储、COLL 日志或附加记录中的集合通信</translation></message>
    <message><source>Runs the calls of fsdp, tensor-parallel or moe training, at the size of -e</source><translation>按 -e 的大小运行 fsdp、tensor-parallel 或 moe 训练的调用</translation></message>
    <message><source>RDMA: the writes that are in flight at once</source><translation>RDMA：同时在途的写操作数</translation></message>
    <message><source>How long each GPU multiplies matrices; 0 leaves that out</source><translation>每块 GPU 做矩阵乘法的时长；0 表示跳过</translation></message>
    <message><source>The side of those square matrices</source><translation>这些方阵的边长</translation></message>
    <message><source>Fails a GPU below this; 0 takes the floor of its model</source><translation>低于此值的 GPU 判为失败；0 表示采用其型号的下限</translation></message>
    <message><source>Accept: loads GPUs and network together at the end, such as 8h</source><translation>验收：最后同时给 GPU 和网络加载，例如 8h</translation></message>
    <message><source>ssh, system-ssh, slurm, kubernetes, kubectl, docker, or a command with {host} in it</source><translation>ssh、system-ssh、slurm、kubernetes、kubectl、docker，或含 {host} 的命令</translation></message>
    <message><source>Jump hosts, the nearest first; overrides ProxyJump</source><translation>跳板机，由近及远；优先于 ProxyJump</translation></message>
    <message><source>Runs in a login shell on each host first, such as 'module load nccl'</source><translation>先在每台主机的登录 shell 中执行，例如 'module load nccl'</translation></message>
    <message><source>Joins a job and leaves it running: Slurm's number, or a name or label selector in Kubernetes</source><translation>加入一个作业且不结束它：Slurm 的作业号，或 Kubernetes 中的名称或标签选择器</translation></message>
    <message><source>How many nodes; auto is the hosts named or selected, or one</source><translation>节点数量；auto 表示指定或选中的主机，否则为一个</translation></message>
    <message><source>GPUs on each node; all takes whole nodes</source><translation>每个节点的 GPU 数；all 表示占用整个节点</translation></message>
    <message><source>The container to test in: a pod's image, or one for pyxis or Apptainer</source><translation>测试所用的容器：Pod 的镜像，或 pyxis、Apptainer 的镜像</translation></message>
    <message><source>Kubernetes: the context; default: kubectl's current one</source><translation>Kubernetes：上下文；默认为 kubectl 的当前上下文</translation></message>
    <message><source>Kubernetes: the namespace; default: the context's</source><translation>Kubernetes：命名空间；默认取自上下文</translation></message>
    <message><source>Kubernetes: takes the nodes with these labels, such as pool=h100</source><translation>Kubernetes：选取带这些标签的节点，例如 pool=h100</translation></message>
    <message><source>Kubernetes: copies image, devices, volumes and variables from this pod or job</source><translation>Kubernetes：从此 Pod 或作业复制镜像、设备、卷和变量</translation></message>
    <message><source>Kubernetes: pods that are not root and have no IPC_LOCK, for Pod Security</source><translation>Kubernetes：Pod 不以 root 运行且没有 IPC_LOCK，以满足 Pod Security</translation></message>
    <message><source>Kubernetes: a merge patch for each pod</source><translation>Kubernetes：应用于每个 Pod 的合并补丁</translation></message>
    <message><source>Kubernetes: how long a pod may wait for its node, such as 10m</source><translation>Kubernetes：Pod 等待节点的最长时间，例如 10m</translation></message>
    <message><source>Slurm: the login node; default: this machine</source><translation>Slurm：登录节点；默认为本机</translation></message>
    <message><source>Slurm: the partition</source><translation>Slurm：分区</translation></message>
    <message><source>Slurm: the time limit; default: 30 minutes</source><translation>Slurm：时限；默认 30 分钟</translation></message>
    <message><source>Slurm: the account to charge</source><translation>Slurm：计费账户</translation></message>
    <message><source>Slurm: more options for salloc</source><translation>Slurm：salloc 的其他选项</translation></message>
    <message><source>Slurm: folders to mount in the image</source><translation>Slurm：挂载到镜像中的文件夹</translation></message>
    <message><source>What measures: builtin, nccl-tests, osu or nvshmem</source><translation>测量程序：builtin、nccl-tests、osu 或 nvshmem</translation></message>
    <message><source>The tool's programs, such as osu_bw; default: those for the collectives</source><translation>工具的程序，例如 osu_bw；默认按集合通信选择</translation></message>
    <message><source>The tool's folder or program on the hosts; default: looks for it</source><translation>工具在主机上的文件夹或程序；默认自动查找</translation></message>
    <message><source>More options for the tool</source><translation>工具的其他选项</translation></message>
    <message><source>H for host memory, D for GPU memory. OSU also takes MH and MD, and one for each of two ranks</source><translation>H 为主机内存，D 为 GPU 内存。OSU 还接受 MH 和 MD，并可为两个 rank 各指定一个</translation></message>
    <message><source>auto, openmpi, mpich, mvapich, srun, or the path of an mpirun</source><translation>auto、openmpi、mpich、mvapich、srun，或 mpirun 的路径</translation></message>
    <message><source>More options for the launcher</source><translation>启动器的其他选项</translation></message>
    <message><source>Also runs Ringside's own benchmark, and overlays the two</source><translation>同时运行 Ringside 自带的基准测试，并叠加两者</translation></message>
    <message><source>Runs each rank under Nsight and fetches its report</source><translation>在 Nsight 下运行每个 rank 并取回其报告</translation></message>
    <message><source>Task</source><translation>任务</translation></message>
    <message><source>Hostfile</source><translation>主机文件</translation></message>
    <message><source>ssh_config</source><translation>ssh_config</translation></message>
    <message><source>Collective</source><translation>集合通信</translation></message>
    <message><source>Ranks a host</source><translation>每主机 rank</translation></message>
    <message><source>Ranks a GPU</source><translation>每 GPU rank 数</translation></message>
    <message><source>Smallest size</source><translation>最小大小</translation></message>
    <message><source>Largest size</source><translation>最大大小</translation></message>
    <message><source>Factor</source><translation>倍数</translation></message>
    <message><source>Size step</source><translation>大小步长</translation></message>
    <message><source>Operations in a group</source><translation>每组的操作数</translation></message>
    <message><source>Data type</source><translation>数据类型</translation></message>
    <message><source>Reduction</source><translation>归约</translation></message>
    <message><source>Root rank</source><translation>根 rank</translation></message>
    <message><source>Validation rounds</source><translation>校验轮数</translation></message>
    <message><source>Time over the ranks</source><translation>各 rank 耗时的取法</translation></message>
    <message><source>CUDA graph launches</source><translation>CUDA graph 启动次数</translation></message>
    <message><source>Buffer registration</source><translation>缓冲区注册</translation></message>
    <message><source>Keep percentiles of the iterations</source><translation>保留迭代的百分位数</translation></message>
    <message><source>Split into groups</source><translation>分组方式</translation></message>
    <message><source>Check the hosts first</source><translation>先检查主机</translation></message>
    <message><source>Read GPUs and links meanwhile</source><translation>同时读取 GPU 与链路状态</translation></message>
    <message><source>Give up after, s</source><translation>超时，秒</translation></message>
    <message><source>Least bus bandwidth, GB/s</source><translation>最低总线带宽，GB/s</translation></message>
    <message><source>Longest latency, µs</source><translation>最长延迟，µs</translation></message>
    <message><source>Fail below the expected band</source><translation>低于预期范围即失败</translation></message>
    <message><source>Rate of a NIC, Gbit/s</source><translation>网卡速率，Gbit/s</translation></message>
    <message><source>Test every pair of hosts</source><translation>测试每一对主机</translation></message>
    <message><source>Tolerance, %</source><translation>容差，%</translation></message>
    <message><source>Iterations of a group</source><translation>每组的迭代次数</translation></message>
    <message><source>Values to try</source><translation>要尝试的值</translation></message>
    <message><source>Trials of each</source><translation>每个值的试验次数</translation></message>
    <message><source>Which of several jobs</source><translation>多个作业中的哪一个</translation></message>
    <message><source>Stay until it hangs or ends</source><translation>持续观察直到挂起或结束</translation></message>
    <message><source>Pause stuck ranks for stacks</source><translation>暂停卡住的 rank 以获取调用栈</translation></message>
    <message><source>A hang is silence of, s</source><translation>静默多久算挂起，秒</translation></message>
    <message><source>Recording</source><translation>记录</translation></message>
    <message><source>Workload</source><translation>负载</translation></message>
    <message><source>Writes in flight</source><translation>在途写操作</translation></message>
    <message><source>GEMM time</source><translation>GEMM 时长</translation></message>
    <message><source>GEMM size</source><translation>GEMM 大小</translation></message>
    <message><source>Least GEMM rate, TFLOP/s</source><translation>最低 GEMM 速率，TFLOP/s</translation></message>
    <message><source>Transport</source><translation>传输方式</translation></message>
    <message><source>Set-up step</source><translation>准备步骤</translation></message>
    <message><source>Join job</source><translation>加入作业</translation></message>
    <message><source>GPUs a node</source><translation>每节点 GPU</translation></message>
    <message><source>Image</source><translation>镜像</translation></message>
    <message><source>Context</source><translation>上下文</translation></message>
    <message><source>Namespace</source><translation>命名空间</translation></message>
    <message><source>Node labels</source><translation>节点标签</translation></message>
    <message><source>Copy from</source><translation>复制自</translation></message>
    <message><source>Pods without root or IPC_LOCK</source><translation>不用 root 和 IPC_LOCK 的 Pod</translation></message>
    <message><source>Pod overrides</source><translation>Pod 覆盖项</translation></message>
    <message><source>Wait for nodes</source><translation>等待节点</translation></message>
    <message><source>Login node</source><translation>登录节点</translation></message>
    <message><source>Partition</source><translation>分区</translation></message>
    <message><source>Time limit</source><translation>时限</translation></message>
    <message><source>Account</source><translation>账户</translation></message>
    <message><source>salloc options</source><translation>salloc 选项</translation></message>
    <message><source>Mounts</source><translation>挂载</translation></message>
    <message><source>Tool</source><translation>工具</translation></message>
    <message><source>Programs</source><translation>程序</translation></message>
    <message><source>Tool's folder</source><translation>工具所在文件夹</translation></message>
    <message><source>Tool options</source><translation>工具选项</translation></message>
    <message><source>Buffers</source><translation>缓冲区</translation></message>
    <message><source>Launcher</source><translation>启动器</translation></message>
    <message><source>Launcher options</source><translation>启动器选项</translation></message>
    <message><source>Also run Ringside's benchmark</source><translation>同时运行 Ringside 的基准测试</translation></message>
    <message><source>Profiler</source><translation>性能分析器</translation></message>
    <message><source>the script nests its variables too deeply</source><translation>脚本中的变量嵌套过深</translation></message>
    <message><source>a command of the script is longer than %1</source><translation>脚本中有一条命令超过 %1</translation></message>
    <message><source>%1 %2 is not supported: --json prints the results as JSON</source><translation>不支持 %1 %2：--json 可将结果输出为 JSON</translation></message>
    <message><source>%1: '%2' is not a number that it takes</source><translation>%1：“%2”不是它接受的数字</translation></message>
    <message><source>%1 %2 became NCCL_CTA_POLICY=%2</source><translation>%1 %2 已转为 NCCL_CTA_POLICY=%2</translation></message>
    <message><source>%1 %2 was left out: it does not change the results</source><translation>已略去 %1 %2：它不影响结果</translation></message>
    <message><source>%1 %2 is not supported by Ringside's own test; --tool nccl-tests --tool-args '%1 %2' runs it</source><translation>Ringside 自带的测试不支持 %1 %2；可用 --tool nccl-tests --tool-args '%1 %2' 运行</translation></message>
    <message><source>'%1' is none of %2, nor one command with {host} in it</source><translation>“%1”不是 %2 之一，也不是一条含有 {host} 的命令</translation></message>
    <message><source>'%1' is not NAME=value,value</source><translation>“%1”不是 名称=值,值</translation></message>
    <message><source>%1 is named twice</source><translation>%1 被指定了两次</translation></message>
    <message><source>that is more than %1 combinations; vary fewer things at once</source><translation>组合超过 %1 种；请减少同时变动的项</translation></message>
    <message><source>%1: values are nested more than %2 deep</source><translation>%1：值的嵌套超过 %2 层</translation></message>
    <message><source>%1: with its aliases written out, the file has more than %2 values or %3</source><translation>%1：展开别名后，文件超过 %2 个值或 %3</translation></message>
    <message><source>1: the file is over the limit of %1, or of %2 brackets and commas</source><translation>1：文件超过了 %1 或 %2 个括号与逗号的上限</translation></message>
    <message><source>%1%2 has a link, but no subnet manager has made it active.</source><translation>%1%2有链路，但没有子网管理器将其激活。</translation></message>
    <message><source>%1%2 is down.</source><translation>%1%2已断开。</translation></message>
    <message><source>%1 runs at %2 Gbit/s, and most ports like it at %3.</source><translation>%1 以 %2 Gbit/s 运行，而多数同类端口为 %3。</translation></message>
    <message><source>GPU %1 has %2 NVLinks to a peer, and most GPUs have %3.</source><translation>GPU %1 到对端有 %2 条 NVLink，而多数 GPU 有 %3 条。</translation></message>
    <message><source>In %1, GPU %2 reaches %3 GB/s at best, and most GPUs reach %4.</source><translation>在 %1 中，GPU %2 最高只有 %3 GB/s，而多数 GPU 达到 %4。</translation></message>
    <message><source>Both %1 %2 and %3 %4 are installed, and they overwrite each other's libnccl.</source><translation>同时安装了 %1 %2 和 %3 %4，它们会互相覆盖 libnccl。</translation></message>
    <message><source>no call under way</source><translation>没有进行中的调用</translation></message>
    <message><source>no call under way; the last was %1</source><translation>没有进行中的调用；最后一次是 %1</translation></message>
    <message><source>no dump</source><translation>没有转储</translation></message>
    <message><source>queued and not started: %1</source><translation>已排队但未开始：%1</translation></message>
    <message><source>differs: %1</source><translation>不一致：%1</translation></message>
    <message><source>in %1</source><translation>在 %1 中</translation></message>
    <message><source>%3 goes on after lines like this one: %2</source><translation>%3 在这类行之后会继续运行：%2</translation></message>
    <message><source>%3 failed%1, with a message that only follows from an earlier error: %2</source><translation>%3 失败%1，其消息只是更早错误的后果：%2</translation></message>
    <message><source>%3 reported the first failure%1, which does not show its cause: %2</source><translation>%3 报告了第一个失败%1，但从中看不出原因：%2</translation></message>
    <message><source>the host</source><translation>该主机</translation></message>
    <message><source>&lt;its address&gt;</source><translation>&lt;它的地址&gt;</translation></message>
    <message><source>Rank %1</source><translation>Rank %1</translation></message>
    <message><source>Ranks %1</source><translation>Rank %1</translation></message>
    <message><source>Least bandwidth</source><translation>最低带宽</translation></message>
    <message><source>Most latency</source><translation>最高延迟</translation></message>
    <message><source>Expected band</source><translation>预期区间</translation></message>
    <message><source>RDMA in use</source><translation>使用 RDMA</translation></message>
    <message><source>Every host</source><translation>每台主机</translation></message>
    <message><source>Every GPU</source><translation>每块 GPU</translation></message>
    <message><source>The run gave no result to judge.</source><translation>此次运行没有可供判断的结果。</translation></message>
    <message><source>Each process ran as a job of its own, so nothing crossed between them: %1</source><translation>每个进程各自成为一个作业，彼此之间没有通信：%1</translation></message>
    <message><source>%1 processes are each rank 0.</source><translation>%1 个进程都是 rank 0。</translation></message>
    <message><source>the test's banner is printed %1 times.</source><translation>测试的标题打印了 %1 次。</translation></message>
    <message><source>the test's footer is printed %1 times.</source><translation>测试的结尾打印了 %1 次。</translation></message>
    <message><source>%1 processes were started, and the test lists one.</source><translation>启动了 %1 个进程，而测试只列出一个。</translation></message>
    <message><source>%1 processes are each PE 0, on the same GPU: they never formed one job.</source><translation>%1 个进程都是 PE 0，且在同一个 GPU 上：它们从未组成一个作业。</translation></message>
    <message><source>%1 processes are each PE 0: they never formed one job.</source><translation>%1 个进程都是 PE 0：它们从未组成一个作业。</translation></message>
    <message><source>With %1 GPUs in one process, hypercube_perf merges steps that depend on each other, so it gets wrong values on healthy hardware too.</source><translation>一个进程中有 %1 个 GPU 时，hypercube_perf 会合并相互依赖的步骤，因此在正常硬件上也会得到错误的值。</translation></message>
    <message><source>The test ran, but some of the values that arrived are wrong.</source><translation>测试已运行，但收到的部分值是错误的。</translation></message>
    <message><source> over %1</source><translation>，经由 %1</translation></message>
    <message><source> between %1 and %2</source><translation>，位于 %1 与 %2 之间</translation></message>
    <message><source>The ranks finished init, and the log appears to stop at the first %1%2, which never finished.</source><translation>各 rank 已完成初始化，日志似乎停在第一个 %1%2，它始终没有完成。</translation></message>
    <message><source>After %1 results the log appears to stop in the next %2%3.</source><translation>在 %1 条结果之后，日志似乎停在下一个 %2%3。</translation></message>
    <message><source>%1 If it hung there, direct GPU-to-GPU transfers are the suspect; the log does not prove it.</source><translation>%1如果是卡在这里，GPU 之间的直接传输最可疑；日志不能证实这一点。</translation></message>
    <message><source>%1 The log does not prove why; suspect the path: a route, a firewall or the MTU.</source><translation>%1日志不能证明原因；请怀疑路径：路由、防火墙或 MTU。</translation></message>
    <message><source>The log appears to stop during init: ranks started it and none finished.</source><translation>日志似乎停在初始化期间：各 rank 已开始初始化，但都没有完成。</translation></message>
    <message><source>The log appears to stop during init, which a rank on %1 never started.</source><translation>日志似乎停在初始化期间，而 %1 上的某个 rank 从未开始初始化。</translation></message>
    <message><source>The test started, and printed no result.</source><translation>测试已开始，但没有输出任何结果。</translation></message>
    <message><source>The table stops after %1, and the test was to go on to %2.</source><translation>表格在 %1 之后中止，而测试本应进行到 %2。</translation></message>
    <message><source>The table stops after %1, without its footer.</source><translation>表格在 %1 之后中止，没有结尾。</translation></message>
    <message><source> It ran%1.</source><translation>它运行于此%1。</translation></message>
    <message><source>The NCCL in use is a %1 build, while the process loads CUDA %2 libraries: find out which libnccl is loaded.</source><translation>所用的 NCCL 是 %1 版本的构建，而进程加载的是 CUDA %2 的库：请查明加载的是哪个 libnccl。</translation></message>
    <message><source>The NCCL in use is a %1 build.</source><translation>所用的 NCCL 是 %1 版本的构建。</translation></message>
    <message><source>This build defaults to the PMI-2 bootstrap, but Open MPI launched it and offers only PMIx.</source><translation>此构建默认使用 PMI-2 引导，但它由只提供 PMIx 的 Open MPI 启动。</translation></message>
    <message><source>%1 is '%2'.</source><translation>%1 为“%2”。</translation></message>
    <message><source>The test ran to its end, and nothing in the log points to a fault.</source><translation>测试运行到了结束，日志中没有故障迹象。</translation></message>
    <message><source>Nothing in the log points to a fault. It has no end marker, so it does not prove that the job was healthy.</source><translation>日志中没有故障迹象。但它没有结束标记，因此不能证明作业正常。</translation></message>
    <message><source>Only the first %1 results were kept; %2 more were checked and left out.</source><translation>只保留了前 %1 条结果；另有 %2 条经检查后略去。</translation></message>
    <message><source>The job went on after an error that Ringside does not know.</source><translation>作业在一个 Ringside 不认识的错误之后继续运行。</translation></message>
    <message><source>A rank was told to connect to %1, an address that only means something on the peer's own host.</source><translation>某个 rank 被要求连接 %1，而该地址只在对端自己的主机上有意义。</translation></message>
    <message><source>NCCL chose %1 (%2)%3, an interface that other hosts cannot reach.</source><translation>NCCL 选择了 %1（%2）%3，其他主机无法访问该接口。</translation></message>
    <message><source>%1 NCCL_SOCKET_IFNAME=^%2 leaves this one out.</source><translation>%1 NCCL_SOCKET_IFNAME=^%2 可排除此接口。</translation></message>
    <message><source>Sockets are forced, as NCCL_NET=Socket does, although there are %1 ports such as %2.</source><translation>虽然有 %1 端口（如 %2），却像 NCCL_NET=Socket 那样被强制使用套接字。</translation></message>
    <message><source>No RDMA connection uses GPUDirect, so all data is copied through host memory.</source><translation>没有 RDMA 连接使用 GPUDirect，所有数据都经主机内存复制。</translation></message>
    <message><source>The ranks load different versions of NCCL: %1.</source><translation>各 rank 加载了不同版本的 NCCL：%1。</translation></message>
    <message><source>The hosts chose different network transports, which cannot talk to each other: %1.</source><translation>各主机选择了不同的网络传输，彼此无法通信：%1。</translation></message>
    <message><source>%2 must be the same on every rank, and is %1.</source><translation>%2 必须在每个 rank 上相同，而实际为 %1。</translation></message>
    <message><source>At the same point, %1 called %2, while %3 called %4.</source><translation>在同一位置，%1 调用了 %2，而 %3 调用了 %4。</translation></message>
    <message><source>NCCL %1 needs a driver for CUDA %2, and this one goes up to %3.</source><translation>NCCL %1 需要支持 CUDA %2 的驱动，而此驱动最高支持 %3。</translation></message>
    <message><source>The drivers differ: %1.</source><translation>驱动不同：%1。</translation></message>
    <message><source>The GPU models differ: %1.</source><translation>GPU 型号不同：%1。</translation></message>
    <message><source>Other processes hold GPU memory%1, up to %2 MiB on one GPU.</source><translation>其他进程占用了显存%1，单个 GPU 上最多 %2 MiB。</translation></message>
    <message><source>RAS shows that some ranks%1 launched another kind of collective than their peers.</source><translation>RAS 显示部分 rank%1 发起的集合通信种类与其他 rank 不同。</translation></message>
    <message><source>RAS shows that some ranks%1 have launched fewer collectives than others.%2</source><translation>RAS 显示部分 rank%1 发起的集合通信比其他 rank 少。%2</translation></message>
    <message><source> That is a fault only if it stays so.</source><translation>只有持续如此才是故障。</translation></message>
    <message><source> It does not count sends and receives, so some of them may only be waiting.</source><translation>它不统计 send 和 recv，因此其中一些可能只是在等待。</translation></message>
    <message><source>RAS finds that a process%1 has ended.</source><translation>RAS 发现有进程%1已结束。</translation></message>
    <message><source>A process%1 does not answer RAS: it is suspended or stuck, or its host is cut off.</source><translation>有进程%1不响应 RAS：它被挂起或卡住了，或其主机已断开。</translation></message>
    <message><source>%1%2 came last again and again: %3 times in %4 collectives, by about %5 ms each time.</source><translation>%1%2 一再最后到达：%4 次集合通信中有 %3 次，每次约晚 %5 毫秒。</translation></message>
    <message><source> In all, %1 ranks wait.</source><translation>共有 %1 个 rank 在等待。</translation></message>
    <message><source>Dumps of these ranks are from an earlier job, and were not used: %1.</source><translation>这些 rank 的转储来自更早的作业，未被使用：%1。</translation></message>
    <message><source>Dumps of these ranks were taken before the others, while the job still moved, and were not used: %1.</source><translation>这些 rank 的转储早于其他转储，当时作业仍在推进，未被使用：%1。</translation></message>
    <message><source>The dumps hold no calls. Up to PyTorch 2.10 the recorder is off unless TORCH_NCCL_TRACE_BUFFER_SIZE is set.</source><translation>转储中没有调用。在 PyTorch 2.10 及更早版本中，未设置 TORCH_NCCL_TRACE_BUFFER_SIZE 时记录器是关闭的。</translation></message>
    <message><source>In collective %1 of the group %2, the calls differ. %3%4 called %5. %6 called %7.</source><translation>在组 %2 的第 %1 次集合通信中，调用不一致。%3%4 调用了 %5。%6 调用了 %7。</translation></message>
    <message><source>Rank %1 sends %2 elements, where rank %3 receives %4.</source><translation>rank %1 发送 %2 个元素，而 rank %3 接收 %4 个。</translation></message>
    <message><source>Run with TORCH_DISTRIBUTED_DEBUG=DETAIL, which stops at the first call that differs.</source><translation>用 TORCH_DISTRIBUTED_DEBUG=DETAIL 运行，它会在第一个不一致的调用处停止。</translation></message>
    <message><source>%1 had no call under way. %2 waited for rank %3 in %4.%5</source><translation>%1 没有进行中的调用。%2 在 %4 中等待 rank %3。%5</translation></message>
    <message><source>%1 The last call of rank %2 was %3%4.</source><translation>%1 rank %2 的最后一次调用是 %3%4。</translation></message>
    <message><source>, from %1</source><translation>，来自 %1</translation></message>
    <message><source>%1 %2 left no dump.</source><translation>%1 %2 没有留下转储。</translation></message>
    <message><source>While it hangs, `py-spy dump` on that rank shows what it does in place of its next call.</source><translation>挂起期间，对该 rank 执行 `py-spy dump` 可看到它没有发起下一次调用而在做什么。</translation></message>
    <message><source>%1 did not finish a call that the rest of the group finished: %2. The GPU has failed, or the last data never came.%3</source><translation>%1 没有完成组内其他成员已完成的调用：%2。GPU 已失效，或最后的数据没有到达。%3</translation></message>
    <message><source>%1 queued %2, and the GPU never started it while the peers' did. It is stuck in earlier work.%3</source><translation>%1 已将 %2 排队，其他 GPU 已开始，而它的 GPU 始终没有开始。它卡在更早的工作中。%3</translation></message>
    <message><source>%1%2 wait in calls that all their peers have entered alike, such as %3. So the data does not get through, and the dumps do not say where.</source><translation>%1%2 在所有对端都已同样进入的调用中等待，例如 %3。因此是数据无法送达，而转储无法指出位置。</translation></message>
    <message><source>%1 A GPU that is stuck in earlier work looks the same, unless TORCH_NCCL_ENABLE_TIMING=1 is set.</source><translation>%1 除非设置了 TORCH_NCCL_ENABLE_TIMING=1，卡在更早工作中的 GPU 看起来也是这样。</translation></message>
    <message><source>Run `ringside attach` while it hangs, or `ringside check` on these hosts.</source><translation>请在挂起期间运行 `ringside attach`，或在这些主机上运行 `ringside check`。</translation></message>
    <message><source>%1 left no dump, as happens when a rank is killed, is suspended or raises an error. %2 waited for it in %3.</source><translation>%1 没有留下转储，rank 被杀、被暂停或抛出错误时就会这样。%2 在 %3 中等待它。</translation></message>
    <message><source>%1 waited in %2, and the waits lead to ranks whose dumps are not here: %3.</source><translation>%1 在 %2 中等待，而等待关系指向这里没有转储的 rank：%3。</translation></message>
    <message><source>Each host keeps its own dumps: check that all were collected. Then read the output of the ranks that have none.</source><translation>每台主机各自保存转储：请确认已全部收集。然后阅读没有转储的 rank 的输出。</translation></message>
    <message><source>The ranks make their calls in different orders, and wait for each other. %1%2 waited in %3. %4 waited in %5.</source><translation>各 rank 的调用顺序不同，互相等待。%1%2 在 %3 中等待。%4 在 %5 中等待。</translation></message>
    <message><source>Compare the stacks of the two calls.</source><translation>请比较这两次调用的调用栈。</translation></message>
    <message><source>%1 of %2 elements</source><translation>%1（%2 个元素）</translation></message>
    <message><source>In collective %1, rank %2 called %3, while rank %4 called %5.</source><translation>在第 %1 次集合通信中，rank %2 调用了 %3，而 rank %4 调用了 %5。</translation></message>
    <message><source>%1 timed out in collective %2 (%3).</source><translation>%1 在第 %2 次集合通信（%3）中超时。</translation></message>
    <message><source>%1 %2%3 reported no timeout, and so had most likely not entered it.</source><translation>%1 %2%3未报告超时，因此很可能尚未进入该操作。</translation></message>
    <message><source>%1 %2%3 had no collective under way.</source><translation>%1 %2%3没有进行中的集合通信。</translation></message>
    <message><source>The other ranks on %1 lost their connections to its local rank %2.</source><translation>%1 上的其他 rank 失去了与本地 rank %2 的连接。</translation></message>
    <message><source>%1 of %2 stacks wait for their peers, while one%3 is in %4.</source><translation>%2 个调用栈中有 %1 个在等待对端，而有一个%3位于 %4。</translation></message>
    <message><source>A stack shows a rank that waits while it shuts NCCL down, as it does when a peer is gone or still has work queued.</source><translation>调用栈显示某个 rank 在关闭 NCCL 时等待，对端已消失或仍有任务排队时就会如此。</translation></message>
    <message><source>A stack shows a rank that waits for the others to start.</source><translation>调用栈显示某个 rank 在等待其他 rank 启动。</translation></message>
    <message><source>A stack shows a rank that waits in a collective; it does not say for whom.</source><translation>调用栈显示某个 rank 在集合通信中等待，但看不出在等谁。</translation></message>
    <message><source>this machine cannot start another thread: %1</source><translation>本机无法再启动线程：%1</translation></message>
    <message><source>Ringside was suspended for %1, and the agents ended by themselves.</source><translation>Ringside 被挂起了 %1，各代理已自行结束。</translation></message>
    <message><source>the agent ended or its connection was closed</source><translation>代理已结束，或其连接已关闭</translation></message>
    <message><source>the agent ended: %1</source><translation>代理已结束：%1</translation></message>
    <message><source>the agent has not answered for %1</source><translation>代理已有 %1 没有响应</translation></message>
    <message><source>%1 failed in the same way. %2</source><translation>%1 以同样的方式失败。%2</translation></message>
    <message><source>%1 on %2 ended with %3 and reported no error.</source><translation>%2 上的 %1 以 %3 结束，且未报告错误。</translation></message>
    <message><source>Rank %1 on %2: %3.</source><translation>%2 上的 rank %1：%3。</translation></message>
    <message><source>All %1 hosts were lost at the same moment.</source><translation>全部 %1 台主机在同一时刻失去联系。</translation></message>
    <message><source>The agent on %1 stopped answering, and nothing moved for %2.</source><translation>%1 上的代理不再响应，%2 内没有任何进展。</translation></message>
    <message><source>Asking for the GPUs of %1 got no answer for %2.</source><translation>查询 %1 的 GPU，%2 内没有响应。</translation></message>
    <message><source>in %1 at %2</source><translation>（%1，%2）</translation></message>
    <message><source>while starting</source><translation>（启动期间）</translation></message>
    <message><source>while the ranks were finding each other</source><translation>（各 rank 相互发现期间）</translation></message>
    <message><source>while allocating buffers</source><translation>（分配缓冲区期间）</translation></message>
    <message><source>while measuring</source><translation>测量期间</translation></message>
    <message><source>in the first transfer</source><translation>（第一次传输期间）</translation></message>
    <message><source>while shutting down</source><translation>（关闭期间）</translation></message>
    <message><source>%1 on %2 got wrong values: %3 in all.</source><translation>%2 上的 %1 得到了错误的值：共 %3 个。</translation></message>
    <message><source>Results were checked on the host: %1.</source><translation>结果是在主机上校验的：%1。</translation></message>
    <message><source>%1 on %2 was suspended, and the others waited for %3.</source><translation>%2 上的 %1 被挂起，其他 rank 等待了 %3。</translation></message>
    <message><source>Finding or copying the test's files on %1 made no progress for %2.</source><translation>在 %1 上查找或复制测试文件已有 %2 没有进展。</translation></message>
    <message><source>%1 on %2 made no progress for %3 %4.</source><translation>%2 上的 %1 在 %3 内没有进展%4。</translation></message>
    <message><source>No rank made progress for %1 %2.</source><translation>%1 内没有任何 rank 取得进展%2。</translation></message>
    <message><source>its agent does not answer</source><translation>其代理没有响应</translation></message>
    <message><source>suspended</source><translation>已暂停</translation></message>
    <message><source>silent %1; operations finished: %2</source><translation>已静默 %1；已完成的操作：%2</translation></message>
    <message><source>These were slow while another process used them: %1.</source><translation>这些 GPU 在被其他进程使用时较慢：%1。</translation></message>
    <message><source>GPUs that met their limits: %1.</source><translation>达到限值的 GPU：%1。</translation></message>
    <message><source>The GEMM did not run on %1: %2.</source><translation>GEMM 未在 %1 上运行：%2。</translation></message>
    <message><source>The interface chosen on %1 is %2 (%3), which other hosts cannot reach.</source><translation>%1 上选中的接口是 %2（%3），其他主机无法访问。</translation></message>
    <message><source>On %1, TCP connections with %2 cannot be made.</source><translation>在 %1 上，无法与 %2 建立 TCP 连接。</translation></message>
    <message><source>On %1, small packets get through but full-size ones are lost with %2, as when MTUs differ.</source><translation>在 %1 上，与 %2 之间的小包可以通过，而全尺寸的包会丢失，像是 MTU 不一致。</translation></message>
    <message><source>the paths could not be tested</source><translation>无法测试路径</translation></message>
    <message><source>all %1 paths tested on %2 carry full-size packets</source><translation>在 %2 上测试的全部 %1 条路径都能传输全尺寸的包</translation></message>
    <message><source>%1 of %2 paths tested on %3 fail</source><translation>在 %3 上测试的 %2 条路径中有 %1 条失败</translation></message>
    <message><source>%1 All paths work on %2: `--interface %2`.</source><translation>%1在 %2 上所有路径都正常：`--interface %2`。</translation></message>
    <message><source>%1 This host has %2: `--interface %2`.</source><translation>%1此主机有 %2：`--interface %2`。</translation></message>
    <message><source>CUDA does not start on %1: %2.</source><translation>CUDA 在 %1 上无法启动：%2。</translation></message>
    <message><source>NCCL needs a GPU, and there is none on %1.</source><translation>NCCL 需要 GPU，而 %1 上没有。</translation></message>
    <message><source>There is no GPU on %1, though there is on %2, so neither back end suits all hosts.</source><translation>%1 上没有 GPU，而 %2 上有，因此没有适合所有主机的后端。</translation></message>
    <message><source>%1 ranks were asked for on %2, but the number of GPUs to use there is %3.</source><translation>要求在 %2 上运行 %1 个 rank，但那里可用的 GPU 数为 %3。</translation></message>
    <message><source>GPU %1 was asked for on %2, whose last GPU is number %3.</source><translation>要求使用 %2 上的 GPU %1，但其最后一个 GPU 编号为 %3。</translation></message>
    <message><source>Splitting by %1 needs the same number of ranks on every host.</source><translation>按 %1 分组要求每台主机的 rank 数相同。</translation></message>
    <message><source>hypercube needs a power of two ranks, and there are %1.</source><translation>hypercube 要求 rank 数为 2 的幂，而现有 %1 个。</translation></message>
    <message><source>The root is rank %1, but the last rank is %2.</source><translation>根为 rank %1，但最后一个 rank 是 %2。</translation></message>
    <message><source>No host has a GPU, and %1.</source><translation>所有主机都没有 GPU，而%1。</translation></message>
    <message><source>This back end uses no GPU, so its ranks cannot share one. Set the ranks for each host instead.</source><translation>此后端不使用 GPU，因此其 rank 无法共用 GPU。请改为设置每台主机的 rank 数。</translation></message>
    <message><source>Up to %1 ranks share each GPU and take turns on it, so the times say nothing about the hardware.</source><translation>最多 %1 个 rank 共用一块 GPU 并轮流使用，因此耗时不能反映硬件性能。</translation></message>
    <message><source>On a single rank NCCL has no avg or mulsum for 8-bit floats.</source><translation>单个 rank 时，NCCL 不支持 8 位浮点数的 avg 或 mulsum。</translation></message>
    <message><source>A message of %1 does not fit in memory; the most is %2.</source><translation>内存放不下 %1 的消息；最大为 %2。</translation></message>
    <message><source>Sizes above %1 do not fit in memory and were left out.</source><translation>内存放不下超过 %1 的大小，已略去。</translation></message>
    <message><source>%1 of %2 ports carry small and full-size messages both ways</source><translation>%2 个端口中有 %1 个能双向传输小消息和满长度消息</translation></message>
    <message><source>no answer</source><translation>无响应</translation></message>
    <message><source>EFA has no reliable connections for this test, so it can be tested only through NCCL.</source><translation>EFA 没有此测试所需的可靠连接，只能通过 NCCL 测试。</translation></message>
    <message><source>An RDMA test needs two hosts.</source><translation>RDMA 测试需要两台主机。</translation></message>
    <message><source>No two hosts have RDMA ports in the same place.</source><translation>没有两台主机在相同位置有 RDMA 端口。</translation></message>
    <message><source>No RDMA port on %1 is active, can be opened and is allowed by NCCL's variables.</source><translation>%1 上没有处于活动状态、可以打开且被 NCCL 变量允许的 RDMA 端口。</translation></message>
    <message><source>There is no RDMA adapter on %1.</source><translation>%1 上没有 RDMA 适配器。</translation></message>
    <message><source>GPU memory needs a GPU, and there is none on %1.</source><translation>GPU 内存需要 GPU，而 %1 上没有。</translation></message>
    <message><source>The better pairs on %1 reach %2 GB/s, and its ports should give at least %3.</source><translation>%1 上较好的配对达到 %2 GB/s，而其端口应至少达到 %3。</translation></message>
    <message><source>The sizes are too small, or the ports' rate is unknown; --nic-gbps gives it.</source><translation>消息太小，或端口速率未知；可用 --nic-gbps 指定。</translation></message>
    <message><source>A fresh probe passes, so neither end can be named.</source><translation>重新探测通过，因此无法指出是哪一端。</translation></message>
    <message><source>On %1, %2.</source><translation>在 %1 上，%2。</translation></message>
    <message><source>The profiler wrote no report.</source><translation>性能分析器没有写出报告。</translation></message>
    <message><source>The run folder has %1 under profiles/. Times under a profiler are no benchmark results.</source><translation>运行文件夹的 profiles/ 下有 %1。性能分析器下的耗时不是基准测试结果。</translation></message>
    <message><source>probing: %1</source><translation>探测：%1</translation></message>
    <message><source>%1 The TCP paths work and no rank stands out, so the evidence is not enough to name a host.</source><translation>%1TCP 路径正常，也没有异常的 rank，证据不足以指出主机。</translation></message>
    <message><source>%1 No rank stands out, so the evidence is not enough to name one.</source><translation>%1没有异常的 rank，证据不足以指出是哪一个。</translation></message>
    <message><source>%1 is not on the PATH or in the usual folders of %2.</source><translation>%1 不在 %2 的 PATH 或常见文件夹中。</translation></message>
    <message><source>%1 is not at %2 on %3.</source><translation>%3 上的 %2 处没有 %1。</translation></message>
    <message><source>%1 on %2 was built without MPI, so each process would test only itself.</source><translation>%2 上的 %1 构建时未启用 MPI，每个进程只会测试自己。</translation></message>
    <message><source>%1 ended with %2.</source><translation>%1 以 %2 结束。</translation></message>
    <message><source>%1 ended without a result. Its output is in the log.</source><translation>%1 结束时没有结果。其输出在日志中。</translation></message>
    <message><source>%1 of %2 took itself for the first rank, so the processes did not form one job.</source><translation>%2 的 %1 把自己当作第一个 rank，因此各进程没有组成一个作业。</translation></message>
    <message><source>%1 refuses its options: %2. Its usage is in the log.</source><translation>%1 不接受这些选项：%2。其用法见日志。</translation></message>
    <message><source>%1 was built without GPU support, so it would measure host memory.</source><translation>%1 构建时未启用 GPU 支持，测到的将是主机内存。</translation></message>
    <message><source>there are no files in %1</source><translation>%1 中没有文件</translation></message>
    <message><source>a link to a folder that is read already</source><translation>指向已读文件夹的链接</translation></message>
    <message><source>hidden</source><translation>隐藏文件</translation></message>
    <message><source>not a plain file</source><translation>非普通文件</translation></message>
    <message><source>%1 expands to more than %2, the limit for its size; unpack it and name the logs in it</source><translation>%1 解压后超过 %2，这是按其大小设定的上限；请先解压，再指定其中的日志</translation></message>
    <message><source>there are more than %1 files in the input</source><translation>输入中的文件超过 %1 个</translation></message>
    <message><source>encrypted</source><translation>加密文件</translation></message>
    <message><source>inside too many archives</source><translation>嵌套压缩层数过多的文件</translation></message>
    <message><source>empty</source><translation>空文件</translation></message>
    <message><source>the log has more than %1 calls</source><translation>日志中的调用超过 %1 次</translation></message>
    <message><source>the log does not say who is in a communicator of %1 ranks; keep the output of every rank, with NCCL_DEBUG_SUBSYS=INIT,COLL</source><translation>日志没有说明一个 %1 个 rank 的通信器包含哪些成员；请用 NCCL_DEBUG_SUBSYS=INIT,COLL 并保留每个 rank 的输出</translation></message>
    <message><source>it has more than %1 entries</source><translation>条目超过 %1 个</translation></message>
    <message><source>its values are shared far more often than in a real dump</source><translation>其中的值被共用的次数远多于真实转储</translation></message>
    <message><source>it is no Flight Recorder dump</source><translation>它不是 Flight Recorder 转储</translation></message>
    <message><source>a dump's rank is the number that ends its name, and this name has none</source><translation>转储的 rank 是文件名末尾的数字，而此文件名没有数字</translation></message>
    <message><source>the Inspector's files hold more than %1 operations</source><translation>Inspector 文件中的操作超过 %1 个</translation></message>
    <message><source>%1 is a binary file, not a log or an archive</source><translation>%1 是二进制文件，不是日志或压缩包</translation></message>
    <message><source>binary</source><translation>二进制文件</translation></message>
    <message><source>not a program's output</source><translation>非程序输出</translation></message>
    <message><source>%1 is damaged or cut off: %2</source><translation>%1 已损坏或不完整：%2</translation></message>
    <message><source>no log was named</source><translation>未指定日志</translation></message>
    <message><source>%1 is %2</source><translation>%1 是%2</translation></message>
    <message><source>none of the %1 files is a log; %2 is %3</source><translation>%1 个文件中没有一个是日志；%2 是%3</translation></message>
    <message><source>the JSON is broken or cut off at byte %1</source><translation>JSON 在第 %1 字节处损坏或被截断</translation></message>
    <message><source>it holds more than %1 values</source><translation>其中的值超过 %1 个</translation></message>
    <message><source>byte %1 is the pickle opcode 0x%2, which is not plain data; nothing in it was run</source><translation>第 %1 字节是 pickle 操作码 0x%2，不是纯数据；其中的内容均未执行</translation></message>
    <message><source>the pickle is broken or cut off at byte %1</source><translation>pickle 在第 %1 字节处损坏或被截断</translation></message>
    <message><source>it is over the limit of %1</source><translation>它超过了 %1 的上限</translation></message>
    <message><source>%1 of %2 %3</source><translation>%2 个 %3 的 %1</translation></message>
    <message><source>a send to rank %1</source><translation>向 rank %1 的发送</translation></message>
    <message><source>a receive from rank %1</source><translation>来自 rank %1 的接收</translation></message>
    <message><source>%1 %2 of the group %3</source><translation>组 %3 的第 %2 次 %1</translation></message>
    <message><source>the overrides may not change a pod's kind, name, namespace, run label or node</source><translation>覆盖项不得更改 Pod 的 kind、名称、命名空间、运行标签或节点</translation></message>
    <message><source>not ready</source><translation>未就绪</translation></message>
    <message><source>cordoned</source><translation>已禁止调度</translation></message>
    <message><source>tainted with %1</source><translation>带有污点 %1</translation></message>
    <message><source>%1 of %2 GPUs in use</source><translation>%2 个 GPU 中有 %1 个在使用</translation></message>
    <message><source>has %1 GPUs</source><translation>有 %1 个 GPU</translation></message>
    <message><source>%1 nodes were asked for, and %2 are free%3</source><translation>需要 %1 个节点，空闲的有 %2 个%3</translation></message>
    <message><source>the cluster has no node</source><translation>集群中没有节点</translation></message>
    <message><source>no node has the labels %1</source><translation>没有节点带有标签 %1</translation></message>
    <message><source>the cluster has no node %1%2; the nearest name is %3</source><translation>集群中没有节点 %1%2；最接近的名称是 %3</translation></message>
    <message><source> with the labels %1</source><translation>（带有标签 %1）</translation></message>
    <message><source>pod %1 cannot get the image %2: %3</source><translation>Pod %1 无法获取镜像 %2：%3</translation></message>
    <message><source>pod %1 was killed, because its node ran out of memory</source><translation>Pod %1 因所在节点内存不足而被终止</translation></message>
    <message><source>pod %1 was killed for using more than its %2 of memory</source><translation>Pod %1 因内存用量超过其 %2 的上限而被终止</translation></message>
    <message><source>the container of pod %1 ended with status %2</source><translation>Pod %1 的容器已退出，状态为 %2</translation></message>
    <message><source>pod %1 was deleted, or never existed</source><translation>Pod %1 已被删除，或从未存在</translation></message>
    <message><source>pod %1 was evicted: %2</source><translation>Pod %1 被驱逐：%2</translation></message>
    <message><source>pod %1 was deleted</source><translation>Pod %1 已被删除</translation></message>
    <message><source>pod %1 was stopped by its node: %2</source><translation>Pod %1 被所在节点停止：%2</translation></message>
    <message><source>no scheduler has looked at it</source><translation>还没有调度器处理它</translation></message>
    <message><source>the relay's stream is damaged: %1</source><translation>中继的数据流已损坏：%1</translation></message>
    <message><source>finished</source><translation>已完成</translation></message>
    <message><source>waits</source><translation>等待中</translation></message>
    <message><source>not started</source><translation>未开始</translation></message>
    <message><source>not there</source><translation>未到达</translation></message>
    <message><source>differs</source><translation>不一致</translation></message>
    <message><source>no record</source><translation>无记录</translation></message>
    <message><source>More rows are in the JSON: %1.</source><translation>JSON 中还有更多行：%1。</translation></message>
    <message><source>%1 more rows; the squares below have every host.</source><translation>另有 %1 行；下方的方格包含全部主机。</translation></message>
    <message><source>%1 hosts alike</source><translation>%1 台相同的主机</translation></message>
    <message><source>Ports</source><translation>端口</translation></message>
    <message><source>%1: %2; the median of all is %3</source><translation>%1：%2；全体中位数为 %3</translation></message>
    <message><source>median %1</source><translation>中位数 %1</translation></message>
    <message><source>Verdict</source><translation>判定</translation></message>
    <message><source>Port rate, GB/s</source><translation>端口速率，GB/s</translation></message>
    <message><source>Best rate with a partner, GB/s</source><translation>与对端的最高速率，GB/s</translation></message>
    <message><source>GEMM, TFLOP/s</source><translation>GEMM，TFLOP/s</translation></message>
    <message><source>Time of the last size, µs</source><translation>最后一个大小的耗时，µs</translation></message>
    <message><source>Sent, GB/s</source><translation>发送，GB/s</translation></message>
    <message><source>GPU use, %</source><translation>GPU 使用率，%</translation></message>
    <message><source>GPU temperature, °C</source><translation>GPU 温度，°C</translation></message>
    <message><source>GPU clock, MHz</source><translation>GPU 频率，MHz</translation></message>
    <message><source>GPU power, W</source><translation>GPU 功耗，W</translation></message>
    <message><source>absent</source><translation>不存在</translation></message>
    <message><source>not judged</source><translation>未能判断</translation></message>
    <message><source>at work</source><translation>工作中</translation></message>
    <message><source>good</source><translation>正常</translation></message>
    <message><source>below the others</source><translation>低于其他</translation></message>
    <message><source>above the others</source><translation>高于其他</translation></message>
    <message><source>warning</source><translation>警告</translation></message>
    <message><source>at fault</source><translation>有故障</translation></message>
    <message><source>Groups that ran before the end: %1.</source><translation>结束前已运行的分组：%1。</translation></message>
    <message><source>Nothing was measured.</source><translation>没有测得任何数据。</translation></message>
    <message><source>%1 results.</source><translation>%1 条结果。</translation></message>
    <message><source>Peak RDMA bandwidth: %1 GB/s a port, at %2.</source><translation>RDMA 峰值带宽：每端口 %1 GB/s，消息大小 %2。</translation></message>
    <message><source>Peak %1 bus bandwidth: %2 GB/s, %3 at %4.</source><translation>%1 总线带宽峰值：%2 GB/s（%3，%4）。</translation></message>
    <message><source>Peak %1 algorithm bandwidth: %2 GB/s, %3 at %4.</source><translation>%1 算法带宽峰值：%2 GB/s（%3，%4）。</translation></message>
    <message><source>%1 That is the best cycle.</source><translation>%1这是最好的一轮。</translation></message>
    <message><source>Checks passed: %1; with a warning: %2; unknown: %3.</source><translation>检查通过 %1 项，警告 %2 项，未知 %3 项。</translation></message>
    <message><source>%1% of the bandwidth is lost at this layer: %2.</source><translation>%1% 的带宽损失在这一层：%2。</translation></message>
    <message><source>Too few layers could run to compare them.</source><translation>能运行的层太少，无法比较。</translation></message>
    <message><source>No layer loses bandwidth; %1 of %2 ran.</source><translation>没有哪一层损失带宽；%2 层中运行了 %1 层。</translation></message>
    <message><source>The slowest group is %1, with %2 ms for its %3 calls.</source><translation>最慢的组是 %1，其 %3 次调用用时 %2 毫秒。</translation></message>
    <message><source>%1 of %2 hosts are good. This tested TCP, not NCCL.</source><translation>%2 台主机中有 %1 台正常。本次测试的是 TCP，不是 NCCL。</translation></message>
    <message><source>%1 of %2 hosts are good.</source><translation>%2 台主机中有 %1 台合格。</translation></message>
    <message><source>%1 of %2 hosts are good; rounds: %3.</source><translation>%2 台主机中有 %1 台正常；共 %3 轮。</translation></message>
    <message><source>Use %1.</source><translation>请使用 %1。</translation></message>
    <message><source>Not judged. No rank read the settings that were tried.</source><translation>未作判定。没有任何 rank 读取所尝试的设置。</translation></message>
    <message><source>Keep the defaults.</source><translation>请保持默认设置。</translation></message>
    <message><source>%1 The large sizes are below the expected band.</source><translation>%1大消息低于预期区间。</translation></message>
    <message><source>%1 The log does not say what its network should carry.</source><translation>%1 日志未说明其网络应有的带宽。</translation></message>
    <message><source>%1 The large sizes are in the expected band.</source><translation>%1大消息处于预期区间内。</translation></message>
    <message><source>%1 The bandwidth was not judged.</source><translation>%1带宽未作判定。</translation></message>
    <message><source>Warning. %1.</source><translation>警告。%1。</translation></message>
    <message><source>Warning. %1 (%2).</source><translation>警告。%1（%2）。</translation></message>
    <message><source>Not judged. The log shows neither a failure nor a finished job.</source><translation>未评判。日志既未显示失败，也未显示作业已完成。</translation></message>
    <message><source>%1 hosts have faults: %2.</source><translation>%1 台主机有故障：%2。</translation></message>
    <message><source>Running.</source><translation>运行中。</translation></message>
    <message><source>Passed, with a warning. %1</source><translation>通过，但有警告。%1</translation></message>
    <message><source>Passed. %1</source><translation>通过。%1</translation></message>
    <message><source>No fault found.</source><translation>未发现故障。</translation></message>
    <message><source>No fault found. %1</source><translation>未发现故障。%1</translation></message>
    <message><source>Not judged. %1</source><translation>未能判断。%1</translation></message>
    <message><source>Failed. %1</source><translation>失败。%1</translation></message>
    <message><source>Stalled. %1</source><translation>停滞。%1</translation></message>
    <message><source>Cancelled. %1</source><translation>已取消。%1</translation></message>
    <message><source>Interrupted before its end. %1</source><translation>未结束即被中断。%1</translation></message>
    <message><source>Slurm job %1 is %2%3%4</source><translation>Slurm 作业 %1 的状态为 %2%3%4</translation></message>
    <message><source>, expected to start %1</source><translation>，预计 %1 开始</translation></message>
    <message><source>Asking the scheduler for nodes</source><translation>正在向调度器申请节点</translation></message>
    <message><source>Looking at the job</source><translation>正在查看作业</translation></message>
    <message><source>No rank has made progress for some seconds. Stop now to get a diagnosis.</source><translation>所有 rank 已有数秒没有进展。现在停止即可得到诊断。</translation></message>
    <message><source>Testing %1 GPUs</source><translation>正在测试 %1 块 GPU</translation></message>
    <message><source>Measuring: %1</source><translation>正在测量：%1</translation></message>
    <message><source>Testing %1 RDMA ports: %2 flows done</source><translation>正在测试 %1 个 RDMA 端口：已完成 %2 条流</translation></message>
    <message><source>Retesting the best candidate</source><translation>正在复测最佳候选</translation></message>
    <message><source>Tuning: %1 trials done</source><translation>调优中：已完成 %1 次试验</translation></message>
    <message><source>Isolating: %1 groups tested, %2 fell short</source><translation>定位中：已测试 %1 组，%2 组未达标</translation></message>
    <message><source>1 rank</source><translation>1 个 rank</translation></message>
    <message><source>%1 ranks sharing GPUs</source><translation>%1 个共用 GPU 的 rank</translation></message>
    <message><source>%1 ranks</source><translation>%1 个 rank</translation></message>
    <message><source>%1 runs%2</source><translation>%1 次运行%2</translation></message>
    <message><source>%1 hosts: %2%3</source><translation>%1 台主机：%2%3</translation></message>
    <message><source>%1 GPUs on %2, %3</source><translation>%2 上的 %1 块 GPU，%3</translation></message>
    <message><source>RDMA, not NCCL: %1 ports on %2, %3</source><translation>RDMA，而非 NCCL：%2 上的 %1 个端口，%3</translation></message>
    <message><source>GPU memory</source><translation>GPU 内存</translation></message>
    <message><source>host memory</source><translation>主机内存</translation></message>
    <message><source>TCP over loopback, not NCCL: %1 on %2, host memory</source><translation>回环上的 TCP，非 NCCL：%2 上的 %1，主机内存</translation></message>
    <message><source>TCP, not NCCL: %1 on %2, host memory</source><translation>TCP，非 NCCL：%2 上的 %1，主机内存</translation></message>
    <message><source>%1 on %2</source><translation>%2 上的 %1</translation></message>
    <message><source>%1 on %2, %3</source><translation>%2 上的 %1，%3</translation></message>
    <message><source>the best</source><translation>最佳</translation></message>
    <message><source>near it</source><translation>接近最佳</translation></message>
    <message><source>slow</source><translation>慢</translation></message>
    <message><source>under 60%</source><translation>低于 60%</translation></message>
    <message><source>failed or hung</source><translation>失败或卡住</translation></message>
    <message><source>Figures are GB/s.</source><translation>数值单位为 GB/s。</translation></message>
    <message><source>alone</source><translation>单独</translation></message>
    <message><source>round %1</source><translation>第 %1 轮</translation></message>
    <message><source>%1: %2 GB/s, %3% of the best</source><translation>%1：%2 GB/s，为最佳值的 %3%</translation></message>
    <message><source>Evidence and consequences</source><translation>证据与影响</translation></message>
    <message><source>Time, µs</source><translation>耗时，µs</translation></message>
    <message><source>, in place</source><translation>，原地</translation></message>
    <message><source>Bandwidth over time, GB/s</source><translation>带宽随时间的变化，GB/s</translation></message>
    <message><source>%1 at %2</source><translation>%1（%2）</translation></message>
    <message><source>cycle %1: %2 GB/s</source><translation>第 %1 轮：%2 GB/s</translation></message>
    <message><source>Time over the last runs, as a percentage of the first</source><translation>最近各次运行的耗时，以第一次为 100%</translation></message>
    <message><source>smallest size</source><translation>最小大小</translation></message>
    <message><source>largest size</source><translation>最大大小</translation></message>
    <message><source>Solid lines are out of place, dashed lines in place.</source><translation>实线为非原地，虚线为原地。</translation></message>
    <message><source>A size that was repeated shows its mean.</source><translation>重复测量的大小显示其平均值。</translation></message>
    <message><source>With one rank nothing crosses a link, so there is no bus bandwidth to show.</source><translation>只有一个 rank 时数据不经过任何链路，因此没有总线带宽可显示。</translation></message>
    <message><source>Size, B</source><translation>大小，B</translation></message>
    <message><source>Count</source><translation>元素数</translation></message>
    <message><source>Alg, GB/s</source><translation>算法，GB/s</translation></message>
    <message><source>Bus, GB/s</source><translation>总线，GB/s</translation></message>
    <message><source>in place</source><translation>原地</translation></message>
    <message><source>out of place</source><translation>非原地</translation></message>
    <message><source>These are the first %1 of %2 results. The CSV has them all.</source><translation>此处为 %2 条结果中的前 %1 条。CSV 包含全部结果。</translation></message>
    <message><source>%1 (differs)</source><translation>%1（不同）</translation></message>
    <message><source>all</source><translation>全部</translation></message>
    <message><source>Environment</source><translation>环境</translation></message>
    <message><source>Overview: %1</source><translation>总览：%1</translation></message>
    <message><source>imported log</source><translation>导入的日志</translation></message>
    <message><source>Run it again</source><translation>再次运行</translation></message>
    <message><source>%1 runs</source><translation>%1 次运行</translation></message>
    <message><source>The tests in detail</source><translation>测试详情</translation></message>
    <message><source>Made by Ringside. Values that look like secrets are hidden.</source><translation>由 Ringside 生成，简体中文由模型翻译。疑似机密的值已隐藏。</translation></message>
    <message><source>Host names and addresses are replaced.</source><translation>主机名和地址已替换。</translation></message>
    <message><source>Jobs</source><translation>作业</translation></message>
    <message><source>Number</source><translation>序号</translation></message>
    <message><source>Id</source><translation>标识</translation></message>
    <message><source>Command</source><translation>命令</translation></message>
    <message><source>The job's ranks</source><translation>作业的 rank</translation></message>
    <message><source>Process</source><translation>进程</translation></message>
    <message><source>CPU</source><translation>CPU</translation></message>
    <message><source>Waiting to be sent</source><translation>等待发送</translation></message>
    <message><source>Not yet read</source><translation>尚未读取</translation></message>
    <message><source>These are %1 of %2 ranks; the JSON has them all.</source><translation>此处为 %2 个 rank 中的 %1 个；JSON 包含全部。</translation></message>
    <message><source>Source</source><translation>来源</translation></message>
    <message><source>Seen</source><translation>已获取</translation></message>
    <message><source>Detail</source><translation>详情</translation></message>
    <message><source>yes</source><translation>是</translation></message>
    <message><source>no</source><translation>否</translation></message>
    <message><source>Time for each group</source><translation>各组用时</translation></message>
    <message><source>Group</source><translation>组</translation></message>
    <message><source>Calls</source><translation>调用次数</translation></message>
    <message><source>Data</source><translation>数据量</translation></message>
    <message><source>Replay, ms</source><translation>重放，毫秒</translation></message>
    <message><source>In the job, ms</source><translation>作业中，毫秒</translation></message>
    <message><source>Times are for one pass, without the waits for late ranks.%1</source><translation>时间为一遍的用时，不含等待迟到 rank 的时间。%1</translation></message>
    <message><source> These are the slowest %1 of %2 groups.</source><translation>这是 %2 个组中最慢的 %1 个。</translation></message>
    <message><source>The chain of waits</source><translation>等待链</translation></message>
    <message><source>Where</source><translation>位置</translation></message>
    <message><source>Waiting for</source><translation>等待对象</translation></message>
    <message><source>Called from</source><translation>调用来源</translation></message>
    <message><source>%1 more calls, further from the cause, are left out.</source><translation>另有 %1 个离根因更远的调用未列出。</translation></message>
    <message><source>did not run</source><translation>未运行</translation></message>
    <message><source>%1 GB/s a rail</source><translation>每条 rail %1 GB/s</translation></message>
    <message><source>%1 GB/s a rail: %2% lost</source><translation>每条 rail %1 GB/s：损失 %2%</translation></message>
    <message><source>there is no language '%1'; the choices are system, %2</source><translation>没有语言“%1”；可选：system、%2</translation></message>
    <message><source>This host does not show its PCI tree.</source><translation>此主机未提供 PCI 树。</translation></message>
    <message><source>%1 of %2 NVLinks, %3 GB/s</source><translation>%1/%2 条 NVLink，%3 GB/s</translation></message>
    <message><source>sends through %1</source><translation>经 %1 发送</translation></message>
    <message><source>rail %1</source><translation>rail %1</translation></message>
    <message><source>no GPU uses it</source><translation>没有 GPU 使用它</translation></message>
    <message><source>switch</source><translation>交换机</translation></message>
    <message><source>x%1 of x%2</source><translation>x%1（应为 x%2）</translation></message>
    <message><source>Gen %1 of %2</source><translation>Gen %1（应为 %2）</translation></message>
    <message><source>Rail</source><translation>Rail</translation></message>
    <message><source>Sends, GB/s</source><translation>发送，GB/s</translation></message>
    <message><source>Receives, GB/s</source><translation>接收，GB/s</translation></message>
    <message><source>GID</source><translation>GID</translation></message>
    <message><source>MTU</source><translation>MTU</translation></message>
    <message><source>Class</source><translation>流量类别</translation></message>
    <message><source>These are %1 of %2 ports; the JSON has them all.</source><translation>这是 %2 个端口中的 %1 个；JSON 中有全部。</translation></message>
    <message><source>RDMA flows</source><translation>RDMA 流</translation></message>
    <message><source>Round</source><translation>轮次</translation></message>
    <message><source>To</source><translation>目标</translation></message>
    <message><source>Counters</source><translation>计数器</translation></message>
    <message><source>all at once</source><translation>全部同时</translation></message>
    <message><source>one at a time</source><translation>逐个</translation></message>
    <message><source>a suspect again</source><translation>复测可疑端口</translation></message>
    <message><source>a control</source><translation>对照</translation></message>
    <message><source>across rails</source><translation>跨 rail</translation></message>
    <message><source>%1: sender %2; receiver %3</source><translation>%1：发送端 %2；接收端 %3</translation></message>
    <message><source>Only flows that failed, were run again or moved a counter are listed; the JSON has them all.</source><translation>只列出失败、复测或计数器有变化的流；JSON 中有全部。</translation></message>
    <message><source>All pairs on %1: from the row to the column</source><translation>%1 上的所有配对：从行到列</translation></message>
    <message><source>GB/s</source><translation>GB/s</translation></message>
    <message><source>Layers</source><translation>各层</translation></message>
    <message><source>Layer</source><translation>层</translation></message>
    <message><source>GB/s a rail</source><translation>每条 rail GB/s</translation></message>
    <message><source>Kept</source><translation>保留</translation></message>
    <message><source>Each figure is for one rail in one direction, and is held against the layer before it.</source><translation>每个数字都是单条 rail 单向的带宽，并与前一层比较。</translation></message>
    <message><source>not judged yet</source><translation>尚未判定</translation></message>
    <message><source>fails</source><translation>故障</translation></message>
    <message><source>GB/s: ↑ sent, ↓ received.</source><translation>GB/s：↑ 发送，↓ 接收。</translation></message>
    <message><source>The matrices are too large to draw; the JSON and the CSV have every pair.</source><translation>矩阵太大，无法绘制；JSON 和 CSV 中有每一对。</translation></message>
    <message><source>Stages</source><translation>阶段</translation></message>
    <message><source>Stage</source><translation>阶段</translation></message>
    <message><source>Time</source><translation>耗时</translation></message>
    <message><source>waiting</source><translation>等待</translation></message>
    <message><source>about %1</source><translation>约 %1</translation></message>
    <message><source>No host was left to test.</source><translation>没有剩余可测的主机。</translation></message>
    <message><source>The run ended before it.</source><translation>运行在此之前已结束。</translation></message>
    <message><source>Set aside: %1.</source><translation>已搁置：%1。</translation></message>
    <message><source>%1, on %2. Their rows are from that run.</source><translation>%1，于 %2。它们的行来自那次运行。</translation></message>
    <message><source>Parts that need attention</source><translation>需要处理的部件</translation></message>
    <message><source>Part</source><translation>部件</translation></message>
    <message><source>Serial</source><translation>序列号</translation></message>
    <message><source>Not tested</source><translation>未测试</translation></message>
    <message><source>Parts</source><translation>部件</translation></message>
    <message><source>What, and why</source><translation>内容及原因</translation></message>
    <message><source>The least that passes is in brackets.</source><translation>括号中是合格的最低值。</translation></message>
    <message><source>Kind</source><translation>类别</translation></message>
    <message><source>UUID or GUID</source><translation>UUID 或 GUID</translation></message>
    <message><source>Part number</source><translation>部件号</translation></message>
    <message><source>Firmware</source><translation>固件</translation></message>
    <message><source>Error counters, before → after</source><translation>错误计数器，之前 → 之后</translation></message>
    <message><source>What is empty could not be read; the serials of hosts and adapters need root.</source><translation>空白项无法读取；主机和网卡的序列号需要 root 权限。</translation></message>
    <message><source>%1 These are %2 of %3; the record has them all.</source><translation>%1 这里是 %3 项中的 %2 项；完整内容见验收记录。</translation></message>
    <message><source>Speed of each host</source><translation>每台主机的速度</translation></message>
    <message><source>Speed of each GPU</source><translation>每块 GPU 的速度</translation></message>
    <message><source>Health of each GPU</source><translation>每块 GPU 的健康状况</translation></message>
    <message><source>Speed of each port</source><translation>每个端口的速度</translation></message>
    <message><source>Serials and firmware</source><translation>序列号与固件</translation></message>
    <message><source>To drain the failed hosts</source><translation>排空失败的主机</translation></message>
    <message><source>Ringside has not run these. Use the lines for your scheduler.</source><translation>Ringside 没有执行这些命令。请使用适用于你的调度器的那几行。</translation></message>
    <message><source>About %1 to go, and more for each fault. %2.</source><translation>还需约 %1，每个故障会再增加一些。%2。</translation></message>
    <message><source>Changes</source><translation>变化</translation></message>
    <message><source>What</source><translation>项目</translation></message>
    <message><source>Model</source><translation>型号</translation></message>
    <message><source>Link</source><translation>链路</translation></message>
    <message><source>%1; the median is %2</source><translation>%1；中位数为 %2</translation></message>
    <message><source>Hidden rows about other hosts: %1. %2</source><translation>已隐藏其他主机的 %1 行。%2</translation></message>
    <message><source>The ranks at the stall</source><translation>停滞时的各 rank</translation></message>
    <message><source>Phase</source><translation>阶段</translation></message>
    <message><source>Operations done</source><translation>已完成的操作</translation></message>
    <message><source>GPU use</source><translation>GPU 使用率</translation></message>
    <message><source>The links at the stall</source><translation>停滞时的链路</translation></message>
    <message><source>Errors during the run</source><translation>运行期间的错误</translation></message>
    <message><source>up</source><translation>正常</translation></message>
    <message><source>none seen</source><translation>未发现</translation></message>
    <message><source>A fresh probe: %1.</source><translation>重新探测：%1。</translation></message>
    <message><source>Experiments</source><translation>实验</translation></message>
    <message><source>Change</source><translation>变化</translation></message>
    <message><source>Symptom</source><translation>症状</translation></message>
    <message><source>gone</source><translation>消失</translation></message>
    <message><source>there: %1</source><translation>仍在：%1</translation></message>
    <message><source>another: %1</source><translation>变为：%1</translation></message>
    <message><source>Error</source><translation>错误</translation></message>
    <message><source>Note</source><translation>提示</translation></message>
    <message><source>high confidence</source><translation>高置信度</translation></message>
    <message><source>medium confidence</source><translation>中置信度</translation></message>
    <message><source>low confidence</source><translation>低置信度</translation></message>
    <message><source>pending</source><translation>等待调度</translation></message>
    <message><source>creating the container</source><translation>正在创建容器</translation></message>
    <message><source>resolving</source><translation>解析</translation></message>
    <message><source>connecting</source><translation>连接</translation></message>
    <message><source>host key</source><translation>主机密钥</translation></message>
    <message><source>authenticating</source><translation>认证</translation></message>
    <message><source>starting</source><translation>启动</translation></message>
    <message><source>uploading</source><translation>上传</translation></message>
    <message><source>probing</source><translation>探测</translation></message>
    <message><source>ready</source><translation>就绪</translation></message>
    <message><source>took part</source><translation>已参与</translation></message>
    <message><source>starting the ranks</source><translation>启动各 rank</translation></message>
    <message><source>starting CUDA</source><translation>启动 CUDA</translation></message>
    <message><source>waiting for all ranks</source><translation>等待所有 rank</translation></message>
    <message><source>finding each other</source><translation>相互发现</translation></message>
    <message><source>allocating buffers</source><translation>分配缓冲区</translation></message>
    <message><source>making connections</source><translation>建立连接</translation></message>
    <message><source>measuring</source><translation>测量</translation></message>
    <message><source>shutting down</source><translation>关闭</translation></message>
    <message><source>sleeping</source><translation>休眠</translation></message>
    <message><source>in the kernel</source><translation>在内核中</translation></message>
    <message><source>stopped</source><translation>已停止</translation></message>
    <message><source>in a debugger</source><translation>在调试器中</translation></message>
    <message><source>unknown</source><translation>未知</translation></message>
    <message><source>fail</source><translation>失败</translation></message>
    <message><source>NCCL's RAS at the stall</source><translation>停滞时 NCCL 的 RAS</translation></message>
    <message><source>RAS watches the processes, not their data, so it can say OK during a stall.</source><translation>RAS 监视的是进程而非其数据，因此停滞时也可能显示 OK。</translation></message>
    <message><source>Rank %1 on %2 was late: the others waited %3 for it.</source><translation>%2 上的 rank %1 迟到：其他 rank 等了它 %3。</translation></message>
    <message><source>No rank kept the others waiting.</source><translation>没有 rank 让其他 rank 等待。</translation></message>
    <message><source>rank %1 on %2: %3, %4 s</source><translation>%2 上的 rank %1：%3，%4 s</translation></message>
    <message><source>not finished</source><translation>未完成</translation></message>
    <message><source>late</source><translation>迟到</translation></message>
    <message><source>expected for %1: %2</source><translation>%1 的预期：%2</translation></message>
    <message><source>serial</source><translation>序列号</translation></message>
    <message><source>PCI</source><translation>PCI</translation></message>
    <message><source>socket %1</source><translation>插槽 %1</translation></message>
    <message><source>could not be read</source><translation>无法读取</translation></message>
    <message><source>UUID</source><translation>UUID</translation></message>
    <message><source>GUID</source><translation>GUID</translation></message>
    <message><source>Software</source><translation>软件</translation></message>
    <message><source>Tested</source><translation>测试时间</translation></message>
    <message><source>Fault</source><translation>故障</translation></message>
    <message><source>limit %1</source><translation>限值 %1</translation></message>
    <message><source>Error counters</source><translation>错误计数器</translation></message>
    <message><source>before: %1; after: %2</source><translation>之前：%1；之后：%2</translation></message>
    <message><source>Action</source><translation>措施</translation></message>
    <message><source>To reproduce</source><translation>复现方法</translation></message>
    <message><source>not read</source><translation>未读取</translation></message>
    <message><source>Ticket for %1: %2</source><translation>%1 的工单：%2</translation></message>
    <message><source>rank %1 on %2 logged a warning</source><translation>%2 上的 rank %1 记录了一条警告</translation></message>
    <message><source>Bandwidth, GB/s</source><translation>带宽，GB/s</translation></message>
    <message><source>Received, GB/s</source><translation>接收，GB/s</translation></message>
    <message><source>Errors since the start</source><translation>开始以来的错误数</translation></message>
    <message><source>wrong values in %1</source><translation>%1 中出现错误的值</translation></message>
    <message><source>the error counters of %1 rose</source><translation>%1 的错误计数增加</translation></message>
    <message><source>%1 is throttled</source><translation>%1 被降频</translation></message>
    <message><source>%1 went down</source><translation>%1 已断开</translation></message>
    <message><source>mean</source><translation>平均</translation></message>
    <message><source>lowest</source><translation>最低</translation></message>
    <message><source>highest</source><translation>最高</translation></message>
    <message><source>Warnings</source><translation>警告</translation></message>
    <message><source>shared memory</source><translation>共享内存</translation></message>
    <message><source>RDMA, GPUDirect</source><translation>RDMA，GPUDirect</translation></message>
    <message><source>RDMA or plugin</source><translation>RDMA 或插件</translation></message>
    <message><source>sockets</source><translation>套接字</translation></message>
    <message><source>not logged</source><translation>未记录</translation></message>
    <message><source>rank %1 → rank %2%3: %4%5</source><translation>rank %1 → rank %2%3：%4%5</translation></message>
    <message><source>transport not logged</source><translation>未记录传输方式</translation></message>
    <message><source>Ranks in ring order. → next in the ring, ↑ parent in the tree.</source><translation>Rank 按环的顺序排列。→ 环中的下一个，↑ 树中的父节点。</translation></message>
    <message><source>rank %1</source><translation>rank %1</translation></message>
    <message><source>bus %1</source><translation>总线 %1</translation></message>
    <message><source>init not seen to finish</source><translation>未见初始化完成</translation></message>
    <message><source>%1 (at fault)</source><translation>%1（故障所在）</translation></message>
    <message><source>host not logged</source><translation>未记录主机</translation></message>
    <message><source>'%1' is not a tuning run</source><translation>“%1”不是调优运行</translation></message>
    <message><source>'%1' did not finish, so it has no answer to export</source><translation>“%1”未完成，没有可导出的结论</translation></message>
    <message><source>within; the network is not judged</source><translation>在区间内；未评判网络</translation></message>
    <message><source>within</source><translation>区间内</translation></message>
    <message><source>below</source><translation>偏低</translation></message>
    <message><source>above: the hardware may be misread</source><translation>偏高：硬件信息可能有误</translation></message>
    <message><source>not judged: run sizes up to %1</source><translation>未判定：请测到 %1</translation></message>
    <message><source>Expected bus bandwidth</source><translation>预期总线带宽</translation></message>
    <message><source>Plateau, GB/s</source><translation>平台值，GB/s</translation></message>
    <message><source>Expected, GB/s</source><translation>预期，GB/s</translation></message>
    <message><source>Limited by</source><translation>受限于</translation></message>
    <message><source>How the band is worked out</source><translation>区间的计算过程</translation></message>
    <message><source>Step</source><translation>步骤</translation></message>
    <message><source>no verdict</source><translation>不作判定</translation></message>
    <message><source>The rates of the links are unknown, or there is no model of this test. Where a NIC does not tell its rate, nic_gbps can.</source><translation>链路速率未知，或没有此测试的模型。网卡不报告速率时，可用 nic_gbps 指定。</translation></message>
    <message><source>Gates</source><translation>判定项</translation></message>
    <message><source>Gate</source><translation>判定项</translation></message>
    <message><source>Verdict on each host</source><translation>各主机的判定</translation></message>
    <message><source>%1 hosts</source><translation>%1 台主机</translation></message>
    <message><source>Hosts are held against each other, so a fault that all of them share does not show here.</source><translation>主机之间是相互比较的，因此它们共有的故障不会在此显现。</translation></message>
    <message><source>Groups</source><translation>分组</translation></message>
    <message><source>each host alone</source><translation>各主机单独</translation></message>
    <message><source>GPUs of one host</source><translation>同一主机的 GPU</translation></message>
    <message><source>pairs of hosts</source><translation>主机配对</translation></message>
    <message><source>a brief rematch</source><translation>简短复赛</translation></message>
    <message><source>Only groups that fell short are listed; the JSON and the CSV have them all.</source><translation>只列出未达标的组；JSON 和 CSV 包含全部。</translation></message>
    <message><source>Candidates</source><translation>候选</translation></message>
    <message><source>Speed against the defaults</source><translation>相对默认设置的速度</translation></message>
    <message><source>Trials</source><translation>试验次数</translation></message>
    <message><source>Remark</source><translation>备注</translation></message>
    <message><source>unfinished</source><translation>未完成</translation></message>
    <message><source>dropped early</source><translation>提前淘汰</translation></message>
    <message><source>the defaults</source><translation>默认设置</translation></message>
    <message><source>best</source><translation>最佳</translation></message>
    <message><source>Speed is the geometric mean over all sizes.</source><translation>速度为所有大小的几何平均值。</translation></message>
    <message><source>Best by size</source><translation>各大小的最佳设置</translation></message>
    <message><source>Gain, at least</source><translation>至少提升</translation></message>
    <message><source>Against %1 of %2: %3</source><translation>对比 %2 的 %1：%3</translation></message>
    <message><source>Before, µs</source><translation>之前，µs</translation></message>
    <message><source>After, µs</source><translation>之后，µs</translation></message>
    <message><source>Noise</source><translation>噪声</translation></message>
    <message><source>same</source><translation>相同</translation></message>
    <message><source>slower</source><translation>变慢</translation></message>
    <message><source>faster</source><translation>变快</translation></message>
    <message><source>one size alone</source><translation>仅个别大小</translation></message>
    <message><source>The noise is measured within both runs and over %1 earlier ones with the same set-up.</source><translation>噪声取自两次运行内部以及 %1 次环境相同的先前运行。</translation></message>
    <message><source>The noise is measured within both runs, over a floor. Five runs with the same set-up let Ringside measure it between runs.</source><translation>噪声取自两次运行内部，并设有下限。有五次环境相同的运行后，Ringside 即可测量运行之间的噪声。</translation></message>
    <message><source>What changed in the set-up</source><translation>环境的变化</translation></message>
    <message><source>Before</source><translation>之前</translation></message>
    <message><source>After</source><translation>之后</translation></message>
    <message><source>Trend</source><translation>趋势</translation></message>
    <message><source>Smallest size, µs</source><translation>最小大小，µs</translation></message>
    <message><source>Largest size, µs</source><translation>最大大小，µs</translation></message>
    <message><source>there is no run at %1; 'ringside history' lists the saved ones</source><translation>%1 处没有运行；“ringside history”可列出已保存的运行</translation></message>
    <message><source>a run cannot be renamed while it is running</source><translation>运行期间不能重命名</translation></message>
    <message><source>cannot rename %1: %2</source><translation>无法重命名 %1：%2</translation></message>
    <message><source>%1 is not a run folder</source><translation>%1 不是运行文件夹</translation></message>
    <message><source>a run cannot be deleted while it is running</source><translation>运行期间不能删除</translation></message>
    <message><source>cannot create the run folder %1: %2</source><translation>无法创建运行文件夹 %1：%2</translation></message>
    <message><source>%1 is not empty; name a new folder, so that nothing is overwritten</source><translation>%1 不为空；请指定新的文件夹，以免覆盖</translation></message>
    <message><source>cannot write in %1: %2</source><translation>无法在 %1 中写入：%2</translation></message>
    <message><source>there is no run at %1</source><translation>%1 处没有运行</translation></message>
    <message><source>%1 is not a run folder: %2: %3</source><translation>%1 不是运行文件夹：%2：%3</translation></message>
    <message><source>%1 was saved by a newer Ringside, which is needed to open it</source><translation>%1 由更新版本的 Ringside 保存，需要用该版本打开</translation></message>
    <message><source>%1:1: the run's first record is missing or damaged</source><translation>%1:1：运行的第一条记录缺失或已损坏</translation></message>
    <message><source>%1 has run format %2 and needs a newer Ringside</source><translation>%1 的运行格式为 %2，需要更新的 Ringside</translation></message>
    <message><source>%1 is still running</source><translation>%1 仍在运行</translation></message>
    <message><source>A newer Ringside wrote these lines of events.jsonl, which are left out: %1.</source><translation>events.jsonl 的这些行由更新版本的 Ringside 写入，已略过：%1。</translation></message>
    <message><source>These lines of events.jsonl are damaged, and are left out: %1.</source><translation>events.jsonl 的这些行已损坏，已略过：%1。</translation></message>
    <message><source>&amp;Accept the cluster</source><translation>验收集群(&amp;A)</translation></message>
    <message><source>'%1' is not an acceptance</source><translation>“%1”不是一次验收</translation></message>
    <message><source>the retest had only a few other hosts</source><translation>重测只有少数其他主机参加</translation></message>
    <message><source>'%1' has ended; --retest tests its failed hosts again</source><translation>“%1”已结束；--retest 可重测其失败的主机</translation></message>
    <message><source>'%1' has not ended; --resume goes on with it</source><translation>“%1”尚未结束；--resume 可继续</translation></message>
    <message><source>%1 is not a host of '%2'</source><translation>%1 不是“%2”的主机</translation></message>
    <message><source>every host of '%1' has passed</source><translation>“%1”的每台主机都已通过</translation></message>
    <message><source>The back end is %1.</source><translation>后端是 %1。</translation></message>
    <message><source>The hosts have no GPU.</source><translation>这些主机没有 GPU。</translation></message>
    <message><source>It was not asked for; --burn-in gives its length.</source><translation>未要求此项；--burn-in 指定其时长。</translation></message>
    <message><source>One host with no GPU has nothing to load.</source><translation>单台没有 GPU 的主机没有可加载的对象。</translation></message>
    <message><source>No rank of a job runs on %1.%2</source><translation>%1 上没有运行任何作业的 rank。%2</translation></message>
    <message><source> %1 processes of other users could not be read.</source><translation>有 %1 个其他用户的进程无法读取。</translation></message>
    <message><source>%1 jobs run there.</source><translation>那里有 %1 个作业在运行。</translation></message>
    <message><source>None of the jobs in the list is '%1'.</source><translation>列表中没有“%1”这个作业。</translation></message>
    <message><source>a host is slow to answer</source><translation>有一台主机响应缓慢</translation></message>
    <message><source>its ranks launch collectives</source><translation>各 rank 在发起集合通信</translation></message>
    <message><source>Nothing moves between the ranks. Looking again.</source><translation>各 rank 之间没有传输。正在再次查看。</translation></message>
    <message><source>The job is making progress: %1.</source><translation>作业正在推进：%1。</translation></message>
    <message><source>Nothing moves between the ranks, but %1.</source><translation>各 rank 之间没有传输，但%1。</translation></message>
    <message><source>Nothing moved between the ranks for %1, while %2.</source><translation>各 rank 之间已有 %1 没有传输，同时%2。</translation></message>
    <message><source>The hosts of the job no longer answer.</source><translation>作业所在的主机不再响应。</translation></message>
    <message><source>The job has ended. No hang was seen; its own output says how it ended.</source><translation>作业已结束。没有发现挂起；结束方式请看它自己的输出。</translation></message>
    <message><source>%1 That is too short to prove a hang.</source><translation>%1 这段时间太短，不足以证明作业已挂起。</translation></message>
    <message><source>%1 of the job's %2 ranks were found on these hosts.</source><translation>在这些主机上找到了作业 %2 个 rank 中的 %1 个。</translation></message>
    <message><source>Attach to a running &amp;job</source><translation>附加到运行中的作业(&amp;J)</translation></message>
    <message><source>To get them, start the job with TORCH_NCCL_TRACE_BUFFER_SIZE=2000, TORCH_NCCL_DUMP_ON_TIMEOUT=1, TORCH_NCCL_ENABLE_TIMING=1 and TORCH_NCCL_DEBUG_INFO_PIPE_FILE=/tmp/dump_.</source><translation>要获得转储，请在启动作业时设置 TORCH_NCCL_TRACE_BUFFER_SIZE=2000、TORCH_NCCL_DUMP_ON_TIMEOUT=1、TORCH_NCCL_ENABLE_TIMING=1 和 TORCH_NCCL_DEBUG_INFO_PIPE_FILE=/tmp/dump_。</translation></message>
    <message><source>Processes</source><translation>进程</translation></message>
    <message><source>%1 of %2 ranks.</source><translation>%2 个 rank 中的 %1 个。</translation></message>
    <message><source>TCP connections</source><translation>TCP 连接</translation></message>
    <message><source>Queues and bytes.</source><translation>队列和字节数。</translation></message>
    <message><source>Queues only. Their bytes take root where a rank has a network of its own.</source><translation>只有队列。rank 有独立网络时，读取字节数需要 root。</translation></message>
    <message><source>RDMA counters</source><translation>RDMA 计数器</translation></message>
    <message><source>They count all traffic of a port, and not only this job's.</source><translation>它们统计端口的全部流量，而不只是此作业的。</translation></message>
    <message><source>GPU state</source><translation>GPU 状态</translation></message>
    <message><source>NVML does not answer, or the ranks share their GPUs.</source><translation>NVML 没有响应，或多个 rank 共用 GPU。</translation></message>
    <message><source>Flight Recorder dumps</source><translation>Flight Recorder 转储</translation></message>
    <message><source>The job has no dump pipe.</source><translation>作业没有转储管道。</translation></message>
    <message><source>NCCL's RAS</source><translation>NCCL 的 RAS</translation></message>
    <message><source>Processes and their counts of collectives. It does not see data.</source><translation>进程及其集合通信次数。它看不到数据。</translation></message>
    <message><source>It did not answer. Give each job a port of its own with NCCL_RAS_ADDR.</source><translation>它没有响应。请用 NCCL_RAS_ADDR 为每个作业指定单独的端口。</translation></message>
    <message><source>The job has none. It takes NCCL 2.24 or later, and NCCL_RAS_ENABLE left on.</source><translation>作业没有 RAS。它需要 NCCL 2.24 或更高版本，且未关闭 NCCL_RAS_ENABLE。</translation></message>
    <message><source>None was written.</source><translation>没有写出任何转储。</translation></message>
    <message><source>%1 TORCH_NCCL_ENABLE_TIMING=1 would also tell a stuck GPU from the network.</source><translation>%1 设置 TORCH_NCCL_ENABLE_TIMING=1 还能区分 GPU 卡住和网络故障。</translation></message>
    <message><source>RAS and dumps</source><translation>RAS 和转储</translation></message>
    <message><source>The job has not started NCCL.</source><translation>作业尚未启动 NCCL。</translation></message>
    <message><source>Stacks</source><translation>调用栈</translation></message>
    <message><source>Xid errors</source><translation>Xid 错误</translation></message>
    <message><source>The kernel's log takes root.</source><translation>读取内核日志需要 root。</translation></message>
    <message><source>Hosts with any since the job began: %1.</source><translation>作业开始以来出现过的主机数：%1。</translation></message>
    <message><source>%1 That began within %2 of the burn-in's start.</source><translation>%1 这是在老化测试开始后 %2 内出现的。</translation></message>
    <message><source>Even the better pairs fell from %1 to %2 GB/s.</source><translation>即使较好的主机对也从 %1 降到了 %2 GB/s。</translation></message>
    <message><source>The burn-in could not load the network</source><translation>老化测试无法给网络加载</translation></message>
    <message><source>Chec&amp;k hosts and paths</source><translation>检查主机和路径(&amp;K)</translation></message>
    <message><source>The test fails as it is, and passes with %1.</source><translation>测试按原样运行会失败，使用 %1 则通过。</translation></message>
    <message><source>%1 No change of settings that was tried made it pass.</source><translation>%1尝试过的设置更改都未能使其通过。</translation></message>
    <message><source>%1 Plain TCP works, so look at the GPUs, RDMA or NCCL rather than the IP network.</source><translation>%1纯 TCP 正常，因此应检查 GPU、RDMA 或 NCCL，而不是 IP 网络。</translation></message>
    <message><source>%1 Plain TCP fails too, so the fault is in the network and not in the GPUs or NCCL.</source><translation>%1纯 TCP 也失败，因此故障在网络，而不在 GPU 或 NCCL。</translation></message>
    <message><source>%1 The test over plain TCP failed for a reason of its own (%2), so it says nothing about the network.</source><translation>%1 纯 TCP 测试因其自身的原因（%2）失败，因此无法说明网络的情况。</translation></message>
    <message><source>Nothing</source><translation>无</translation></message>
    <message><source>The small test passes with nothing changed, so no experiment could tell anything.</source><translation>不作任何更改时小规模测试即可通过，因此实验说明不了问题。</translation></message>
    <message><source>%1 is the same machine as %2, so it is left out.</source><translation>%1 与 %2 是同一台机器，因此不参与测试。</translation></message>
    <message><source>Groups are compared on one test, so only the first collective, data type and operation ran.</source><translation>各组只用一项测试来比较，因此只运行了第一种集合操作、数据类型和运算。</translation></message>
    <message><source>The good hosts reach %1 GB/s in pairs.</source><translation>良好的主机两两之间达到 %1 GB/s。</translation></message>
    <message><source>The slowest port that is not at fault, %1, reaches %2 GB/s, and the profile asks for %3.</source><translation>无故障端口中最慢的 %1 达到 %2 GB/s，而配置要求 %3。</translation></message>
    <message><source>Isolating compares parts, so it needs two hosts or three GPUs.</source><translation>定位需要比较各部件，因此至少需要两台主机或三个 GPU。</translation></message>
    <message><source>%1 passed, %2 failed, %3 not judged.</source><translation>%1 台通过，%2 台失败，%3 台未能判断。</translation></message>
    <message><source>Passed over: %1.</source><translation>已跳过：%1。</translation></message>
    <message><source>Passed over: %1; and %2 more, which the JSON lists.</source><translation>已跳过：%1；另有 %2 个，见 JSON。</translation></message>
    <message><source>Iso&amp;late the slow part</source><translation>定位慢的部件(&amp;L)</translation></message>
    <message><source>No layer loses bandwidth.</source><translation>没有哪一层损失带宽。</translation></message>
    <message><source>The last layer that ran reaches %1 GB/s a rail, and the profile asks for %2.</source><translation>最后运行的一层每条 rail 达到 %1 GB/s，而配置要求 %2。</translation></message>
    <message><source>Over loopback.</source><translation>通过回环。</translation></message>
    <message><source>One connection on %1.</source><translation>%1 上的一条连接。</translation></message>
    <message><source>It needs the RDMA ports that failed.</source><translation>它需要已故障的 RDMA 端口。</translation></message>
    <message><source>The median of %1 ports.</source><translation>%1 个端口的中位数。</translation></message>
    <message><source>The slowest of %1 ports.</source><translation>%1 个端口中最慢的。</translation></message>
    <message><source>One host has no rail to cross.</source><translation>只有一台主机，没有可跨越的 rail。</translation></message>
    <message><source>A layer that it needs has failed.</source><translation>它所依赖的一层已失败。</translation></message>
    <message><source>With one GPU a host and no second rail, it is the same as one rail.</source><translation>每台主机只有一个 GPU 且没有第二条 rail，与单条 rail 相同。</translation></message>
    <message><source>TCP sockets</source><translation>TCP 套接字</translation></message>
    <message><source>A ring all-reduce of %1 ranks over %2.</source><translation>%1 个 rank 通过 %2 的环形 all-reduce。</translation></message>
    <message><source>A ring all-reduce of %1 ranks over %2: %3 GB/s on %4 rails.</source><translation>%1 个 rank 通过 %2 的环形 all-reduce：%4 条 rail 共 %3 GB/s。</translation></message>
    <message><source>La&amp;dder: where bandwidth is lost</source><translation>分层测试：带宽损失在哪里(&amp;D)</translation></message>
    <message><source>The job had %1 ranks, and these hosts give %2. Name other hosts, or set the ranks for each.</source><translation>作业有 %1 个 rank，而这些主机提供 %2 个。请指定其他主机，或设置每台主机的 rank 数。</translation></message>
    <message><source>A workload needs two ranks or more.</source><translation>负载至少需要两个 rank。</translation></message>
    <message><source>%1 got wrong values.</source><translation>%1 得到了错误的值。</translation></message>
    <message><source>&amp;Run</source><translation>运行(&amp;R)</translation></message>
    <message><source>%1 of the preset '%2' is not used, because the test names %3.</source><translation>预设“%2”中的 %1 未被使用，因为测试指定了 %3。</translation></message>
    <message><source>The run was on %1, and this job has %2, so it cannot be resumed here.</source><translation>该运行使用的是 %1，而此作业有 %2，因此无法在这里继续。</translation></message>
    <message><source>EFA has no reliable connections for the RDMA back end, so it was tested through NCCL.</source><translation>EFA 没有 RDMA 后端所需的可靠连接，因此改用 NCCL 测试。</translation></message>
    <message><source>The agent that %1 fetched from %2 had the wrong hash. It was not run, and was uploaded instead.</source><translation>%1 从 %2 获取的代理哈希值不符。该副本未被运行，已改为直接上传。</translation></message>
    <message><source>Ringside %1.</source><translation>Ringside %1。</translation></message>
    <message><source>TCP has no algorithms to choose from. Name what to vary, such as NCCL_SOCKET_IFNAME=eth0,eth1.</source><translation>TCP 没有可选的算法。请指定变动项，例如 NCCL_SOCKET_IFNAME=eth0,eth1。</translation></message>
    <message><source>&amp;Tune…</source><translation>调优(&amp;T)…</translation></message>
    <message><source>tool_args has -d or --accelerator. With buffer letters that crashes OSU 5.8, and without them it measures host memory; set buffers instead</source><translation>tool_args 含有 -d 或 --accelerator。与缓冲区字母同用会使 OSU 5.8 崩溃，不用字母则测的是主机内存；请改设 buffers</translation></message>
    <message><source>%1 runs on exactly two ranks, and there are %2 hosts</source><translation>%1 必须恰好在两个 rank 上运行，而现有 %2 台主机</translation></message>
    <message><source>srun needs the same number of ranks on every node</source><translation>srun 要求每个节点的 rank 数相同</translation></message>
    <message><source>srun needs the same GPUs on every node</source><translation>srun 要求每个节点的 GPU 相同</translation></message>
    <message><source>the srun launcher needs the slurm transport</source><translation>srun 启动器需要 slurm 传输方式</translation></message>
    <message><source>no mpirun or mpiexec was found for the launcher '%1'; load its module with setup, or give its path</source><translation>没有找到启动器“%1”的 mpirun 或 mpiexec；请用 setup 加载其模块，或给出其路径</translation></message>
    <message><source>%1 is neither Open MPI's launcher nor Hydra: %2</source><translation>%1 既不是 Open MPI 的启动器，也不是 Hydra：%2</translation></message>
    <message><source>%1 was not found on the PATH or in the CUDA Toolkit</source><translation>在 PATH 和 CUDA Toolkit 中都没有找到 %1</translation></message>
    <message><source>this Nsight Compute cannot profile several ranks: it runs one kernel at a time, while an NCCL kernel waits for its peers', so the test would hang. That takes a version whose help lists --communicator. Use Nsight Systems (--profiler nsys), or one rank</source><translation>此 Nsight Compute 无法分析多个 rank：它一次只运行一个内核，而 NCCL 内核要等待对端的内核，测试会因此卡住。这需要帮助中列有 --communicator 的版本。请使用 Nsight Systems（--profiler nsys），或只用一个 rank</translation></message>
    <message><source>NVSHMEM's perftest has nothing like %1; name a program with tool_test</source><translation>NVSHMEM 的 perftest 没有与 %1 对应的测试；请用 tool_test 指定程序</translation></message>
    <message><source>%1 has one kind of buffer for all ranks, and buffers names two</source><translation>%1 的所有 rank 只用一种缓冲区，而 buffers 指定了两种</translation></message>
    <message><source>OSU has nothing like %1; name a program with tool_test</source><translation>OSU 没有与 %1 对应的测试；请用 tool_test 指定程序</translation></message>
</context>
<context>
    <name>Causes</name>
    <comment>Model-translated. Made by update.py; edit it with Qt Linguist.</comment>
    <message><source>The program itself failed first</source><translation>程序自身先出错</translation></message>
    <message><source>The program failed%1 with an error of its own: %2</source><translation>程序因自身的错误而失败%1：%2</translation></message>
    <message><source>Read the lines above it in that rank's output. Timeouts and lost connections on other ranks only follow from it.</source><translation>阅读该 rank 输出中此行之上的内容。其他 rank 的超时和断连只是其后果。</translation></message>
    <message><source>Correct the program, its data or its settings. Nothing here points at the cluster.</source><translation>修正程序、其数据或设置。这里没有任何迹象指向集群。</translation></message>
    <message><source>DistributedDataParallel stopped the program%1, because its ranks do not use all parameters once in each step: %2.</source><translation>DistributedDataParallel 终止了程序%1，因为各 rank 没有在每一步恰好使用所有参数一次：%2。</translation></message>
    <message><source>Use every parameter in every step on every rank, or pass find_unused_parameters=True.</source><translation>让每个 rank 在每一步都使用所有参数，或传入 find_unused_parameters=True。</translation></message>
    <message><source>The host ran out of memory</source><translation>主机内存耗尽</translation></message>
    <message><source>A process%1 ran out of host memory, or was killed for using too much.</source><translation>有进程%1耗尽了主机内存，或因占用过多而被终止。</translation></message>
    <message><source>Run `dmesg -T | grep -i -B1 'killed process'` on %1, or look at the job's peak memory in the scheduler.</source><translation>在%1上运行 `dmesg -T | grep -i -B1 'killed process'`，或在调度器中查看作业的内存峰值。</translation></message>
    <message><source>Give the job more memory, or use fewer data loader workers and less offloading and pinned memory.</source><translation>给作业更多内存，或减少数据加载进程、卸载和锁页内存。</translation></message>
    <message><source>A rank%1 was killed by SIGKILL, which nearly always means that the host or the container ran out of memory. The log does not prove it.</source><translation>某个 rank%1被 SIGKILL 终止，这几乎总是意味着主机或容器内存耗尽。日志不能证实这一点。</translation></message>
    <message><source>A limit on threads or processes was reached</source><translation>达到了线程或进程数上限</translation></message>
    <message><source>A rank%1 could not start a thread or a process.</source><translation>某个 rank%1无法创建线程或进程。</translation></message>
    <message><source>Run `ulimit -u`, and read pids.max of the job's cgroup, on %1.</source><translation>在%1上运行 `ulimit -u`，并查看作业 cgroup 的 pids.max。</translation></message>
    <message><source>Raise those limits, or use fewer workers and communicators.</source><translation>提高这些上限，或减少工作进程和通信器。</translation></message>
    <message><source>The job was ended from outside</source><translation>作业被外部终止</translation></message>
    <message><source>The scheduler, a signal or a person ended the job.</source><translation>调度器、信号或某个人终止了作业。</translation></message>
    <message><source>Compare the time of its last progress with that of its end. If it had stopped long before, it was hanging.</source><translation>比较最后一次进展与结束的时间。如果早已停止进展，说明它挂起了。</translation></message>
    <message><source>If it was still working, give it more time or a checkpoint to resume from. No host is at fault.</source><translation>如果它仍在工作，请给它更多时间或可恢复的检查点。没有主机有故障。</translation></message>
    <message><source>The container could not start</source><translation>容器无法启动</translation></message>
    <message><source>The container did not start%1: %2</source><translation>容器未能启动%1：%2</translation></message>
    <message><source>Start the same image there with a plain command, such as `nvidia-smi`.</source><translation>在那里用简单命令（如 `nvidia-smi`）启动同一镜像。</translation></message>
    <message><source>Correct the image, its mounts or the runtime's set-up, as the message says.</source><translation>按消息提示修正镜像、挂载或运行时配置。</translation></message>
    <message><source>The ranks could not meet at the job's store</source><translation>各 rank 无法在作业的 store 会合</translation></message>
    <message><source>The ranks did not all reach the job's store, before NCCL had started: %2</source><translation>在 NCCL 启动之前，并非所有 rank 都到达了作业的 store：%2</translation></message>
    <message><source>Check that every host was started with the same MASTER_ADDR, port and number of hosts, and that each can open a connection to that port.</source><translation>检查每台主机是否以相同的 MASTER_ADDR、端口和主机数启动，且都能连接该端口。</translation></message>
    <message><source>Start the missing hosts, use an address of the first host that the others can reach, or open the port.</source><translation>启动缺少的主机，使用其他主机可达的首台主机地址，或开放端口。</translation></message>
    <message><source>The port of the job's store is taken%1, most often by an earlier job that is still running.</source><translation>作业 store 的端口已被占用%1，多半是仍在运行的先前作业。</translation></message>
    <message><source>Run `ss -ltnp` on %1, and look for MASTER_PORT.</source><translation>在%1上运行 `ss -ltnp`，查找 MASTER_PORT。</translation></message>
    <message><source>End that process, or give this job another --master-port.</source><translation>结束该进程，或为本作业另设 --master-port。</translation></message>
    <message><source>A rank never entered the collective</source><translation>有 rank 从未进入集合通信</translation></message>
    <message><source>Some ranks wait in a collective that others never entered.</source><translation>部分 rank 在等待其他 rank 从未进入的集合通信。</translation></message>
    <message><source>Run `py-spy dump` on that rank during the hang, or set TORCH_NCCL_TRACE_BUFFER_SIZE=2000 to record its last calls.</source><translation>在挂起期间对该 rank 运行 `py-spy dump`，或设置 TORCH_NCCL_TRACE_BUFFER_SIZE=2000 记录其最后的调用。</translation></message>
    <message><source>Make every rank reach the same calls. Look for unequal amounts of data, a branch that only some ranks take, or a long save or evaluation on one rank.</source><translation>让每个 rank 执行相同的调用。检查数据量是否不均、是否有只有部分 rank 进入的分支，或某个 rank 上耗时的保存或评估。</translation></message>
    <message><source>Libraries of different builds are mixed</source><translation>混用了不同构建的库</translation></message>
    <message><source>The libraries that are loaded%1 do not belong together: %2</source><translation>已加载的库%1互不匹配：%2</translation></message>
    <message><source>Run `pip list | grep -i nccl` and `ldd` on the library that is named, where the job runs.</source><translation>在作业运行处执行 `pip list | grep -i nccl`，并对提到的库运行 `ldd`。</translation></message>
    <message><source>Keep one build of NCCL and CUDA, the one that the framework was made for, and take others out of LD_LIBRARY_PATH and LD_PRELOAD.</source><translation>只保留框架所对应的那一份 NCCL 和 CUDA，并从 LD_LIBRARY_PATH 和 LD_PRELOAD 中移除其他版本。</translation></message>
    <message><source>The libnccl that is loaded%1 is older than the program expects, and lacks %2.</source><translation>加载的 libnccl%1比程序所需的旧，缺少 %2。</translation></message>
    <message><source>A feature that was asked for is not available</source><translation>所请求的功能不可用</translation></message>
    <message><source>A feature that the job asks for is not available%1: %2</source><translation>作业请求的功能不可用%1：%2</translation></message>
    <message><source>Run again with NCCL_DEBUG=INFO, which says what was found at start-up.</source><translation>用 NCCL_DEBUG=INFO 重新运行，它会说明启动时发现了什么。</translation></message>
    <message><source>Install the driver, module or library that the feature needs, or run without the feature.</source><translation>安装该功能所需的驱动、模块或库，或不使用该功能。</translation></message>
    <message><source>The log shows a failure but not its cause</source><translation>日志显示了失败，但没有原因</translation></message>
    <message><source>The job failed%1, and this log cannot decide why.</source><translation>作业失败%1，此日志无法判定原因。</translation></message>
    <message><source>Run again with NCCL_DEBUG=INFO and keep the output of every rank, since the first warning is often on another host.</source><translation>用 NCCL_DEBUG=INFO 再运行一次并保留每个 rank 的输出，因为第一条警告往往在另一台主机上。</translation></message>
    <message><source>Give those logs to `ringside explain`, or run the same hosts with `ringside run`.</source><translation>将这些日志交给 `ringside explain`，或用 `ringside run` 测试相同的主机。</translation></message>
    <message><source>The job failed%1 after a warning that Ringside does not know: %2</source><translation>作业失败%1，此前有一条 Ringside 不认识的警告：%2</translation></message>
    <message><source>NCCL failed first%1, with "%2", which alone decides nothing.</source><translation>NCCL 最先失败%1，错误为“%2”，仅凭它无法判断。</translation></message>
    <message><source>NCCL failed first%1, at %2, and its warning is not in this log.</source><translation>NCCL 最先失败%1，位置是 %2，其警告不在此日志中。</translation></message>
    <message><source>Python failed first%1: %2</source><translation>Python 最先失败%1：%2</translation></message>
    <message><source>Look for an earlier error in the output of the other ranks and workers.</source><translation>在其他 rank 和工作进程的输出中查找更早的错误。</translation></message>
    <message><source>Python failed first%1, and the log does not show with which error.</source><translation>Python 最先失败%1，日志未显示是什么错误。</translation></message>
    <message><source>Keep the output of every rank to its end. A traceback's last line holds the error.</source><translation>完整保留每个 rank 的输出。错误在回溯的最后一行。</translation></message>
    <message><source>The program aborted%1: %2</source><translation>程序异常中止%1：%2</translation></message>
    <message><source>Read the lines above it and its backtrace, or run that rank under gdb.</source><translation>阅读其上方的内容和回溯，或在 gdb 下运行该 rank。</translation></message>
    <message><source>The launcher reports that a rank failed, and the rank's own error is not in this log: %2.</source><translation>启动器报告有 rank 失败，而该 rank 自己的错误不在此日志中：%2。</translation></message>
    <message><source>Keep the standard error of every rank, and look at the first one that ended.</source><translation>保留每个 rank 的标准错误，并查看最先结束的那个。</translation></message>
    <message><source>The first error%1 is one that Ringside does not know: %2</source><translation>第一个错误%1是 Ringside 不认识的：%2</translation></message>
    <message><source>Read the lines around it, and keep the output of every rank.</source><translation>阅读其前后的内容，并保留每个 rank 的输出。</translation></message>
    <message><source>The output stops before the test's end</source><translation>输出在测试结束前中止</translation></message>
    <message><source>If the file is whole, the test hung or was killed there. Look at its exit status and the scheduler's record.</source><translation>如果文件完整，测试就是在那里挂起或被终止的。请查看其退出状态和调度器的记录。</translation></message>
    <message><source>Run that size again on the same hosts with `ringside run`, which names where it stops.</source><translation>用 `ringside run` 在相同主机上重跑该大小，它会指出停在何处。</translation></message>
    <message><source>Some files were not read</source><translation>部分文件未被读取</translation></message>
    <message><source>If one of them is a log, name it by itself or convert it to text.</source><translation>如果其中有日志，请单独指定它，或将其转为文本。</translation></message>
    <message><source>A file is damaged or cut off</source><translation>文件损坏或被截断</translation></message>
    <message><source>What came before the damage was read. Copy the file again for the rest.</source><translation>损坏处之前的内容已读取。请重新复制该文件以获得其余部分。</translation></message>
    <message><source>Two ranks use the same GPU</source><translation>两个 rank 使用同一个 GPU</translation></message>
    <message><source>Two ranks%1 are on the same GPU, which NCCL does not allow.</source><translation>两个 rank%1位于同一个 GPU 上，NCCL 不允许这样。</translation></message>
    <message><source>Print each process's local rank and its GPU's bus id.</source><translation>打印每个进程的本地 rank 及其 GPU 的总线 ID。</translation></message>
    <message><source>Select the GPU from the local rank before NCCL starts, and start no more ranks on a host than it has GPUs.</source><translation>在 NCCL 启动前按本地 rank 选择 GPU，且每台主机上的 rank 数不要超过其 GPU 数。</translation></message>
    <message><source>Ranks %2 and %3 are on the same GPU, which NCCL does not allow.</source><translation>Rank %2 和 %3 位于同一个 GPU 上，NCCL 不允许这样。</translation></message>
    <message><source>The GPU is out of memory</source><translation>GPU 显存不足</translation></message>
    <message><source>A GPU%1 has no memory left.</source><translation>某个 GPU%1已没有剩余显存。</translation></message>
    <message><source>Run `nvidia-smi` on %1 and look for other processes, and for what the framework has cached.</source><translation>在%1上运行 `nvidia-smi`，查看其他进程以及框架缓存的显存。</translation></message>
    <message><source>Free the GPU, leave it some headroom, use smaller messages, or create fewer communicators.</source><translation>释放 GPU、留出余量、使用更小的消息，或减少通信器数量。</translation></message>
    <message><source>The model does not fit into the GPU's memory%1.</source><translation>模型放不进 GPU 显存%1。</translation></message>
    <message><source>Other processes use the GPU</source><translation>其他进程正在使用 GPU</translation></message>
    <message><source>A GPU%1 is held by another process, or is in exclusive mode.</source><translation>某个 GPU%1被其他进程占用，或处于独占模式。</translation></message>
    <message><source>Run `nvidia-smi` on the host.</source><translation>在该主机上运行 `nvidia-smi`。</translation></message>
    <message><source>Test on idle GPUs. Other work lowers the numbers and can take the memory that NCCL needs.</source><translation>请在空闲的 GPU 上测试。其他任务会拉低数值，还可能占用 NCCL 所需的显存。</translation></message>
    <message><source>The driver is too old for this build</source><translation>驱动对此构建来说太旧</translation></message>
    <message><source>The NVIDIA driver%1 is older than the CUDA that the program was built for, or is not mounted in the container.</source><translation>NVIDIA 驱动%1比程序构建所用的 CUDA 旧，或未挂载到容器中。</translation></message>
    <message><source>Compare the CUDA version in `nvidia-smi` with the +cuda part of NCCL's version.</source><translation>比较 `nvidia-smi` 中的 CUDA 版本与 NCCL 版本中的 +cuda 部分。</translation></message>
    <message><source>Upgrade the driver, or use builds for the older CUDA.</source><translation>升级驱动，或使用针对较旧 CUDA 的构建。</translation></message>
    <message><source>The driver's parts do not match</source><translation>驱动的各部分不匹配</translation></message>
    <message><source>The NVIDIA kernel module and libraries%1 are of different versions, as after an upgrade without a reboot.</source><translation>NVIDIA 内核模块与库%1的版本不同，常见于升级后未重启。</translation></message>
    <message><source>Compare `cat /proc/driver/nvidia/version` with the version in the name of libcuda.so.</source><translation>比较 `cat /proc/driver/nvidia/version` 与 libcuda.so 文件名中的版本。</translation></message>
    <message><source>Reboot the host, and remove any stub or compat libcuda from the library path.</source><translation>重启主机，并从库路径中移除 stub 或 compat 版的 libcuda。</translation></message>
    <message><source>The build has no code for this GPU</source><translation>此构建没有适用于该 GPU 的代码</translation></message>
    <message><source>A kernel could not be loaded%1, because NCCL or the program was not built for this GPU.</source><translation>无法加载内核%1，因为 NCCL 或程序不是为此 GPU 构建的。</translation></message>
    <message><source>Find the libnccl in use with `grep nccl /proc/PID/maps`, and compare `cuobjdump --list-elf` on it with the GPU's compute capability.</source><translation>用 `grep nccl /proc/PID/maps` 找到所用的 libnccl，将其 `cuobjdump --list-elf` 的输出与 GPU 的计算能力比较。</translation></message>
    <message><source>Install a build that covers the GPU, or rebuild with the right NVCC_GENCODE.</source><translation>安装支持该 GPU 的构建，或用正确的 NVCC_GENCODE 重新构建。</translation></message>
    <message><source>More ranks than GPUs</source><translation>Rank 多于 GPU</translation></message>
    <message><source>A rank%1 asked for a GPU that does not exist there.</source><translation>某个 rank%1请求了那里不存在的 GPU。</translation></message>
    <message><source>Compare the ranks on each host, times threads, times -g, with `nvidia-smi -L` and CUDA_VISIBLE_DEVICES. Hosts that share a name count as one.</source><translation>将每台主机的 rank 数乘以线程数再乘以 -g，与 `nvidia-smi -L` 和 CUDA_VISIBLE_DEVICES 比较。同名主机算作一台。</translation></message>
    <message><source>Start one rank for each GPU with -g 1, and correct the host file or the allocation.</source><translation>用 -g 1 为每个 GPU 启动一个 rank，并更正主机文件或资源分配。</translation></message>
    <message><source>The job needs %2 GPUs on a host that has %3.</source><translation>作业需要 %2 个 GPU，而主机只有 %3 个。</translation></message>
    <message><source>Fabric Manager is not running</source><translation>Fabric Manager 未运行</translation></message>
    <message><source>CUDA cannot start%1, because the NVSwitch fabric is not initialised.</source><translation>CUDA 无法启动%1，因为 NVSwitch fabric 未初始化。</translation></message>
    <message><source>Run `systemctl status nvidia-fabricmanager`, and look at the Fabric state in `nvidia-smi -q`.</source><translation>运行 `systemctl status nvidia-fabricmanager`，并查看 `nvidia-smi -q` 中的 Fabric 状态。</translation></message>
    <message><source>Install the Fabric Manager of exactly the driver's version, then enable and start it.</source><translation>安装与驱动版本完全一致的 Fabric Manager，然后启用并启动它。</translation></message>
    <message><source>NVLink SHARP could not be set up</source><translation>无法建立 NVLink SHARP</translation></message>
    <message><source>Setting up NVLink SHARP (NVLS) failed%1.</source><translation>建立 NVLink SHARP（NVLS）失败%1。</translation></message>
    <message><source>See whether the job passes with NCCL_NVLS_ENABLE=0, and read the Fabric Manager's log.</source><translation>查看作业在 NCCL_NVLS_ENABLE=0 时能否通过，并阅读 Fabric Manager 的日志。</translation></message>
    <message><source>Stop Fabric Manager, reset the GPUs and start it again, or reboot. NCCL_NVLS_ENABLE=0 works around it.</source><translation>停止 Fabric Manager，重置 GPU 后再启动它，或者重启主机。NCCL_NVLS_ENABLE=0 可以绕过。</translation></message>
    <message><source>Shared host memory through CUDA does not work</source><translation>通过 CUDA 共享主机内存不可用</translation></message>
    <message><source>NCCL could not allocate shared host memory through CUDA%1, as happens in containers, VMs and WSL without NUMA support.</source><translation>NCCL 无法通过 CUDA 分配共享主机内存%1，常见于不支持 NUMA 的容器、虚拟机和 WSL。</translation></message>
    <message><source>See whether the job passes with NCCL_CUMEM_HOST_ENABLE=0, and run `numactl -H`.</source><translation>查看作业在 NCCL_CUMEM_HOST_ENABLE=0 时能否通过，并运行 `numactl -H`。</translation></message>
    <message><source>Set NCCL_CUMEM_HOST_ENABLE=0, give the container --cap-add SYS_NICE, or move to NCCL 2.26.5 or later.</source><translation>设置 NCCL_CUMEM_HOST_ENABLE=0，给容器加上 --cap-add SYS_NICE，或升级到 NCCL 2.26.5 及以上。</translation></message>
    <message><source>GPUs cannot reach each other directly</source><translation>GPU 之间无法直接访问</translation></message>
    <message><source>Direct access between two GPUs failed%1.</source><translation>两个 GPU 之间的直接访问失败%1。</translation></message>
    <message><source>Run `nvidia-smi topo -p2p r`, and see whether NCCL_P2P_DISABLE=1 makes the job work.</source><translation>运行 `nvidia-smi topo -p2p r`，并查看 NCCL_P2P_DISABLE=1 能否使作业正常。</translation></message>
    <message><source>Repair the NVLink or driver set-up, give containers the same GPUs and IPC namespace, or set NCCL_P2P_DISABLE=1.</source><translation>修复 NVLink 或驱动配置，让各容器使用相同的 GPU 和 IPC 命名空间，或设置 NCCL_P2P_DISABLE=1。</translation></message>
    <message><source>Run `nvidia-smi topo -p2p r`. See whether NCCL_P2P_DISABLE=1 or NCCL_CUMEM_HOST_ENABLE=0 makes the job work.</source><translation>运行 `nvidia-smi topo -p2p r`。看看 NCCL_P2P_DISABLE=1 或 NCCL_CUMEM_HOST_ENABLE=0 能否让作业正常运行。</translation></message>
    <message><source>NCCL's diagnostics found direct GPU-to-GPU transfers that do not work%1: %2.</source><translation>NCCL 的诊断%1发现 GPU 之间的直接传输不可用：%2。</translation></message>
    <message><source>A GPU has a hardware fault</source><translation>GPU 有硬件故障</translation></message>
    <message><source>A GPU%1 reports a hardware error.</source><translation>某个 GPU%1报告了硬件错误。</translation></message>
    <message><source>On %1, read `dmesg` for Xid lines and `nvidia-smi -q`, run `dcgmi diag`, and try the job without that GPU.</source><translation>在%1上查看 `dmesg` 中的 Xid 行和 `nvidia-smi -q`，运行 `dcgmi diag`，并尝试不用该 GPU 运行作业。</translation></message>
    <message><source>Drain %1 and reset the GPU. Replace it if the error returns.</source><translation>排空%1并重置 GPU。如果错误再次出现，请更换它。</translation></message>
    <message><source>A GPU%1 reports a hardware error: %2.</source><translation>某个 GPU%1报告了硬件错误：%2。</translation></message>
    <message><source>The driver%1 logged Xid %2, a hardware error.</source><translation>驱动%1记录了 Xid %2，这是硬件错误。</translation></message>
    <message><source>nvidia-smi cannot read a GPU%1 and shows ERR!.</source><translation>nvidia-smi 无法读取某个 GPU%1，并显示 ERR!。</translation></message>
    <message><source>NCCL's diagnostics found uncorrected memory errors%1, on rank %2.</source><translation>NCCL 的诊断%1发现 rank %2 有未纠正的显存错误。</translation></message>
    <message><source>NCCL's diagnostics found %2 in the kernel log%1.</source><translation>NCCL 的诊断%1的内核日志中发现了 %2。</translation></message>
    <message><source>A CUDA call failed</source><translation>CUDA 调用失败</translation></message>
    <message><source>A CUDA call failed%1: %2. That is usually a fault in the program, which NCCL was the first to meet.</source><translation>CUDA 调用失败%1：%2。这通常是程序自身的错误，只是被 NCCL 最先遇到。</translation></message>
    <message><source>Run with CUDA_LAUNCH_BLOCKING=1, and read `dmesg` for Xid lines.</source><translation>用 CUDA_LAUNCH_BLOCKING=1 运行，并查看 `dmesg` 中的 Xid 行。</translation></message>
    <message><source>Find the first failing kernel or call; run nccl-tests on the same GPUs to rule out the system.</source><translation>找到最先失败的内核或调用；在相同的 GPU 上运行 nccl-tests 以排除系统问题。</translation></message>
    <message><source>/dev/shm is too small</source><translation>/dev/shm 太小</translation></message>
    <message><source>NCCL ran out of shared memory in /dev/shm%1.</source><translation>NCCL 用尽了 /dev/shm 中的共享内存%1。</translation></message>
    <message><source>Run `df -h /dev/shm` on %1, where the job runs.</source><translation>在%1上作业运行的环境中执行 `df -h /dev/shm`。</translation></message>
    <message><source>Give the container --shm-size=1g or more (in Kubernetes, an emptyDir with medium Memory), and delete stale /dev/shm/nccl-* files.</source><translation>给容器设置 --shm-size=1g 或更大（Kubernetes 中使用 medium 为 Memory 的 emptyDir），并删除残留的 /dev/shm/nccl-* 文件。</translation></message>
    <message><source>A rank%1 died of a bus error, which is how a full /dev/shm shows with older NCCL.</source><translation>某个 rank%1因总线错误而终止，较旧的 NCCL 在 /dev/shm 已满时即是如此。</translation></message>
    <message><source>Ranks do not see the same /dev/shm</source><translation>各 rank 看到的 /dev/shm 不同</translation></message>
    <message><source>A rank%1 could not open a shared memory segment that another had made.</source><translation>某个 rank%1无法打开另一个 rank 创建的共享内存段。</translation></message>
    <message><source>Check RemoveIPC in /etc/systemd/logind.conf, and whether the ranks share an IPC namespace.</source><translation>检查 /etc/systemd/logind.conf 中的 RemoveIPC，以及各 rank 是否共用 IPC 命名空间。</translation></message>
    <message><source>Set RemoveIPC=no, run the containers with --ipc=host, or set NCCL_SHM_DISABLE=1.</source><translation>设置 RemoveIPC=no，用 --ipc=host 运行容器，或设置 NCCL_SHM_DISABLE=1。</translation></message>
    <message><source>The largest sizes were left out</source><translation>已略去最大的几个大小</translation></message>
    <message><source>Nothing is wrong. Lower -e to make this note go away.</source><translation>没有问题。调低 -e 即可消除此提示。</translation></message>
    <message><source>The hosts are not alike</source><translation>各主机不一致</translation></message>
    <message><source>This alone does not break a job, but the slowest part sets the pace. Make the hosts alike before comparing numbers.</source><translation>仅此不会使作业失败，但速度取决于最慢的部件。比较数值之前请先让各主机一致。</translation></message>
    <message><source>NCCL's diagnostics found a difference%1, for rank %3: %2.</source><translation>NCCL 的诊断%1发现 rank %3 与其他不同：%2。</translation></message>
    <message><source>Ranks shared a GPU</source><translation>多个 rank 共用了一块 GPU</translation></message>
    <message><source>For bandwidth, run one rank on each GPU.</source><translation>要测带宽，请在每块 GPU 上只运行一个 rank。</translation></message>
    <message><source>NVLinks are down</source><translation>NVLink 断开</translation></message>
    <message><source>Run `nvidia-smi nvlink --status` on the host, and read dmesg for Xid 74.</source><translation>在该主机上运行 `nvidia-smi nvlink --status`，并在 dmesg 中查找 Xid 74。</translation></message>
    <message><source>Reset the GPUs or reboot. If links stay down, reseat or replace the board or bridge.</source><translation>重置 GPU 或重启。若链路仍断开，请重新插拔或更换板卡或桥接器。</translation></message>
    <message><source>NCCL's diagnostics found NVLinks that are down or slow%1, on rank %2.</source><translation>NCCL 的诊断%1发现 rank %2 有断开或降速的 NVLink。</translation></message>
    <message><source>A PCIe link runs below its best</source><translation>PCIe 链路未达到最佳状态</translation></message>
    <message><source>Compare LnkCap with LnkSta in `sudo lspci -vv` for the device and the bridge above it.</source><translation>在 `sudo lspci -vv` 中比较该设备及其上游桥的 LnkCap 与 LnkSta。</translation></message>
    <message><source>If the slot is as fast as the card, reseat the card or its riser. If it is not, the slot sets the limit.</source><translation>若插槽与板卡一样快，请重新插拔板卡或转接卡；否则瓶颈就是插槽。</translation></message>
    <message><source>A network link is down</source><translation>网络链路断开</translation></message>
    <message><source>Run `ip -br link` or `ibstat` on the host, and read dmesg and the switch's log.</source><translation>在该主机上运行 `ip -br link` 或 `ibstat`，并查看 dmesg 和交换机日志。</translation></message>
    <message><source>Reseat or replace the cable or transceiver, or enable the port.</source><translation>重新插拔或更换线缆或光模块，或启用该端口。</translation></message>
    <message><source>RDMA ports run at different rates</source><translation>RDMA 端口速率不同</translation></message>
    <message><source>Compare the rates in `ibstat`.</source><translation>比较 `ibstat` 中的速率。</translation></message>
    <message><source>Repair the slow link, or leave ports that are meant for storage out of NCCL_IB_HCA.</source><translation>修复较慢的链路，或在 NCCL_IB_HCA 中排除用于存储的端口。</translation></message>
    <message><source>A host has a different number of GPUs or ports</source><translation>某台主机的 GPU 或端口数量不同</translation></message>
    <message><source>Compare `nvidia-smi -L` and `ibstat` with those of the other hosts, and read dmesg.</source><translation>将 `nvidia-smi -L` 和 `ibstat` 的输出与其他主机比较，并查看 dmesg。</translation></message>
    <message><source>Bring the missing GPU or port back, or leave the host out.</source><translation>恢复缺失的 GPU 或端口，或排除该主机。</translation></message>
    <message><source>NCCL's diagnostics found another number of GPUs%1, for rank %2.</source><translation>NCCL 的诊断%1发现 rank %2 的 GPU 数量不同。</translation></message>
    <message><source>A setting differs between hosts</source><translation>某项设置在各主机间不同</translation></message>
    <message><source>Run `ringside env` to see where each host's value comes from.</source><translation>运行 `ringside env`，查看各主机的值来自何处。</translation></message>
    <message><source>Give the variable one value on all hosts. A value in the profile overrides logins and nccl.conf.</source><translation>让该变量在所有主机上取同一个值。配置中的值优先于登录环境和 nccl.conf。</translation></message>
    <message><source>A GPU was throttled</source><translation>GPU 被降频</translation></message>
    <message><source>Run `nvidia-smi -q -d PERFORMANCE,TEMPERATURE,POWER` on the host under load.</source><translation>在负载下于该主机上运行 `nvidia-smi -q -d PERFORMANCE,TEMPERATURE,POWER`。</translation></message>
    <message><source>Check the cooling, the power supply and the power limit. The slowest GPU sets the pace of every collective.</source><translation>检查散热、电源和功耗上限。每个集合通信的速度都取决于最慢的 GPU。</translation></message>
    <message><source>An error counter rose during the run</source><translation>错误计数在运行期间上升</translation></message>
    <message><source>Read the counter again under load, with `perfquery`, `ethtool -S` or `nvidia-smi -q`.</source><translation>在负载下用 `perfquery`、`ethtool -S` 或 `nvidia-smi -q` 再次读取该计数。</translation></message>
    <message><source>Symbol, receive and link errors point at a cable, a transceiver or a slot. Discards, timeouts and sequence errors point at congestion or at the other end.</source><translation>符号、接收和链路错误指向线缆、光模块或插槽。丢弃、超时和序号错误指向拥塞或对端。</translation></message>
    <message><source>One rank holds up the others</source><translation>一个 rank 拖住了其他 rank</translation></message>
    <message><source>Read dmesg on the host for Xid errors and hung tasks, and check whether `nvidia-smi` answers.</source><translation>在该主机的 dmesg 中查找 Xid 错误和挂起的任务，并检查 `nvidia-smi` 是否响应。</translation></message>
    <message><source>Reset the GPU or reboot the host, or run without it.</source><translation>重置 GPU 或重启主机，或不用它运行。</translation></message>
    <message><source>A change of settings makes the test pass</source><translation>更改设置后测试通过</translation></message>
    <message><source>Keep the settings as a preset to get working now. They avoid the fault and do not repair it, and they may cost bandwidth.</source><translation>可将这些设置保存为预设以先恢复工作。它们只是避开故障而非修复，且可能损失带宽。</translation></message>
    <message><source>The failure did not come back</source><translation>故障没有重现</translation></message>
    <message><source>It may be rare, or need the full test. Run that again with several cycles (`-N`).</source><translation>它可能很少出现，或需要完整的测试。请用多次循环（`-N`）再运行一遍。</translation></message>
    <message><source>Two hosts have the same address</source><translation>两台主机的地址相同</translation></message>
    <message><source>Run `ip -br addr` on %1, and compare.</source><translation>在 %1 上运行 `ip -br addr` 并比较。</translation></message>
    <message><source>Give one of them its own address, then flush the neighbours' ARP caches.</source><translation>给其中一台分配它自己的地址，然后清空相邻主机的 ARP 缓存。</translation></message>
    <message><source>A host is outside its NVLink domain</source><translation>有主机不在其 NVLink 域内</translation></message>
    <message><source>Compare ClusterUUID and CliqueId in `nvidia-smi -q` with those of the other hosts.</source><translation>将 `nvidia-smi -q` 中的 ClusterUUID 和 CliqueId 与其他主机的比较。</translation></message>
    <message><source>Restart the host's GPUs and nvidia-imex, or put it back into the rack's partition. Until then it uses its NICs.</source><translation>重启该主机的 GPU 和 nvidia-imex，或把它放回机架的分区。在此之前它会使用网卡。</translation></message>
    <message><source>Persistence mode is off</source><translation>持久模式已关闭</translation></message>
    <message><source>Run `nvidia-smi --query-gpu=persistence_mode --format=csv`.</source><translation>运行 `nvidia-smi --query-gpu=persistence_mode --format=csv`。</translation></message>
    <message><source>Start nvidia-persistenced. Without it, each job waits 1 to 3 s for every GPU.</source><translation>启动 nvidia-persistenced。没有它，每个作业都要为每块 GPU 等待 1 至 3 秒。</translation></message>
    <message><source>The ranks have too few CPUs</source><translation>各 rank 可用的 CPU 太少</translation></message>
    <message><source>Run `taskset -cp $$` where the job runs.</source><translation>在作业运行的地方运行 `taskset -cp $$`。</translation></message>
    <message><source>Give each rank at least two, under Slurm with --cpus-per-task. With fewer, the network reads slow.</source><translation>给每个 rank 至少两个，在 Slurm 下用 --cpus-per-task。少于此数时网络会显得很慢。</translation></message>
    <message><source>A GPU is slower than its model or its fleet</source><translation>某块 GPU 比其型号或机群慢</translation></message>
    <message><source>Run `ringside run --backend gpu` on %1 beside a good host, and read `nvidia-smi -q -d CLOCK,POWER,PERFORMANCE` while it runs.</source><translation>在 %1 和一台正常主机上运行 `ringside run --backend gpu`，并在运行期间查看 `nvidia-smi -q -d CLOCK,POWER,PERFORMANCE`。</translation></message>
    <message><source>Check its power limit, cooling and seating. Return it if they are as on the others.</source><translation>检查其功率上限、散热和安装情况。若与其他 GPU 相同，请退回。</translation></message>
    <message><source>A GPU did not finish its test</source><translation>某块 GPU 未完成测试</translation></message>
    <message><source>Look for an Xid in dmesg on %1.</source><translation>在 %1 的 dmesg 中查找 Xid。</translation></message>
    <message><source>Reset the GPU or reboot the host, and test it again. Return it if the fault comes back.</source><translation>重置 GPU 或重启主机后重测。若故障再现请退回。</translation></message>
    <message><source>The hosts load different NCCL versions</source><translation>各主机加载的 NCCL 版本不同</translation></message>
    <message><source>The ranks load different versions of NCCL.</source><translation>各 rank 加载了不同版本的 NCCL。</translation></message>
    <message><source>Run `grep nccl /proc/PID/maps` for a rank on each host. Python packages bring their own libnccl.</source><translation>对每台主机上的一个 rank 运行 `grep nccl /proc/PID/maps`。Python 包会自带 libnccl。</translation></message>
    <message><source>Use one NCCL version everywhere. --nccl-library names the one to load.</source><translation>所有主机使用同一个 NCCL 版本。--nccl-library 可指定要加载的库。</translation></message>
    <message><source>The ranks disagree on the size of a start-up message, which most often means different NCCL versions, and otherwise different settings.</source><translation>各 rank 对某条启动消息的大小看法不一，多半是 NCCL 版本不同，其次是设置不同。</translation></message>
    <message><source>The ranks do not make the same calls</source><translation>各 rank 的调用不一致</translation></message>
    <message><source>The ranks disagree on a collective, in its size or type or in the settings that shape it.</source><translation>各 rank 对某个集合通信的大小、类型或相关设置不一致。</translation></message>
    <message><source>Run with NCCL_DEBUG_SUBSYS=COLL,ENV and compare the ranks' calls and variables.</source><translation>用 NCCL_DEBUG_SUBSYS=COLL,ENV 运行，并比较各 rank 的调用和变量。</translation></message>
    <message><source>Make every rank call the same collectives in the same order with the same counts, under the same NCCL_PROTO and NCCL_ALGO.</source><translation>让每个 rank 在相同的 NCCL_PROTO 和 NCCL_ALGO 下，按相同顺序、以相同的元素数调用相同的集合通信。</translation></message>
    <message><source>The ranks disagree on the size of the job, or two of them have the same number.</source><translation>各 rank 对作业规模看法不一，或有两个 rank 编号相同。</translation></message>
    <message><source>A collective timed out</source><translation>集合通信超时</translation></message>
    <message><source>A collective did not finish in time. The ranks that report this were waiting; the log does not say for whom.</source><translation>某次集合通信未按时完成。报告此问题的 rank 当时在等待；日志未说明在等谁。</translation></message>
    <message><source>Collect NCCL_DEBUG=INFO logs of all ranks and look for the one that reports no timeout, or that logged an error earlier.</source><translation>收集所有 rank 的 NCCL_DEBUG=INFO 日志，找出没有报告超时或更早记录了错误的那个。</translation></message>
    <message><source>Repair the rank that never joined. If all joined, test the network with `ringside run`.</source><translation>修复始终没有加入的 rank。若都已加入，请用 `ringside run` 测试网络。</translation></message>
    <message><source>PyTorch's watchdog itself hung, most often in a CUDA call that a stuck collective blocks.</source><translation>PyTorch 的看门狗自身挂起，多半是卡住的集合通信阻塞了某个 CUDA 调用。</translation></message>
    <message><source>The forced algorithm or protocol cannot run</source><translation>强制指定的算法或协议无法运行</translation></message>
    <message><source>NCCL_ALGO or NCCL_PROTO leaves no way to run a collective%1.</source><translation>NCCL_ALGO 或 NCCL_PROTO 使某个集合通信无法运行%1。</translation></message>
    <message><source>Run without these two variables.</source><translation>去掉这两个变量再运行。</translation></message>
    <message><source>Unset %3, or limit it to one collective, as in NCCL_ALGO=allreduce:tree.</source><translation>取消 %3，或将其限定于一种集合通信，如 NCCL_ALGO=allreduce:tree。</translation></message>
    <message><source>NCCL cannot make sense of the node's topology</source><translation>NCCL 无法理解节点的拓扑</translation></message>
    <message><source>NCCL could not work out how the GPUs and NICs are connected%1.</source><translation>NCCL 无法弄清 GPU 与网卡的连接方式%1。</translation></message>
    <message><source>Check that /sys is mounted where the job runs, and whether NCCL_TOPO_FILE names a file made for this machine type.</source><translation>检查作业运行的环境是否挂载了 /sys，以及 NCCL_TOPO_FILE 是否指向为此机型制作的文件。</translation></message>
    <message><source>Mount /sys, correct or unset %3, or move to a newer NCCL.</source><translation>挂载 /sys，修正或取消 %3，或升级 NCCL。</translation></message>
    <message><source>A bug in this NCCL release</source><translation>此 NCCL 版本的缺陷</translation></message>
    <message><source>NCCL calls this an internal error. If the same job works with another NCCL version and nothing else changed, it is a bug in this one; a single log cannot show that.</source><translation>NCCL 称之为内部错误。若其他条件不变、换一个 NCCL 版本后同一作业正常，则是此版本的缺陷；单凭一份日志无法证明。</translation></message>
    <message><source>Change only the NCCL version, with --nccl-library, and read the release notes.</source><translation>用 --nccl-library 只更换 NCCL 版本，并阅读发行说明。</translation></message>
    <message><source>Move to a release that does not have the bug.</source><translation>换用没有此缺陷的版本。</translation></message>
    <message><source>The processes did not form one job</source><translation>各进程没有组成一个作业</translation></message>
    <message><source>Each process ran as a job of its own.</source><translation>每个进程各自成为一个作业。</translation></message>
    <message><source>Run `ldd` on the test. It shows no libmpi, or another MPI than the launcher's.</source><translation>对测试程序运行 `ldd`。结果中没有 libmpi，或其 MPI 与启动器的不同。</translation></message>
    <message><source>Run `make clean`, build with MPI=1, and start it with that MPI's own mpirun or the matching `srun --mpi=`.</source><translation>运行 `make clean`，用 MPI=1 构建，并用该 MPI 自带的 mpirun 或相匹配的 `srun --mpi=` 启动。</translation></message>
    <message><source>MPI found no launcher that it can talk to, so each process ran as a job of its own.</source><translation>MPI 找不到可通信的启动器，因此每个进程都作为独立作业运行。</translation></message>
    <message><source>The benchmark sees only one process, so the launcher and its MPI library do not belong together.</source><translation>基准测试只看到一个进程，说明启动器与其 MPI 库不配套。</translation></message>
    <message><source>MPI could not start the job</source><translation>MPI 无法启动作业</translation></message>
    <message><source>The launcher failed before the program reached NCCL.</source><translation>程序到达 NCCL 之前，启动器就失败了。</translation></message>
    <message><source>Run `mpirun hostname` with the same options, then a small MPI program.</source><translation>用相同的选项运行 `mpirun hostname`，再运行一个小的 MPI 程序。</translation></message>
    <message><source>Repair SSH between the hosts, PATH or --prefix, the host file, or the PMIx support. `ringside run` needs none of these.</source><translation>修复主机之间的 SSH、PATH 或 --prefix、主机文件或 PMIx 支持。`ringside run` 不需要这些。</translation></message>
    <message><source>The launcher's helper is not on the PATH of the other hosts.</source><translation>启动器的辅助程序不在其他主机的 PATH 中。</translation></message>
    <message><source>The launcher has fewer slots than the processes that were asked for.</source><translation>启动器的槽位少于所要求的进程数。</translation></message>
    <message><source>MPI could not initialise, most often because the launcher does not offer the kind of PMI that it was built for.</source><translation>MPI 无法初始化，多半是因为启动器不提供其构建所需的 PMI 类型。</translation></message>
    <message><source>The launcher could not log in to another host with SSH.</source><translation>启动器无法通过 SSH 登录另一台主机。</translation></message>
    <message><source>The launcher could not open a connection to its helper%1.</source><translation>启动器无法连接其辅助进程%1。</translation></message>
    <message><source>MPI's own connections between the hosts failed. It picks interfaces by itself; set btl_tcp_if_include.</source><translation>MPI 自身在主机间的连接失败。它会自行选择接口；请设置 btl_tcp_if_include。</translation></message>
    <message><source>A library is missing</source><translation>缺少库</translation></message>
    <message><source>%2 cannot be found%1.</source><translation>找不到 %2%1。</translation></message>
    <message><source>Run `ldd` on the program through the same launcher, so that it runs on the other hosts.</source><translation>通过同一个启动器对程序运行 `ldd`，使其在其他主机上执行。</translation></message>
    <message><source>Install the library there, or pass LD_LIBRARY_PATH to all ranks. For Ringside's own test, --nccl-library names NCCL.</source><translation>在那里安装该库，或将 LD_LIBRARY_PATH 传给所有 rank。对 Ringside 自带的测试，可用 --nccl-library 指定 NCCL。</translation></message>
    <message><source>The linker cannot find -%2.</source><translation>链接器找不到 -%2。</translation></message>
    <message><source>Too many open files</source><translation>打开的文件过多</translation></message>
    <message><source>A rank%1 ran out of file descriptors.</source><translation>某个 rank%1用尽了文件描述符。</translation></message>
    <message><source>Compare the hard limit in /proc/PID/limits with the number of entries in /proc/PID/fd.</source><translation>比较 /proc/PID/limits 中的硬限制与 /proc/PID/fd 中的条目数。</translation></message>
    <message><source>Raise the hard nofile limit, use fewer sockets for each connection, or destroy communicators that are not needed.</source><translation>提高 nofile 硬限制，减少每个连接的套接字数，或销毁不再需要的通信器。</translation></message>
    <message><source>NVSHMEM's bootstrap does not fit the launcher</source><translation>NVSHMEM 的引导方式与启动器不匹配</translation></message>
    <message><source>NVSHMEM's bootstrap could not talk to the launcher.</source><translation>NVSHMEM 的引导程序无法与启动器通信。</translation></message>
    <message><source>Print the number of PEs, and compare the launcher with NVSHMEM_BOOTSTRAP and NVSHMEM_BOOTSTRAP_PMI.</source><translation>打印 PE 的数量，并将启动器与 NVSHMEM_BOOTSTRAP 和 NVSHMEM_BOOTSTRAP_PMI 对照。</translation></message>
    <message><source>Under Open MPI, use the MPI or PMIx bootstrap (NVSHMEM_BOOTSTRAP=MPI, or NVSHMEM_BOOTSTRAP_PMI=PMIX). For PMI-2, launch with `srun --mpi=pmi2`.</source><translation>在 Open MPI 下请使用 MPI 或 PMIx 引导（NVSHMEM_BOOTSTRAP=MPI 或 NVSHMEM_BOOTSTRAP_PMI=PMIX）。使用 PMI-2 时请用 `srun --mpi=pmi2` 启动。</translation></message>
    <message><source>The test sees one PE although several processes were started, so they never formed one job.</source><translation>虽然启动了多个进程，测试却只看到一个 PE，说明它们从未组成一个作业。</translation></message>
    <message><source>Wrong values arrived</source><translation>收到了错误的值</translation></message>
    <message><source>Unset all tuning variables, then try NCCL_PROTO=Simple, NCCL_P2P_DISABLE=1 and NCCL_NET_GDR_LEVEL=0 in turn.</source><translation>取消所有调优变量，然后依次尝试 NCCL_PROTO=Simple、NCCL_P2P_DISABLE=1 和 NCCL_NET_GDR_LEVEL=0。</translation></message>
    <message><source>Do not force LL128. Repair whichever path the experiments point to, update the driver and NCCL, and test the hardware.</source><translation>不要强制使用 LL128。修复实验所指向的路径，更新驱动和 NCCL，并检测硬件。</translation></message>
    <message><source>The test's wrong values are its own fault</source><translation>错误的值是测试自身造成的</translation></message>
    <message><source>Run it with one GPU in each process.</source><translation>让每个进程只用一个 GPU 再运行。</translation></message>
    <message><source>Nothing, unless that fails too.</source><translation>无需处理，除非那样也失败。</translation></message>
    <message><source>OSU 5.8 crashes with --accelerator and managed buffers</source><translation>OSU 5.8 在 --accelerator 与托管缓冲区同用时崩溃</translation></message>
    <message><source>osu_bw and osu_bibw 5.8 overrun their buffer list when -d or --accelerator is given together with a managed buffer letter.</source><translation>当 -d 或 --accelerator 与托管缓冲区字母同时给出时，5.8 版的 osu_bw 和 osu_bibw 会越界写入其缓冲区列表。</translation></message>
    <message><source>Run the same command without --accelerator.</source><translation>去掉 --accelerator 后运行同一命令。</translation></message>
    <message><source>Drop --accelerator for point-to-point tests and keep the letters. M is deprecated; write MH or MD. Version 5.9 has the fix.</source><translation>点对点测试请去掉 --accelerator 并保留字母。M 已弃用，请写 MH 或 MD。5.9 版已修复。</translation></message>
    <message><source>Nsight Compute cannot profile a collective this way</source><translation>Nsight Compute 无法这样分析集合通信</translation></message>
    <message><source>The kernels of different ranks must run at the same time, and ncu runs kernels one at a time, so it hangs or profiles nothing.</source><translation>不同 rank 的内核必须同时运行，而 ncu 一次只运行一个内核，因此会卡住或什么也分析不到。</translation></message>
    <message><source>Run the program without ncu.</source><translation>不用 ncu 运行该程序。</translation></message>
    <message><source>Use Nsight Systems around each rank, or ncu's lockstep mode (--communicator tcp --lockstep-kernel-launch) if `ncu --help` lists it.</source><translation>对每个 rank 使用 Nsight Systems；若 `ncu --help` 中有锁步模式（--communicator tcp --lockstep-kernel-launch），也可使用它。</translation></message>
    <message><source>The profiler may not read the GPU's counters</source><translation>性能分析器无权读取 GPU 计数器</translation></message>
    <message><source>This user is not allowed to read GPU performance counters%1.</source><translation>此用户无权读取 GPU 性能计数器%1。</translation></message>
    <message><source>Run `grep RmProfilingAdminOnly /proc/driver/nvidia/params`.</source><translation>运行 `grep RmProfilingAdminOnly /proc/driver/nvidia/params`。</translation></message>
    <message><source>Profile as root, or load the driver with NVreg_RestrictProfilingToAdminUsers=0.</source><translation>以 root 身份分析，或用 NVreg_RestrictProfilingToAdminUsers=0 加载驱动。</translation></message>
    <message><source>NCCL refused an argument</source><translation>NCCL 拒绝了某个参数</translation></message>
    <message><source>NCCL refused a call%1: %2.</source><translation>NCCL 拒绝了一次调用%1：%2。</translation></message>
    <message><source>Look for an earlier error on the same rank; a communicator that failed to start makes later calls look wrong.</source><translation>查找同一 rank 上更早的错误；通信器启动失败会让后续调用看起来有误。</translation></message>
    <message><source>Pass GPU buffers of the communicator's own device, and ranks that exist.</source><translation>传入通信器所在设备的 GPU 缓冲区，以及确实存在的 rank。</translation></message>
    <message><source>A rank crashed</source><translation>某个 rank 崩溃</translation></message>
    <message><source>A rank%1 crashed with a segmentation fault or an abort.</source><translation>某个 rank%1因段错误或 abort 而崩溃。</translation></message>
    <message><source>Read the backtrace's top frames, or run that rank under gdb.</source><translation>查看回溯最上面的几帧，或在 gdb 下运行该 rank。</translation></message>
    <message><source>If the crash is inside libnccl, check that the program was built against the NCCL that it loads.</source><translation>若崩溃发生在 libnccl 内部，请检查程序是否是针对其加载的 NCCL 构建的。</translation></message>
    <message><source>A rank failed</source><translation>某个 rank 失败</translation></message>
    <message><source>Read that rank's log from its first warning on.</source><translation>从第一条警告起阅读该 rank 的日志。</translation></message>
    <message><source>Run again with the TCP back end to tell the network from the GPUs, or with the tcp-only and no-p2p presets.</source><translation>用 TCP 后端再运行一次以区分网络与 GPU 的问题，或使用 tcp-only 和 no-p2p 预设。</translation></message>
    <message><source>A warning that Ringside does not know</source><translation>Ringside 不认识的警告</translation></message>
    <message><source>NCCL logged a warning%1 that Ringside does not know: %2</source><translation>NCCL 记录了一条 Ringside 不认识的警告%1：%2</translation></message>
    <message><source>See whether the job went on after it.</source><translation>查看作业在此之后是否继续运行。</translation></message>
    <message><source>If the job failed, collect NCCL_DEBUG=INFO logs of every rank.</source><translation>若作业失败，请收集每个 rank 的 NCCL_DEBUG=INFO 日志。</translation></message>
    <message><source>Lines that look alarming and are harmless</source><translation>看似吓人、实则无害的日志</translation></message>
    <message><source>Nothing.</source><translation>无需处理。</translation></message>
    <message><source>Plugins are optional, and NCCL only says which ones it looked for.</source><translation>插件是可选的，NCCL 只是说明它查找过哪些。</translation></message>
    <message><source>The libibverbs warning is harmless on one host, or on a cluster without RDMA.</source><translation>在单台主机或没有 RDMA 的集群上，libibverbs 的警告无害。</translation></message>
    <message><source>Finding no RDMA device is normal on one host, or on a cluster without RDMA.</source><translation>在单台主机或没有 RDMA 的集群上，找不到 RDMA 设备是正常的。</translation></message>
    <message><source>NVLS needs NVSwitch on Hopper or later, and NCCL does without it.</source><translation>NVLS 需要 Hopper 或更新架构上的 NVSwitch，没有它 NCCL 也能工作。</translation></message>
    <message><source>NCCL fell back from cuMem host memory to /dev/shm, which works.</source><translation>NCCL 从 cuMem 主机内存回退到了 /dev/shm，可以正常工作。</translation></message>
    <message><source>The test only left out sizes that do not fit on the GPU.</source><translation>测试只是略去了 GPU 放不下的大小。</translation></message>
    <message><source>Open MPI's OpenFabrics warning is about its own transport, which NCCL does not use.</source><translation>Open MPI 的 OpenFabrics 警告针对其自身的传输，NCCL 并不使用。</translation></message>
    <message><source>libibverbs warns about drivers for adapters that need not be there.</source><translation>libibverbs 警告的是某些网卡的驱动，而这些网卡不必存在。</translation></message>
    <message><source>The RoCE lines come from skipping empty GID entries, and are not the cause.</source><translation>RoCE 相关的行来自跳过空的 GID 条目，不是故障原因。</translation></message>
    <message><source>The cucontext line only means that no GPU had been selected yet, and is not the cause.</source><translation>cucontext 一行只表示当时尚未选择 GPU，不是故障原因。</translation></message>
    <message><source>The subnet manager's events do not disturb a job.</source><translation>子网管理器的事件不会干扰作业。</translation></message>
    <message><source>TensorFlow and XLA print these when they are imported, and go on.</source><translation>TensorFlow 和 XLA 在导入时会输出这些内容，然后继续运行。</translation></message>
    <message><source>With one rank the bus bandwidth is zero by definition.</source><translation>只有一个 rank 时，总线带宽按定义为零。</translation></message>
    <message><source>Only NCCL's one-sided operations over sockets need GDRCopy, and no collective does.</source><translation>只有 NCCL 基于套接字的单边操作需要 GDRCopy，集合通信都不需要。</translation></message>
    <message><source>NCCL tries each network in turn, and says which ones it passed over.</source><translation>NCCL 会依次尝试各种网络，并说明跳过了哪些。</translation></message>
    <message><source>No fault found</source><translation>未发现故障</translation></message>
    <message><source>Check the exit status, and compare the bus bandwidth of the largest sizes with what the hardware should reach.</source><translation>检查退出状态，并将最大几个大小的总线带宽与硬件应有的水平比较。</translation></message>
    <message><source>NCCL did without something</source><translation>NCCL 放弃了某项功能</translation></message>
    <message><source>NCCL went on%1 after this notice: %2</source><translation>NCCL%1给出以下提示后继续运行：%2</translation></message>
    <message><source>Nothing, unless the job is slower than it should be.</source><translation>无需处理，除非作业比预期慢。</translation></message>
    <message><source>Kubernetes gave no nodes</source><translation>Kubernetes 未提供节点</translation></message>
    <message><source>Run `kubectl get nodes` and `kubectl get pods` with the same context and namespace.</source><translation>使用相同的上下文和命名空间运行 `kubectl get nodes` 和 `kubectl get pods`。</translation></message>
    <message><source>Correct the context, namespace, nodes or job that the message names.</source><translation>更正消息中指出的上下文、命名空间、节点或作业。</translation></message>
    <message><source>A right in Kubernetes is missing</source><translation>缺少一项 Kubernetes 权限</translation></message>
    <message><source>Run `kubectl auth can-i --list` with the same context and namespace.</source><translation>使用相同的上下文和命名空间运行 `kubectl auth can-i --list`。</translation></message>
    <message><source>Ask the cluster's administrator for the rights that the message names, or use another namespace.</source><translation>向集群管理员申请消息中指出的权限，或改用其他命名空间。</translation></message>
    <message><source>A policy or a quota refused the pod</source><translation>策略或配额拒绝了 Pod</translation></message>
    <message><source>Add --print-manifest, and pass the output to `kubectl create --dry-run=server -f -`.</source><translation>加上 --print-manifest，并把输出交给 `kubectl create --dry-run=server -f -`。</translation></message>
    <message><source>For Pod Security, add --restricted. For a quota, ask for fewer nodes or GPUs. For another policy, copy an allowed pod with --like, or add what it wants with --overrides.</source><translation>若是 Pod Security，加上 --restricted。若是配额，减少节点或 GPU 数量。若是其他策略，用 --like 复制一个被允许的 Pod，或用 --overrides 补上它要求的内容。</translation></message>
    <message><source>The pod was not placed on its node</source><translation>Pod 未被调度到其节点</translation></message>
    <message><source>Read the taints and the allocated resources in `kubectl describe node %1`.</source><translation>查看 `kubectl describe node %1` 中的污点和已分配资源。</translation></message>
    <message><source>Wait for the node's other pods with --wait, take fewer GPUs with --gpus-per-node, or choose another node.</source><translation>用 --wait 等待该节点上的其他 Pod，用 --gpus-per-node 减少 GPU 数量，或另选节点。</translation></message>
    <message><source>The image could not be pulled</source><translation>无法拉取镜像</translation></message>
    <message><source>Check the image's name and tag, and that it exists for the node's architecture.</source><translation>检查镜像的名称和标签，以及是否有适用于该节点架构的版本。</translation></message>
    <message><source>Correct --image. For a private registry, copy a job's pull secrets with --like.</source><translation>更正 --image。若是私有仓库，用 --like 复制某个作业的拉取凭据。</translation></message>
    <message><source>The pod's container did not start</source><translation>Pod 的容器未能启动</translation></message>
    <message><source>Read `kubectl get events --field-selector type=Warning`.</source><translation>查看 `kubectl get events --field-selector type=Warning`。</translation></message>
    <message><source>Repair the volume, network or device that the message names. The image needs sh and glibc.</source><translation>修复消息中指出的卷、网络或设备。镜像需要包含 sh 和 glibc。</translation></message>
    <message><source>The pod was deleted or is missing</source><translation>Pod 已被删除或不存在</translation></message>
    <message><source>Read `kubectl get events` for a preemption or a drain.</source><translation>在 `kubectl get events` 中查找抢占或排空事件。</translation></message>
    <message><source>Run again, or name a pod that exists. Nothing shows a fault of the node.</source><translation>重新运行，或指定一个存在的 Pod。没有迹象表明节点有故障。</translation></message>
    <message><source>The pod was evicted</source><translation>Pod 被驱逐</translation></message>
    <message><source>Read the conditions in `kubectl describe node %1`, and `kubectl get events`.</source><translation>查看 `kubectl describe node %1` 中的状况，以及 `kubectl get events`。</translation></message>
    <message><source>Free the memory or disk that the node lacks, or wait until its drain is over.</source><translation>释放节点缺少的内存或磁盘空间，或等待排空结束。</translation></message>
    <message><source>The container ran out of memory</source><translation>容器内存不足</translation></message>
    <message><source>Read the namespace's default limit in `kubectl describe limitrange`, or the job's own limit.</source><translation>在 `kubectl describe limitrange` 中查看命名空间的默认上限，或查看作业自己的上限。</translation></message>
    <message><source>Raise the memory limit or test smaller sizes. A /dev/shm in memory counts against the limit.</source><translation>提高内存上限或测试更小的大小。位于内存中的 /dev/shm 也计入该上限。</translation></message>
    <message><source>The pod's container ended</source><translation>Pod 的容器已退出</translation></message>
    <message><source>Read `kubectl get events`, and `kubectl logs` of a job's pod.</source><translation>查看 `kubectl get events`，以及作业 Pod 的 `kubectl logs`。</translation></message>
    <message><source>A job's pod can be entered only while it runs. `ringside explain` reads its log.</source><translation>只有在作业的 Pod 运行时才能进入它。`ringside explain` 可以分析其日志。</translation></message>
    <message><source>RDMA is not used, so traffic goes over sockets</source><translation>未使用 RDMA，流量走套接字</translation></message>
    <message><source>NCCL could not use RDMA%1 and fell back to TCP sockets, which are much slower.</source><translation>NCCL 无法使用 RDMA%1，回退到了慢得多的 TCP 套接字。</translation></message>
    <message><source>Run `ibv_devinfo` and `ls /dev/infiniband` where the job runs.</source><translation>在作业运行的环境中执行 `ibv_devinfo` 和 `ls /dev/infiniband`。</translation></message>
    <message><source>Install libibverbs with its providers on %1, pass /dev/infiniband into the container, and check %3.</source><translation>在%1上安装 libibverbs 及其 provider，将 /dev/infiniband 传入容器，并检查 %3。</translation></message>
    <message><source>An RDMA transfer got no answer</source><translation>RDMA 传输没有得到响应</translation></message>
    <message><source>An RDMA peer%1 did not answer, and the sender gave up (completion status 12). At the first transfer that means no path; later it means loss, a flapping link or a dead peer.</source><translation>某个 RDMA 对端%1没有应答，发送方已放弃（完成状态 12）。若发生在第一次传输，说明没有路径；若发生在之后，说明有丢包、链路抖动或对端已死。</translation></message>
    <message><source>Check that %1 and its job were still running. Then run `ib_write_bw %2` from a host that reports this, with the same GID index and traffic class, and read the ports' error counters.</source><translation>确认%1及其作业当时仍在运行。然后从报告此问题的主机以相同的 GID 索引和流量类别运行 `ib_write_bw %2`，并查看端口的错误计数器。</translation></message>
    <message><source>Repair the routing, GID choice, PFC or ECN settings, or the cable. A higher NCCL_IB_TIMEOUT helps only against congestion.</source><translation>修复路由、GID 选择、PFC 或 ECN 设置，或线缆。调高 NCCL_IB_TIMEOUT 只对拥塞有帮助。</translation></message>
    <message><source>An RDMA transfer failed</source><translation>RDMA 传输失败</translation></message>
    <message><source>An RDMA transfer%1 ended with completion status %2.</source><translation>一次 RDMA 传输%1以完成状态 %2 结束。</translation></message>
    <message><source>Find the earliest completion error among all ranks; status 5 only flushes a queue after another error. Then run `ib_write_bw --use_cuda` between those adapters.</source><translation>找出所有 rank 中最早的完成错误；状态 5 只是在其他错误之后清空队列。然后在这些网卡之间运行 `ib_write_bw --use_cuda`。</translation></message>
    <message><source>Repair the path or adapter that failed first. NCCL_NET_GDR_LEVEL=0 shows whether GPUDirect is involved.</source><translation>修复最先出错的路径或网卡。NCCL_NET_GDR_LEVEL=0 可判断是否与 GPUDirect 有关。</translation></message>
    <message><source>An RDMA transfer%1 ended with an error.</source><translation>某次 RDMA 传输%1以错误结束。</translation></message>
    <message><source>An RDMA adapter%1 reported a fatal event.</source><translation>某块 RDMA 网卡%1报告了致命事件。</translation></message>
    <message><source>The RoCE address (GID) is wrong</source><translation>RoCE 地址（GID）有误</translation></message>
    <message><source>An RDMA connection could not be set up%1: %2. On RoCE that means an unusable GID.</source><translation>无法建立 RDMA 连接%1：%2。在 RoCE 上，这表示 GID 不可用。</translation></message>
    <message><source>Run `show_gids` where the job runs; the numbers differ inside containers and with SR-IOV.</source><translation>在作业运行的环境中执行 `show_gids`；容器内和使用 SR-IOV 时编号会不同。</translation></message>
    <message><source>Check %3. Before NCCL 2.21, set it to the RoCE v2 entry with a routable address. From 2.21, leave it unset.</source><translation>检查 %3。在 NCCL 2.21 之前，将其设为具有可路由地址的 RoCE v2 条目。从 2.21 起，不要设置它。</translation></message>
    <message><source>An RDMA connection could not be set up%1 with the GID %2, which cannot be routed.</source><translation>使用 GID %2 无法建立 RDMA 连接%1，该 GID 不可路由。</translation></message>
    <message><source>An RDMA connection could not be set up%1, most often because of an unusable GID.</source><translation>无法建立 RDMA 连接%1，多半是因为 GID 不可用。</translation></message>
    <message><source>RDMA packets%1 got no answer while using the GID %2, which cannot be routed.</source><translation>使用 GID %2 时 RDMA 数据包%1没有得到响应，该 GID 不可路由。</translation></message>
    <message><source>Two RoCE adapters have no route between them</source><translation>两块 RoCE 网卡之间没有路由</translation></message>
    <message><source>Setting up an RDMA connection timed out%1. The two adapters cannot reach each other, as on a fabric whose rails are not joined.</source><translation>建立 RDMA 连接超时%1。两块网卡互不可达，常见于各轨道互不连通的网络。</translation></message>
    <message><source>Run `rping` between adapters with different numbers on two hosts.</source><translation>在两台主机上编号不同的网卡之间运行 `rping`。</translation></message>
    <message><source>Set NCCL_CROSS_NIC=0, or add routes between the rails.</source><translation>设置 NCCL_CROSS_NIC=0，或在各轨道之间添加路由。</translation></message>
    <message><source>InfiniBand and RoCE ports are mixed</source><translation>InfiniBand 与 RoCE 端口混用</translation></message>
    <message><source>NCCL tried to join an InfiniBand port to an Ethernet one%1.</source><translation>NCCL 试图连接一个 InfiniBand 端口和一个以太网端口%1。</translation></message>
    <message><source>Run `ibstat` and compare each port's link layer.</source><translation>运行 `ibstat`，比较各端口的链路层。</translation></message>
    <message><source>Keep to one kind of port with --hca or %3.</source><translation>用 --hca 或 %3 只选一种端口。</translation></message>
    <message><source>An RDMA connection failed%1, where NCCL uses InfiniBand and RoCE ports together.</source><translation>RDMA 连接失败%1，那里的 NCCL 同时使用 InfiniBand 和 RoCE 端口。</translation></message>
    <message><source>The locked-memory limit is too low</source><translation>锁定内存的上限太低</translation></message>
    <message><source>RDMA could not pin memory%1.</source><translation>RDMA 无法锁定内存%1。</translation></message>
    <message><source>Run `ulimit -l` on %1 through the same launcher, scheduler or container as the job.</source><translation>在%1上通过与作业相同的启动器、调度器或容器运行 `ulimit -l`。</translation></message>
    <message><source>Set memlock to unlimited in limits.conf and in the unit of sshd or slurmd. Under Slurm, set PropagateResourceLimitsExcept=MEMLOCK. A container needs --ulimit memlock=-1 or IPC_LOCK.</source><translation>在 limits.conf 以及 sshd 或 slurmd 的服务单元中把 memlock 设为 unlimited。在 Slurm 下设置 PropagateResourceLimitsExcept=MEMLOCK。容器需要 --ulimit memlock=-1 或 IPC_LOCK。</translation></message>
    <message><source>The limit on locked memory%1 is %2 KiB, which is too little for RDMA.</source><translation>锁定内存上限%1为 %2 KiB，对 RDMA 来说太小。</translation></message>
    <message><source>GPUDirect RDMA is not available</source><translation>GPUDirect RDMA 不可用</translation></message>
    <message><source>The RDMA adapters%1 cannot reach GPU memory, so data is copied through the host and bandwidth is lower.</source><translation>RDMA 网卡%1无法访问显存，数据经主机复制，带宽较低。</translation></message>
    <message><source>Run `lsmod | grep peermem`, `nvidia-smi topo -m` and `ib_write_bw --use_cuda=0`.</source><translation>运行 `lsmod | grep peermem`、`nvidia-smi topo -m` 和 `ib_write_bw --use_cuda=0`。</translation></message>
    <message><source>Load nvidia-peermem, or use the open kernel driver with DMA-BUF. An old NCCL may need an upgrade to see the module.</source><translation>加载 nvidia-peermem，或使用支持 DMA-BUF 的开源内核驱动。旧版 NCCL 可能需要升级才能识别该模块。</translation></message>
    <message><source>No peer-memory module is loaded%1, so the RDMA transport was left out.</source><translation>未加载 peer-memory 模块%1，因此未启用 RDMA 传输。</translation></message>
    <message><source>An RDMA adapter%1 refused to register GPU memory, so GPUDirect does not work there.</source><translation>某块 RDMA 网卡%1拒绝注册显存，GPUDirect 在那里不可用。</translation></message>
    <message><source>PCIe blocks direct transfers (ACS or IOMMU)</source><translation>PCIe 阻止了直接传输（ACS 或 IOMMU）</translation></message>
    <message><source>A direct transfer between GPU and adapter%1 hit a protection error, as it does when ACS or the IOMMU redirects it.</source><translation>GPU 与网卡之间的直接传输%1遇到保护错误，被 ACS 或 IOMMU 重定向时即是如此。</translation></message>
    <message><source>Look for SrcValid+ in `sudo lspci -vvv | grep ACSCtl`. See whether NCCL_P2P_DISABLE=1 or NCCL_NET_GDR_LEVEL=0 makes the job work.</source><translation>在 `sudo lspci -vvv | grep ACSCtl` 中查找 SrcValid+。查看 NCCL_P2P_DISABLE=1 或 NCCL_NET_GDR_LEVEL=0 能否使作业正常。</translation></message>
    <message><source>On bare metal, turn off ACS or the IOMMU. A virtual machine needs ACS, so turn on ATS there. Grace with ConnectX-8 needs both, so run `rdma_topo check` there instead.</source><translation>在裸机上关闭 ACS 或 IOMMU。虚拟机需要 ACS，因此应在其中开启 ATS。带 ConnectX-8 的 Grace 两者都需要，请改为运行 `rdma_topo check`。</translation></message>
    <message><source>The IOMMU or ACS is active%1, which breaks direct transfers between devices.</source><translation>IOMMU 或 ACS 处于启用状态%1，破坏了设备之间的直接传输。</translation></message>
    <message><source>RDMA packets do not get through</source><translation>RDMA 包无法通过</translation></message>
    <message><source>Run `ib_write_bw` to %1 on that port, with the same GID index and traffic class.</source><translation>在该端口上向 %1 运行 `ib_write_bw`，使用相同的 GID 索引和流量类别。</translation></message>
    <message><source>On RoCE, let UDP port 4791 and the job's traffic class through the switches and the hosts' filters. On InfiniBand, check the partition key and the subnet manager's routes.</source><translation>在 RoCE 上，让 UDP 端口 4791 和作业的流量类别通过交换机及主机的过滤器。在 InfiniBand 上，检查分区键和子网管理器的路由。</translation></message>
    <message><source>RDMA packets get through in one direction only</source><translation>RDMA 包只能单向通过</translation></message>
    <message><source>Run `ib_write_bw` to %1 on that port, and see which end's packet counters rise.</source><translation>在该端口上向 %1 运行 `ib_write_bw`，看哪一端的包计数器增加。</translation></message>
    <message><source>Look for a filter on one side of the switch port, a wrong return route, or one broken fibre.</source><translation>检查交换机端口单侧的过滤器、错误的返回路由或断掉的单根光纤。</translation></message>
    <message><source>Full-size RDMA packets are lost</source><translation>满长度的 RDMA 包丢失</translation></message>
    <message><source>Run `ib_write_bw -m 256` to %1 on that port, then the same without `-m`.</source><translation>在该端口上向 %1 运行 `ib_write_bw -m 256`，再去掉 `-m` 运行一次。</translation></message>
    <message><source>Raise the MTU of every switch port on the way to that of the hosts. RoCE's 4096 needs about 4200.</source><translation>把沿途每个交换机端口的 MTU 提高到与主机相同。RoCE 的 4096 约需 4200。</translation></message>
    <message><source>RDMA cannot be used</source><translation>无法使用 RDMA</translation></message>
    <message><source>Run `ibv_devinfo` and `ls /dev/infiniband` on %1, through the same login or container.</source><translation>通过相同的登录方式或容器，在 %1 上运行 `ibv_devinfo` 和 `ls /dev/infiniband`。</translation></message>
    <message><source>Install libibverbs with its providers, and pass /dev/infiniband into a container. Check --hca, NCCL_IB_HCA and NCCL_IB_DISABLE.</source><translation>安装 libibverbs 及其驱动库，并把 /dev/infiniband 传入容器。检查 --hca、NCCL_IB_HCA 和 NCCL_IB_DISABLE。</translation></message>
    <message><source>A host gave no result for an RDMA test</source><translation>主机没有给出 RDMA 测试结果</translation></message>
    <message><source>Run `ibv_devinfo` on %1, and read dmesg for a driver that hangs.</source><translation>在 %1 上运行 `ibv_devinfo`，并在 dmesg 中查看驱动是否挂起。</translation></message>
    <message><source>Reset the adapter or reboot the host.</source><translation>重置适配器或重启主机。</translation></message>
    <message><source>The ports of one switch fail or are slow together</source><translation>同一交换机的端口同时故障或变慢</translation></message>
    <message><source>Read the switch's log and the counters of its uplinks. The topology is what was written down, so check that these ports are cabled to it.</source><translation>查看交换机日志及其上行链路的计数器。拓扑只是书面记录，请核实这些端口确实接在它上面。</translation></message>
    <message><source>Repair the switch or its uplinks. The hosts on it are not shown to be at fault.</source><translation>修复交换机或其上行链路。没有证据表明其下的主机有故障。</translation></message>
    <message><source>A whole rail is slower than the others</source><translation>整条 rail 比其他 rail 慢</translation></message>
    <message><source>Compare that rail's switches, link rates and adapters' PCIe slots with those of another.</source><translation>把该 rail 的交换机、链路速率和适配器的 PCIe 插槽与另一条比较。</translation></message>
    <message><source>Repair what all its ports share. No host is singled out.</source><translation>修复其所有端口共用的部分。未指出任何主机。</translation></message>
    <message><source>RDMA transfers failed, and then worked</source><translation>RDMA 传输曾失败，随后恢复</translation></message>
    <message><source>See which port the quoted flows share, and read its link's error counters and its switch's log.</source><translation>查看所引用的流共用哪个端口，并读取其链路的错误计数器和交换机日志。</translation></message>
    <message><source>Look for a cable or transceiver whose link goes down and up. One such failure ends a job.</source><translation>检查是否有线缆或光模块导致链路反复断开又恢复。一次这样的失败就会终止作业。</translation></message>
    <message><source>Ports are slow only while others are busy</source><translation>端口只在其他端口繁忙时变慢</translation></message>
    <message><source>Run `nvidia-smi topo -m` and `lspci -tv` on %1, to see what these ports share.</source><translation>在 %1 上运行 `nvidia-smi topo -m` 和 `lspci -tv`，查看这些端口共用什么。</translation></message>
    <message><source>Check the PCIe uplink and the memory channels behind them, and their switch's uplinks.</source><translation>检查它们背后的 PCIe 上行链路和内存通道，以及其交换机的上行链路。</translation></message>
    <message><source>Bandwidth is lost at one layer</source><translation>带宽损失在某一层</translation></message>
    <message><source>Run `ringside check` on the same hosts, and `ringside isolate` with that layer's back end.</source><translation>在相同主机上运行 `ringside check`，并用该层的后端运行 `ringside isolate`。</translation></message>
    <message><source>Repair the lowest layer that loses bandwidth first, since all above it depend on it.</source><translation>先修复损失带宽的最低一层，因为其上各层都依赖它。</translation></message>
    <message><source>libibverbs cannot drive the host's adapters</source><translation>libibverbs 无法驱动主机的网卡</translation></message>
    <message><source>Run `ibv_devices` in the container and on %1 itself, and compare.</source><translation>分别在容器中和 %1 本机上运行 `ibv_devices` 并比较。</translation></message>
    <message><source>Install ibverbs-providers in the image, from an rdma-core or OFED release that knows these adapters. NCCL uses sockets until then.</source><translation>在镜像中安装 ibverbs-providers，其 rdma-core 或 OFED 版本须支持这些网卡。在此之前 NCCL 会使用套接字。</translation></message>
    <message><source>Slurm gave no nodes</source><translation>Slurm 没有分配节点</translation></message>
    <message><source>Run `sinfo` and `squeue --me` on the login node.</source><translation>在登录节点上运行 `sinfo` 和 `squeue --me`。</translation></message>
    <message><source>Correct the partition, account, time or numbers that Slurm names.</source><translation>更正 Slurm 所指出的分区、账户、时限或数量。</translation></message>
    <message><source>The set-up step failed</source><translation>准备步骤失败</translation></message>
    <message><source>Run the same words on the host in `bash -l`.</source><translation>在该主机的 `bash -l` 中执行相同的命令。</translation></message>
    <message><source>Correct the profile's setup. Its last command must succeed.</source><translation>更正配置中的 setup。其最后一条命令必须成功。</translation></message>
    <message><source>A program is missing on a host</source><translation>某台主机上缺少程序</translation></message>
    <message><source>Look for it in `ssh %1`, which may have a shorter PATH than a login.</source><translation>在 `ssh %1` 中查找它，其 PATH 可能比登录时短。</translation></message>
    <message><source>Give its folder with tool_path, or load its module with setup.</source><translation>用 tool_path 给出其文件夹，或用 setup 加载其模块。</translation></message>
    <message><source>The profiler's reports were fetched</source><translation>已取回性能分析器的报告</translation></message>
    <message><source>Open them in Nsight.</source><translation>请在 Nsight 中打开。</translation></message>
    <message><source>The profiler wrote no report</source><translation>性能分析器没有写出报告</translation></message>
    <message><source>Read the profiler's lines in the ranks' logs.</source><translation>阅读各 rank 日志中性能分析器的输出。</translation></message>
    <message><source>Nsight Compute writes none when no kernel ran, or when it may not read the GPU's counters.</source><translation>没有内核运行，或无权读取 GPU 计数器时，Nsight Compute 不会写出报告。</translation></message>
    <message><source>SSH cannot reach the host</source><translation>SSH 无法连接主机</translation></message>
    <message><source>Run `ssh %1 true` from this machine.</source><translation>从本机运行 `ssh %1 true`。</translation></message>
    <message><source>Check the name and port, that the host is up, and the ProxyJump or ProxyCommand in your ssh_config.</source><translation>检查名称和端口、主机是否开机，以及 ssh_config 中的 ProxyJump 或 ProxyCommand。</translation></message>
    <message><source>The host key is not known yet</source><translation>主机密钥尚未记录</translation></message>
    <message><source>Compare the fingerprint with `ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub` on the host.</source><translation>将指纹与该主机上 `ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub` 的输出比较。</translation></message>
    <message><source>Accept the key when asked. In a script, add it to known_hosts first or pass --accept-new-host-keys.</source><translation>询问时接受该密钥。在脚本中，请先将其加入 known_hosts，或传入 --accept-new-host-keys。</translation></message>
    <message><source>The host key has changed</source><translation>主机密钥已改变</translation></message>
    <message><source>Ask the host's owner whether it was reinstalled. If not, someone may be intercepting the connection.</source><translation>询问主机的所有者是否重装过。若没有，可能有人在拦截连接。</translation></message>
    <message><source>If the new key is right, remove the old one with `ssh-keygen -R %1` and run again.</source><translation>如果新密钥无误，用 `ssh-keygen -R %1` 删除旧密钥后重新运行。</translation></message>
    <message><source>SSH refused the login</source><translation>SSH 拒绝登录</translation></message>
    <message><source>Run `ssh -v %1 true` to see which keys are offered.</source><translation>运行 `ssh -v %1 true`，查看提供了哪些密钥。</translation></message>
    <message><source>Check the user name, load your key with ssh-add, or name it with IdentityFile in your ssh_config.</source><translation>检查用户名，用 ssh-add 加载密钥，或在 ssh_config 中用 IdentityFile 指定。</translation></message>
    <message><source>The agent could not start</source><translation>代理无法启动</translation></message>
    <message><source>Run `uname -sm; df -h ~ /tmp` on %1, or in its container.</source><translation>在 %1 上或其容器中运行 `uname -sm; df -h ~ /tmp`。</translation></message>
    <message><source>The account needs a POSIX shell, glibc and 3 MB in a folder it can write and run from, such as ~/.cache or /tmp.</source><translation>该账户需要 POSIX shell、glibc，以及一个可写且可执行程序的文件夹（如 ~/.cache 或 /tmp）中的 3 MB 空间。</translation></message>
    <message><source>A host passed on an altered agent</source><translation>某台主机转发了被改动的代理</translation></message>
    <message><source>Compare `sha256sum ~/.cache/ringside/*/ringside-agent` on the host with that address and on another.</source><translation>在该地址的主机和另一台主机上比较 `sha256sum ~/.cache/ringside/*/ringside-agent`。</translation></message>
    <message><source>If they differ, look at that host's disk and at who can use the account. If not, something on the way changes the data.</source><translation>若不同，请检查该主机的磁盘以及谁能使用此账户。若相同，则是传输途中的某个环节改动了数据。</translation></message>
    <message><source>A host stopped answering</source><translation>某台主机不再响应</translation></message>
    <message><source>Log in to the host and read `uptime` and `dmesg` for a reboot, an out-of-memory kill or a link that went down.</source><translation>登录该主机，查看 `uptime` 和 `dmesg` 中是否有重启、内存不足被杀或链路断开。</translation></message>
    <message><source>Repair the host or its management network, or run without it. Its ranks end by themselves.</source><translation>修复该主机或其管理网络，或不用它运行。其 rank 会自行结束。</translation></message>
    <message><source>No usable GPU</source><translation>没有可用的 GPU</translation></message>
    <message><source>CUDA finds no GPU%1.</source><translation>CUDA 找不到 GPU%1。</translation></message>
    <message><source>Run `nvidia-smi -L` and `echo $CUDA_VISIBLE_DEVICES` where the job runs.</source><translation>在作业运行的环境中执行 `nvidia-smi -L` 和 `echo $CUDA_VISIBLE_DEVICES`。</translation></message>
    <message><source>Repair the driver, give the job or container its GPUs, or leave the host out. --backend tcp tests the network without GPUs.</source><translation>修复驱动，给作业或容器分配 GPU，或排除该主机。--backend tcp 可在没有 GPU 时测试网络。</translation></message>
    <message><source>This build has no NCCL back end</source><translation>此构建没有 NCCL 后端</translation></message>
    <message><source>The build prints a warning when it finds no cuda.h or nccl.h.</source><translation>找不到 cuda.h 或 nccl.h 时，构建过程会打印警告。</translation></message>
    <message><source>Install the CUDA Toolkit with NCCL, or a conda client, and run ./dev build again.</source><translation>安装含 NCCL 的 CUDA Toolkit 或 conda 客户端，再运行 ./dev build。</translation></message>
    <message><source>The settings do not fit these hosts</source><translation>设置不适合这些主机</translation></message>
    <message><source>Change the setting that is named.</source><translation>请更改所指出的设置。</translation></message>
    <message><source>A variable will not do what it seems to</source><translation>某个变量的效果与表面不符</translation></message>
    <message><source>NCCL logs each variable it reads as "set by environment", with the value it understood.</source><translation>NCCL 会以“set by environment”记录它读取的每个变量及其理解的值。</translation></message>
    <message><source>Correct the name or the value.</source><translation>请更正名称或值。</translation></message>
    <message><source>Part of the test was skipped</source><translation>跳过了部分测试</translation></message>
    <message><source>Run it on a number of ranks that suits it.</source><translation>请用适合它的 rank 数运行。</translation></message>
    <message><source>Results were checked on the host</source><translation>结果是在主机上校验的</translation></message>
    <message><source>Nothing is wrong with the results; checking only takes longer.</source><translation>结果没有问题，只是校验更慢。</translation></message>
    <message><source>The run could not be saved</source><translation>无法保存运行</translation></message>
    <message><source>Run `df -h` on the run folder.</source><translation>对运行文件夹执行 `df -h`。</translation></message>
    <message><source>Free some space, or name another folder with --out.</source><translation>释放一些空间，或用 --out 指定其他文件夹。</translation></message>
    <message><source>A rank was suspended</source><translation>某个 rank 被挂起</translation></message>
    <message><source>Look for a debugger, a job-control signal or a scheduler that suspends jobs.</source><translation>查找调试器、作业控制信号或会挂起作业的调度器。</translation></message>
    <message><source>Run again without whatever sent SIGSTOP.</source><translation>排除发送 SIGSTOP 的来源后再运行。</translation></message>
    <message><source>A host hangs while starting</source><translation>某台主机在启动时卡住</translation></message>
    <message><source>Run `nvidia-smi` on the host. If that hangs too, read dmesg for Xid errors.</source><translation>在该主机上运行 `nvidia-smi`。若它也卡住，请在 dmesg 中查找 Xid 错误。</translation></message>
    <message><source>Reset the GPU or reboot the host. If it is only slow, turn on persistence mode or raise --stall-timeout.</source><translation>重置 GPU 或重启主机。若只是慢，请开启持久模式或调高 --stall-timeout。</translation></message>
    <message><source>A host hangs on its files</source><translation>主机在访问文件时卡住</translation></message>
    <message><source>On the host, list /tmp, the tool's folder and those on the PATH. A hung network mount hangs that too.</source><translation>在该主机上列出 /tmp、工具所在目录以及 PATH 中的目录。若网络挂载卡住，这些命令也会卡住。</translation></message>
    <message><source>Mend the mount, or give the program's full path with --tool-path. If it is only slow, raise --stall-timeout.</source><translation>修复挂载，或用 --tool-path 给出程序的完整路径。如果只是慢，请调大 --stall-timeout。</translation></message>
    <message><source>A rank hangs while shutting down</source><translation>某个 rank 在关闭时卡住</translation></message>
    <message><source>The results are complete. Look at the rank's last log lines for what it was closing.</source><translation>结果是完整的。查看该 rank 最后几行日志，了解它正在关闭什么。</translation></message>
    <message><source>Check the network plugin and the driver on that host.</source><translation>检查该主机上的网络插件和驱动。</translation></message>
    <message><source>Ringside itself failed</source><translation>Ringside 自身出错</translation></message>
    <message><source>No host is at fault. Check this machine's free memory and run again; if it repeats, report it with the run folder.</source><translation>这不是任何主机的问题。请检查本机的可用内存后重新运行；若再次出现，请连同运行目录一起报告。</translation></message>
    <message><source>Part of the run needs a newer Ringside</source><translation>此运行的部分内容需要更新版本的 Ringside</translation></message>
    <message><source>Open it with the release that saved it to see all of it.</source><translation>用保存它的版本打开即可看到全部内容。</translation></message>
    <message><source>Part of the run's record is damaged</source><translation>此运行的部分记录已损坏</translation></message>
    <message><source>The other lines are whole. Copy the run again from where it was made, or repeat it.</source><translation>其余各行完好。请从原处重新复制该运行，或重新运行一次。</translation></message>
    <message><source>A gate could not be judged</source><translation>有判定项未能判断</translation></message>
    <message><source>The table of gates says what each one lacked.</source><translation>判定项表格说明了每一项缺少什么。</translation></message>
    <message><source>Give the gate what it needs, or take it out of the profile. No host is at fault.</source><translation>提供该判定项所需的信息，或把它从配置中去掉。没有主机有故障。</translation></message>
    <message><source>Ringside itself was suspended</source><translation>Ringside 自身被挂起</translation></message>
    <message><source>No host is at fault. Run again; for a long run, keep this machine awake or start it on a login node.</source><translation>没有主机有故障。请重新运行；长时间运行时，让本机保持唤醒，或在登录节点上启动。</translation></message>
    <message><source>Ringside lost all its hosts at once</source><translation>Ringside 同时失去了所有主机</translation></message>
    <message><source>Try to reach any of the hosts from this machine, and look at the jump host or the scheduler's job.</source><translation>尝试从本机连接任意一台主机，并检查跳板机或调度器的作业。</translation></message>
    <message><source>Repair what the hosts share, such as this machine's network or VPN, and run again. Nothing points at a host.</source><translation>修复各主机共用的部分，例如本机的网络或 VPN，然后重新运行。没有证据指向某台主机。</translation></message>
    <message><source>The host key is revoked</source><translation>主机密钥已被吊销</translation></message>
    <message><source>Look for the key after @revoked in known_hosts, or in the file of RevokedHostKeys.</source><translation>在 known_hosts 的 @revoked 之后，或在 RevokedHostKeys 指定的文件中查找该密钥。</translation></message>
    <message><source>Do not log in. Ask the host's owner for its new key.</source><translation>不要登录。请向主机的所有者索取新密钥。</translation></message>
    <message><source>The home folder does not answer</source><translation>主目录没有响应</translation></message>
    <message><source>Run `timeout 5 ls ~` on the host, and read dmesg for its file server.</source><translation>在主机上运行 `timeout 5 ls ~`，并在 dmesg 中查看其文件服务器的情况。</translation></message>
    <message><source>Repair the mount. Until then, jobs that read from it will hang, and its nccl.conf is not used.</source><translation>修复该挂载。在此之前，读取它的作业会挂起，其中的 nccl.conf 也不会生效。</translation></message>
    <message><source>No usable network interface</source><translation>没有可用的网络接口</translation></message>
    <message><source>NCCL found no network interface to use%1.</source><translation>NCCL 没有找到可用的网络接口%1。</translation></message>
    <message><source>Run `ip -br addr` on %1, inside the container if there is one. The interface must be up and have an address.</source><translation>在%1上运行 `ip -br addr`，如有容器则在容器内运行。接口必须已启用且有地址。</translation></message>
    <message><source>Correct or unset %3 (--interface). If the name differs between hosts, list all names or set it for each host.</source><translation>修正或取消 %3（--interface）。如果各主机的名称不同，请列出所有名称或逐台设置。</translation></message>
    <message><source>There is no interface %2 with an address%1.</source><translation>没有带地址的接口 %2%1。</translation></message>
    <message><source>Set GLOO_SOCKET_IFNAME to an interface that %1 has, in place of %4.</source><translation>将 GLOO_SOCKET_IFNAME 设为%1上存在的接口，以取代 %4。</translation></message>
    <message><source>NCCL tried to use an empty address%1, which is what is left when no interface matches.</source><translation>NCCL 试图使用空地址%1，没有接口匹配时就会如此。</translation></message>
    <message><source>NCCL chose an interface that other hosts cannot reach</source><translation>NCCL 选择了其他主机无法访问的接口</translation></message>
    <message><source>The address that NCCL must use is not on any of its interfaces%1.</source><translation>NCCL 必须使用的地址不在其任何接口上%1。</translation></message>
    <message><source>Run `ip -br addr` on two hosts, and from one of them `nc -vz %2 22`.</source><translation>在两台主机上运行 `ip -br addr`，并从其中一台运行 `nc -vz %2 22`。</translation></message>
    <message><source>Name the cluster's interface with --interface or NCCL_SOCKET_IFNAME. In containers, use host networking.</source><translation>用 --interface 或 NCCL_SOCKET_IFNAME 指定集群的接口。在容器中请使用主机网络。</translation></message>
    <message><source>No interface%1 is on the network of %2, where the ranks are meant to meet.</source><translation>没有接口%1位于 %2 所在的网络，而各 rank 应在那里会合。</translation></message>
    <message><source>Open MPI's own connections went astray, as they do over a container bridge. It chooses interfaces by itself, so set btl_tcp_if_include too.</source><translation>Open MPI 自身的连接走错了路，经容器网桥时即是如此。它会自行选择接口，因此也请设置 btl_tcp_if_include。</translation></message>
    <message><source>A host cannot be reached</source><translation>某台主机无法访问</translation></message>
    <message><source>A TCP connection to the ranks%1 could not be made.</source><translation>无法与各 rank%1建立 TCP 连接。</translation></message>
    <message><source>Run `nc -l 45000` on %1 and `nc -vz %2 45000` on another, then the other way round. Ping says nothing about TCP.</source><translation>在%1上运行 `nc -l 45000`，在另一台上运行 `nc -vz %2 45000`，然后反过来再试。ping 不能说明 TCP 的情况。</translation></message>
    <message><source>Open the firewall between the hosts for the whole ephemeral port range, or repair the route. If the address is on the wrong network, set NCCL_SOCKET_IFNAME.</source><translation>在主机之间的防火墙上放开整个临时端口范围，或修复路由。若地址在错误的网络上，请设置 NCCL_SOCKET_IFNAME。</translation></message>
    <message><source>A TCP connection to the ranks%1 could not be made: %2.</source><translation>无法与各 rank%1建立 TCP 连接：%2。</translation></message>
    <message><source>A TCP connection to the ranks%1 was refused, by a firewall or because that rank had already ended.</source><translation>与各 rank%1的 TCP 连接被拒绝，原因是防火墙，或该 rank 已经结束。</translation></message>
    <message><source>A TCP connection to the ranks%1 keeps failing, and NCCL is still retrying where the log ends.</source><translation>与各 rank%1的 TCP 连接不断失败，日志结束时 NCCL 仍在重试。</translation></message>
    <message><source>A rank ended, and its peers lost it</source><translation>某个 rank 已结束，其对端与之失联</translation></message>
    <message><source>A rank%1 closed its connections in mid-job. The ranks that report this are only victims.</source><translation>某个 rank%1在作业中途关闭了连接。报告此问题的 rank 只是受害者。</translation></message>
    <message><source>Read that rank's own output and exit status, and `dmesg` on %1 for an out-of-memory kill.</source><translation>查看该 rank 自己的输出和退出状态，并在%1上用 `dmesg` 查找因内存不足而终止的记录。</translation></message>
    <message><source>Repair whatever ended that rank; collect the logs of all ranks if this one does not show it.</source><translation>排除导致该 rank 结束的原因；若此日志看不出，请收集所有 rank 的日志。</translation></message>
    <message><source>Rank %2%1 was killed by a signal, and its peers lost their connections to it.</source><translation>Rank %2%1被信号杀死，其对端失去了与它的连接。</translation></message>
    <message><source>A rank%1 was killed, most often for using too much host memory.</source><translation>某个 rank%1被杀死，多半是因为占用主机内存过多。</translation></message>
    <message><source>A rank%1 crashed, and its peers lost their connections to it.</source><translation>某个 rank%1崩溃，其对端失去了与它的连接。</translation></message>
    <message><source>The launcher lost its helper%1, because that host or its network failed.</source><translation>启动器失去了其辅助进程%1，因为该主机或其网络出了故障。</translation></message>
    <message><source>The launcher lost its helper on a host, because that host or its network failed.</source><translation>启动器失去了某台主机上的辅助进程，因为该主机或其网络出了故障。</translation></message>
    <message><source>A rank lost a peer, but this log does not say which or why.</source><translation>某个 rank 与对端失联，但此日志没有说明是哪个对端及原因。</translation></message>
    <message><source>The hosts use different network transports</source><translation>各主机使用的网络传输不同</translation></message>
    <message><source>A rank%1 was connected to by a peer that speaks another transport, such as sockets against InfiniBand.</source><translation>某个 rank%1被使用另一种传输的对端连接，例如套接字对 InfiniBand。</translation></message>
    <message><source>Compare the "Using network" line and `ibv_devinfo` of each host. If NCCL_NET=Socket on all hosts works, this is it.</source><translation>比较各主机的“Using network”一行和 `ibv_devinfo`。若所有主机都设 NCCL_NET=Socket 后正常，即是此原因。</translation></message>
    <message><source>Give every host the same RDMA devices, libraries and network plugin, or set NCCL_NET to the same value everywhere.</source><translation>让每台主机具有相同的 RDMA 设备、库和网络插件，或在所有主机上将 NCCL_NET 设为同一个值。</translation></message>
    <message><source>The ranks do not all see the same number of network devices.</source><translation>各 rank 看到的网络设备数量不同。</translation></message>
    <message><source>The network transport that was asked for is not there</source><translation>所要求的网络传输不存在</translation></message>
    <message><source>NCCL was told to use a network transport that it could not start%1.</source><translation>NCCL 被要求使用一种它无法启动的网络传输%1。</translation></message>
    <message><source>Look at NCCL_NET and NCCL_NET_PLUGIN, and run `ibv_devinfo` (or `fi_info` for EFA) where the job runs.</source><translation>查看 NCCL_NET 和 NCCL_NET_PLUGIN，并在作业运行的环境中执行 `ibv_devinfo`（EFA 用 `fi_info`）。</translation></message>
    <message><source>Make the devices and plugin available on %1, or unset %3 so that NCCL may fall back to sockets.</source><translation>使设备和插件在%1上可用，或取消 %3 以便 NCCL 回退到套接字。</translation></message>
    <message><source>The ranks never finished finding each other</source><translation>各 rank 始终未能完成相互发现</translation></message>
    <message><source>Check that every rank started, and that each host can open TCP connections to the others' "Bootstrap" addresses.</source><translation>检查是否每个 rank 都已启动，以及每台主机能否与其他主机的“Bootstrap”地址建立 TCP 连接。</translation></message>
    <message><source>Start the missing rank, open the firewall, or choose another interface with NCCL_SOCKET_IFNAME.</source><translation>启动缺失的 rank，放开防火墙，或用 NCCL_SOCKET_IFNAME 选择其他接口。</translation></message>
    <message><source>A transfer never finished</source><translation>某次传输始终未完成</translation></message>
    <message><source>Send large packets both ways between the addresses in use, with `ping -M do -s 8972 %2` (1472 for MTU 1500) and `ringside run --backend tcp --collective sendrecv`.</source><translation>在所用地址之间双向发送大包：使用 `ping -M do -s 8972 %2`（MTU 为 1500 时用 1472）和 `ringside run --backend tcp --collective sendrecv`。</translation></message>
    <message><source>Repair the route, firewall or MTU between the hosts, or choose another interface.</source><translation>修复主机之间的路由、防火墙或 MTU，或选择其他接口。</translation></message>
    <message><source>Sockets are forced although there is RDMA</source><translation>虽有 RDMA，却被强制使用套接字</translation></message>
    <message><source>Unset NCCL_NET to use the RDMA ports.</source><translation>取消 NCCL_NET 即可使用 RDMA 端口。</translation></message>
    <message><source>A network plugin is there but does not load</source><translation>网络插件存在但无法加载</translation></message>
    <message><source>The network plugin is present%1, but cannot load because %2 is missing. Hosts without this line are not affected.</source><translation>网络插件存在%1，但因缺少 %2 而无法加载。没有这一行的主机不受影响。</translation></message>
    <message><source>Run `ldd` on libnccl-net.so there.</source><translation>在那里对 libnccl-net.so 运行 `ldd`。</translation></message>
    <message><source>Install the missing library or remove the plugin, so that all hosts are alike.</source><translation>安装缺少的库或移除该插件，使所有主机一致。</translation></message>
    <message><source>Bandwidth is below what the hardware should give</source><translation>带宽低于硬件应有的水平</translation></message>
    <message><source>Run `ringside ladder` on the same hosts to see which layer loses it, and `ringside isolate` to see whether one host does.</source><translation>在相同主机上运行 `ringside ladder` 查看哪一层损失带宽，并运行 `ringside isolate` 查看是否是某台主机所致。</translation></message>
    <message><source>If one host is slow, repair it or leave it out. If all are, look at ACS, GPUDirect, the choice of adapters and oversubscription.</source><translation>若只有一台主机慢，请修复或排除它。若都慢，请检查 ACS、GPUDirect、网卡的选择和网络收敛比。</translation></message>
    <message><source>The bandwidth falls at some sizes</source><translation>带宽在某些大小下下降</translation></message>
    <message><source>Run those sizes again with NCCL_DEBUG_SUBSYS=TUNING, to see whether the algorithm changes there, and watch the ports' pause and discard counters.</source><translation>用 NCCL_DEBUG_SUBSYS=TUNING 重跑这些大小，查看算法是否在此切换，并观察端口的暂停和丢弃计数器。</translation></message>
    <message><source>If the algorithm changes, try NCCL_ALGO and NCCL_PROTO with `ringside tune`. If it does not, look for congestion, lost packets or other traffic.</source><translation>如果算法切换，用 `ringside tune` 尝试 NCCL_ALGO 和 NCCL_PROTO。否则请排查拥塞、丢包或其他流量。</translation></message>
    <message><source>A result misses the profile's threshold</source><translation>结果未达到配置的阈值</translation></message>
    <message><source>Run `ringside isolate` on the same hosts.</source><translation>对相同的主机运行 `ringside isolate`。</translation></message>
    <message><source>Find the slow part, or correct min_busbw or max_latency in the profile.</source><translation>找出慢的部件，或更正配置中的 min_busbw 或 max_latency。</translation></message>
    <message><source>Slower than the baseline</source><translation>比基线慢</translation></message>
    <message><source>Run the test again, then `ringside isolate`.</source><translation>再运行一次测试，然后运行 `ringside isolate`。</translation></message>
    <message><source>Undo any change, one at a time, or find the slow part with `ringside isolate`. If the new figure is right, pin this run as the baseline.</source><translation>逐项撤销改动，或用 `ringside isolate` 找出慢的部件。如果新的数值是对的，就把本次运行固定为基线。</translation></message>
    <message><source>A host is slower than the others</source><translation>某台主机比其他主机慢</translation></message>
    <message><source>Run `ringside check` on it beside a good host, and compare link rates, PCIe widths and error counters.</source><translation>将它与一台正常主机一起运行 `ringside check`，比较链路速率、PCIe 宽度和错误计数。</translation></message>
    <message><source>Leave it out with the list of good hosts. Then check its cables, its switch ports, its slots and what else runs on it.</source><translation>用正常主机列表将它排除。然后检查其线缆、交换机端口、插槽以及上面运行的其他任务。</translation></message>
    <message><source>A host's rate comes and goes</source><translation>有主机的速率时好时坏</translation></message>
    <message><source>Watch its link state and error counters during `ringside run -N 0` with one good host.</source><translation>与一台良好的主机一起运行 `ringside run -N 0`，同时观察其链路状态和错误计数器。</translation></message>
    <message><source>Leave it out with the list of good hosts. Look for a flapping cable or transceiver, heat, or another job on it.</source><translation>用良好主机列表把它排除。检查线缆或光模块是否抖动、是否过热，或其上是否有别的作业。</translation></message>
    <message><source>The rate fell during the run</source><translation>速率在运行中下降</translation></message>
    <message><source>Compare that moment with the telemetry, and run `ringside isolate`.</source><translation>将该时刻与遥测数据对照，并运行 `ringside isolate`。</translation></message>
    <message><source>Look for heat, a link that retrained, or other traffic at that time.</source><translation>检查当时是否过热、链路是否重新训练，或是否有其他流量。</translation></message>
    <message><source>A host fails with every partner</source><translation>某台主机与任何搭档都失败</translation></message>
    <message><source>Run `ringside run` on it and one good host, which names the cause.</source><translation>对它和一台正常主机运行 `ringside run`，即可得到原因。</translation></message>
    <message><source>Leave it out with the list of good hosts until it is repaired.</source><translation>修复之前，用正常主机列表将它排除。</translation></message>
    <message><source>One GPU is slow or failing</source><translation>某个 GPU 慢或有故障</translation></message>
    <message><source>Run `nvidia-smi nvlink --status` and `nvidia-smi -q` for that GPU, and read dmesg for Xid errors.</source><translation>对该 GPU 运行 `nvidia-smi nvlink --status` 和 `nvidia-smi -q`，并在 dmesg 中查找 Xid 错误。</translation></message>
    <message><source>Reset or replace the GPU, or leave it out with the host's `gpus` setting.</source><translation>重置或更换该 GPU，或用主机的 `gpus` 设置将其排除。</translation></message>
    <message><source>One rail of a host is slow or failing</source><translation>某台主机的一条轨道慢或有故障</translation></message>
    <message><source>Find the adapter beside that GPU with `nvidia-smi topo -m`, and read its rate and counters with `ibstat` and `perfquery`.</source><translation>用 `nvidia-smi topo -m` 找到该 GPU 旁的网卡，用 `ibstat` 和 `perfquery` 读取其速率和计数。</translation></message>
    <message><source>Reseat or replace its cable or transceiver, and check its switch port and PCIe link.</source><translation>重新插拔或更换其线缆或光模块，并检查其交换机端口和 PCIe 链路。</translation></message>
    <message><source>NCCL's diagnostics measured rank %2%1 at %4.</source><translation>NCCL 的诊断%1测得 rank %2 为 %4。</translation></message>
    <message><source>The path between two hosts is slow or cut</source><translation>两台主机之间的路径慢或不通</translation></message>
    <message><source>Both hosts are good with others. Trace the route between them with `ibtracert` or `traceroute`.</source><translation>两台主机与其他主机搭配都正常。请用 `ibtracert` 或 `traceroute` 跟踪它们之间的路由。</translation></message>
    <message><source>Check the switch links on that route for errors, congestion and filters.</source><translation>检查该路由上交换机链路的错误、拥塞和过滤规则。</translation></message>
    <message><source>Too few hosts work to tell which is at fault</source><translation>可用的主机太少，无法判断是谁的问题</translation></message>
    <message><source>Run `ringside check` on the same hosts.</source><translation>对相同的主机运行 `ringside check`。</translation></message>
    <message><source>Add two hosts that are known to be good, or repair what all of them share.</source><translation>加入两台已知正常的主机，或修复它们共用的部分。</translation></message>
    <message><source>Keep the defaults</source><translation>保持默认设置</translation></message>
    <message><source>Set none of these variables. NCCL's own choices follow new versions and hardware, and fixed ones do not.</source><translation>不要设置这些变量。NCCL 自己的选择会随新版本和硬件调整，固定的设置则不会。</translation></message>
    <message><source>Other settings are faster</source><translation>其他设置更快</translation></message>
    <message><source>Keep them as a preset or an nccl.conf for jobs of this size, and tune again after an upgrade.</source><translation>将它们保存为预设或 nccl.conf，用于此规模的作业，并在升级后重新调优。</translation></message>
    <message><source>One rank is always late</source><translation>有一个 rank 总是迟到</translation></message>
    <message><source>Compare that rank's GPU clocks, its data loading and its share of the work with a peer's. Give its place to another host, and see whether the lateness follows the host.</source><translation>将该 rank 的 GPU 频率、数据加载和工作量与对端比较。把它换到另一台主机，看迟到是否跟随主机。</translation></message>
    <message><source>If it follows the host, check the GPU's cooling and what else runs there. If it follows the rank, even out the work.</source><translation>若跟随主机，请检查 GPU 散热和主机上运行的其他程序。若跟随 rank，请均衡工作量。</translation></message>
    <message><source>Some dumps could not be used</source><translation>部分转储无法使用</translation></message>
    <message><source>Give each job a folder of its own with TORCH_NCCL_DEBUG_INFO_TEMP_FILE, and take all dumps at one moment.</source><translation>请用 TORCH_NCCL_DEBUG_INFO_TEMP_FILE 为每个作业指定单独的文件夹，并在同一时刻获取所有转储。</translation></message>
    <message><source>The job makes no progress</source><translation>作业没有进展</translation></message>
    <message><source>The table of evidence says what could not be seen, and which variable would show it next time. If the job's steps may take this long, look again with a larger `--stuck-after`.</source><translation>证据表列出了没能看到的内容，以及下次能显示它的变量。若作业的一步可能需要这么久，请用更大的 `--stuck-after` 再查看。</translation></message>
    <message><source>Keep this run, which holds the evidence, before you end the job.</source><translation>结束作业之前，请保留这次含有证据的运行记录。</translation></message>
    <message><source>No job was found</source><translation>没有找到作业</translation></message>
    <message><source>A rank is found by its launcher's variables, such as RANK and WORLD_SIZE, or by PyTorch's NCCL threads.</source><translation>rank 是通过启动器的变量（如 RANK 和 WORLD_SIZE）或 PyTorch 的 NCCL 线程找到的。</translation></message>
    <message><source>Name the hosts that the job runs on, and log in as its user or as root.</source><translation>请指定作业所在的主机，并以作业的用户或 root 登录。</translation></message>
    <message><source>Several jobs run on these hosts</source><translation>这些主机上有多个作业</translation></message>
    <message><source>Choose one with `--pick`, by its number in the list or its id.</source><translation>请用 `--pick` 按列表中的序号或 id 选择一个。</translation></message>
    <message><source>Only a part of the job was seen</source><translation>只看到了作业的一部分</translation></message>
    <message><source>Name all the job's hosts, or its Slurm job with `--job`.</source><translation>请指定作业的全部主机，或用 `--job` 指定其 Slurm 作业。</translation></message>
    <message><source>The ranks wait while one is at work</source><translation>各 rank 在等待一个仍在工作的 rank</translation></message>
    <message><source>Look again later, or stay on with `ringside attach --watch`.</source><translation>请稍后再查看，或用 `ringside attach --watch` 持续监视。</translation></message>
    <message><source>A checkpoint, an evaluation or a start can take this long. If it never ends, read that process's stack.</source><translation>保存检查点、评估或启动都可能需要这么久。若始终不结束，请查看该进程的调用栈。</translation></message>
    <message><source>The replay is not quite the job</source><translation>重放与作业并不完全相同</translation></message>
    <message><source>Neither dumps nor logs show overlap with computation, so a replay bounds the time of a step's communication and does not predict the step.</source><translation>转储和日志都不显示与计算的重叠，因此重放只给出一步通信时间的界限，不能预测一步的用时。</translation></message>
    <message><source>libfabric (EFA or Slingshot) failed</source><translation>libfabric（EFA 或 Slingshot）失败</translation></message>
    <message><source>libfabric failed%1: %2</source><translation>libfabric 失败%1：%2</translation></message>
    <message><source>Run `fi_info -t FI_EP_RDM` where the job runs, and `fi_pingpong` between two hosts. FI_LOG_LEVEL=warn gives the provider's own reason.</source><translation>在作业运行处执行 `fi_info -t FI_EP_RDM`，并在两台主机之间运行 `fi_pingpong`。FI_LOG_LEVEL=warn 会给出 provider 自己的原因。</translation></message>
    <message><source>Use a libfabric, plugin and driver that were released together, and look for a peer that failed earlier.</source><translation>使用配套发布的 libfabric、插件和驱动，并查找更早失败的对端。</translation></message>
    <message><source>UCX failed</source><translation>UCX 失败</translation></message>
    <message><source>UCX failed%1: %2</source><translation>UCX 失败%1：%2</translation></message>
    <message><source>Run `ucx_info -d` where the job runs, and `ucx_perftest` between two hosts.</source><translation>在作业运行处执行 `ucx_info -d`，并在两台主机之间运行 `ucx_perftest`。</translation></message>
    <message><source>Name devices that work in UCX_NET_DEVICES. UCX_TLS=tcp,self,sm shows whether RDMA is at fault.</source><translation>在 UCX_NET_DEVICES 中指定可用的设备。UCX_TLS=tcp,self,sm 可判断是否是 RDMA 的问题。</translation></message>
    <message><source>An NVSHMEM transport failed</source><translation>NVSHMEM 的传输失败</translation></message>
    <message><source>NVSHMEM's transport failed%1: %2</source><translation>NVSHMEM 的传输失败%1：%2</translation></message>
    <message><source>Run NVSHMEM's shmem_put_bw between the same hosts, with NVSHMEM_DEBUG=INFO.</source><translation>用 NVSHMEM_DEBUG=INFO 在相同主机之间运行 NVSHMEM 的 shmem_put_bw。</translation></message>
    <message><source>Set NVSHMEM_HCA_LIST to the ports of the compute fabric and, on RoCE, NVSHMEM_IB_GID_INDEX to a routable entry. Check the pair with `ib_write_bw`.</source><translation>将 NVSHMEM_HCA_LIST 设为计算网络的端口；在 RoCE 上，将 NVSHMEM_IB_GID_INDEX 设为可路由的条目。用 `ib_write_bw` 检查这对端口。</translation></message>
    <message><source>IBGDA could not start</source><translation>IBGDA 无法启动</translation></message>
    <message><source>The GPU%1 cannot drive the RDMA adapter by itself (IBGDA): %2</source><translation>GPU%1无法自行驱动 RDMA 网卡（IBGDA）：%2</translation></message>
    <message><source>Look for PeerMappingOverride=1 and EnableStreamMemOPs in /proc/driver/nvidia/params on %1, and for /dev/gdrdrv.</source><translation>在%1上查看 /proc/driver/nvidia/params 中的 PeerMappingOverride=1 和 EnableStreamMemOPs，以及 /dev/gdrdrv。</translation></message>
    <message><source>Load the driver with NVreg_EnableStreamMemOPs=1 and NVreg_RegistryDwords="PeerMappingOverride=1;", or install GDRCopy. A container needs the RDMA devices too.</source><translation>以 NVreg_EnableStreamMemOPs=1 和 NVreg_RegistryDwords="PeerMappingOverride=1;" 加载驱动，或安装 GDRCopy。容器还需要 RDMA 设备。</translation></message>
    <message><source>Multi-node NVLink is not set up</source><translation>多节点 NVLink 未配置好</translation></message>
    <message><source>Memory cannot be shared over multi-node NVLink%1, because the job has no IMEX channel or the IMEX service is not ready.</source><translation>无法通过多节点 NVLink 共享内存%1，因为作业没有 IMEX 通道，或 IMEX 服务未就绪。</translation></message>
    <message><source>Run `ls /dev/nvidia-caps-imex-channels` where the job runs, and `nvidia-imex-ctl -N` on %1.</source><translation>在作业运行处执行 `ls /dev/nvidia-caps-imex-channels`，并在%1上运行 `nvidia-imex-ctl -N`。</translation></message>
    <message><source>Start nvidia-imex with all the hosts in its list, and give the job a channel; in Kubernetes, a ComputeDomain claim. NCCL_MNNVL_ENABLE=0 uses the NICs instead.</source><translation>启动 nvidia-imex 并在其列表中包含所有主机，再给作业一个通道；在 Kubernetes 中是 ComputeDomain 声明。NCCL_MNNVL_ENABLE=0 则改用网卡。</translation></message>
    <message><source>The switches' reduction (SHARP) could not start</source><translation>交换机归约（SHARP）无法启动</translation></message>
    <message><source>SHARP could not be set up%1, so the switches do not reduce: %2</source><translation>无法建立 SHARP%1，因此交换机不做归约：%2</translation></message>
    <message><source>Run `sharp_hello` on %1, and read the log of sharp_am on the subnet manager's host.</source><translation>在%1上运行 `sharp_hello`，并查看子网管理器主机上 sharp_am 的日志。</translation></message>
    <message><source>Start sharp_am, free the trees that other jobs hold, and leave ports that SHARP cannot use out of NCCL_IB_HCA. NCCL_COLLNET_ENABLE=0 does without it.</source><translation>启动 sharp_am，释放其他作业占用的树，并从 NCCL_IB_HCA 中排除 SHARP 无法使用的端口。NCCL_COLLNET_ENABLE=0 可不用它。</translation></message>
    <message><source>Run again with NCCL_DEBUG=INFO and FI_LOG_LEVEL=warn, and keep the output of every rank.</source><translation>用 NCCL_DEBUG=INFO 和 FI_LOG_LEVEL=warn 重新运行，并保留每个 rank 的输出。</translation></message>
    <message><source>Run again with FI_LOG_LEVEL=warn, and run `fi_info -t FI_EP_RDM` where the job runs.</source><translation>用 FI_LOG_LEVEL=warn 重新运行，并在作业运行处执行 `fi_info -t FI_EP_RDM`。</translation></message>
    <message><source>Run again with NVSHMEM_DEBUG=INFO, and keep the output of every PE.</source><translation>用 NVSHMEM_DEBUG=INFO 重新运行，并保留每个 PE 的输出。</translation></message>
    <message><source>Run again with UCX_LOG_LEVEL=info, and run `ucx_info -d` where the job runs.</source><translation>用 UCX_LOG_LEVEL=info 重新运行，并在作业运行处执行 `ucx_info -d`。</translation></message>
    <message><source>Run again with NCCL_DEBUG=INFO and TORCH_CPP_LOG_LEVEL=INFO, and keep the output of every rank.</source><translation>用 NCCL_DEBUG=INFO 和 TORCH_CPP_LOG_LEVEL=INFO 重新运行，并保留每个 rank 的输出。</translation></message>
    <message><source>Read the failed rank's own output, above the launcher's report, and keep the logs of all hosts.</source><translation>阅读启动器报告上方失败 rank 自己的输出，并保留所有主机的日志。</translation></message>
    <message><source>Run `sacct -j JOB --format=JobID,State,ExitCode,NodeList,MaxRSS`, and keep the output of every task.</source><translation>运行 `sacct -j JOB --format=JobID,State,ExitCode,NodeList,MaxRSS`，并保留每个任务的输出。</translation></message>
    <message><source>Read the dead worker's files in /tmp/ray/session_latest/logs on its host, and `dmesg` there.</source><translation>在已死工作进程所在主机上查看 /tmp/ray/session_latest/logs 中它的文件，以及 `dmesg`。</translation></message>
    <message><source>Run `kubectl describe pod` and `kubectl logs --previous` for every pod of the job.</source><translation>对作业的每个 Pod 运行 `kubectl describe pod` 和 `kubectl logs --previous`。</translation></message>
    <message><source>Read all of `dmesg -T` on that host, and run `nvidia-bug-report.sh`.</source><translation>在该主机上通读 `dmesg -T`，并运行 `nvidia-bug-report.sh`。</translation></message>
    <message><source>Run `nvidia-smi -q` again.</source><translation>再次运行 `nvidia-smi -q`。</translation></message>
    <message><source>The driver%1 logged Xid %4, which a fault in the program usually causes.</source><translation>驱动%1记录了 Xid %4，通常由程序错误引起。</translation></message>
    <message><source>A PCIe link%1 had an error that could not be corrected: %2</source><translation>某条 PCIe 链路%1出现无法纠正的错误：%2</translation></message>
    <message><source>The kernel%1 logged hardware errors: %2</source><translation>内核%1记录了硬件错误：%2</translation></message>
    <message><source>An adapter%1 has less PCIe bandwidth than it can use: %2</source><translation>某块网卡%1的 PCIe 带宽低于其所能使用的：%2</translation></message>
    <message><source>The kernel%1 logged trouble with a network port: %2</source><translation>内核%1记录了网络端口的问题：%2</translation></message>
    <message><source>A process%1 was stuck in the kernel: %2</source><translation>有进程%1卡在内核中：%2</translation></message>
    <message><source>The container%1 was killed for using more memory than its limit or its host has.</source><translation>容器%1因内存用量超过其上限或主机容量而被终止。</translation></message>
    <message><source>Raise the container's memory limit. A /dev/shm in memory counts against it.</source><translation>提高容器的内存上限。内存中的 /dev/shm 也计入其中。</translation></message>
    <message><source>Kubernetes ended the pod: %2</source><translation>Kubernetes 终止了 Pod：%2</translation></message>
    <message><source>Kubernetes lost the pod's host.</source><translation>Kubernetes 失去了该 Pod 的主机。</translation></message>
    <message><source>The container cannot be given its GPUs%1: %2</source><translation>无法给容器分配 GPU%1：%2</translation></message>
    <message><source>libfabric lists no usable provider%1: %2</source><translation>libfabric 未列出可用的 provider%1：%2</translation></message>
    <message><source>Give the job the EFA or CXI devices on %1, and a libfabric that has their provider. `fi_info` must list them there.</source><translation>在%1上给作业 EFA 或 CXI 设备，以及带有相应 provider 的 libfabric。`fi_info` 必须能在那里列出它们。</translation></message>
    <message><source>The program forked%1 while libfabric's EFA provider was not prepared for it.</source><translation>程序调用了 fork%1，而 libfabric 的 EFA provider 未为此做好准备。</translation></message>
    <message><source>Set FI_EFA_FORK_SAFE=1, or move to Linux 5.15 and rdma-core 35 or later.</source><translation>设置 FI_EFA_FORK_SAFE=1，或升级到 Linux 5.15 和 rdma-core 35 及以上。</translation></message>
    <message><source>A libfabric transfer failed%1: %2</source><translation>libfabric 传输失败%1：%2</translation></message>
    <message><source>libfabric could not register memory%1: %2</source><translation>libfabric 无法注册内存%1：%2</translation></message>
    <message><source>For host memory, raise `ulimit -l` and the number of huge pages on %1. For GPU memory, use a libfabric, plugin and driver that were released for this NCCL.</source><translation>对于主机内存，在%1上提高 `ulimit -l` 和大页数量。对于显存，使用为此 NCCL 发布的 libfabric、插件和驱动。</translation></message>
    <message><source>A libfabric endpoint%1 cannot reach its peer: %2</source><translation>某个 libfabric 端点%1无法到达其对端：%2</translation></message>
    <message><source>With EFA, put all hosts in one subnet and one security group that allows all traffic from and to itself. Then check that the peer was still running.</source><translation>使用 EFA 时，将所有主机放在同一子网和同一安全组，并允许该组内部的所有出入流量。然后确认对端当时仍在运行。</translation></message>
    <message><source>libfabric could not open the network device%1: %2</source><translation>libfabric 无法打开网络设备%1：%2</translation></message>
    <message><source>Check that the job may use the devices on %1. Under Slingshot, start it with srun so that it gets a VNI, with --network=single_node_vni on one host.</source><translation>确认作业可以使用%1上的设备。在 Slingshot 下用 srun 启动以获得 VNI，单主机时加 --network=single_node_vni。</translation></message>
    <message><source>%3 refused a call%1: %2</source><translation>%3 拒绝了一次调用%1：%2</translation></message>
    <message><source>The kernel%1 runs without iommu=pt, so direct transfers between GPUs can hang or be slow.</source><translation>内核%1未使用 iommu=pt，因此 GPU 之间的直接传输可能挂起或很慢。</translation></message>
    <message><source>Add iommu=pt to the kernel's command line on %1, and reboot.</source><translation>在%1的内核命令行中加入 iommu=pt，然后重启。</translation></message>
    <message><source>An RDMA port%1 went down during the job.</source><translation>某个 RDMA 端口%1在作业期间断开。</translation></message>
    <message><source>An RDMA adapter%1 reported an error: %2</source><translation>某块 RDMA 网卡%1报告了错误：%2</translation></message>
    <message><source>NCCL loaded a libcuda%1 that does not work, such as the stub that is meant for linking: %2</source><translation>NCCL 加载了无法工作的 libcuda%1，例如仅供链接用的存根：%2</translation></message>
    <message><source>A library is missing%1: %2</source><translation>缺少某个库%1：%2</translation></message>
    <message><source>NCCL cannot find a GPU of another rank%1, as happens when containers on one host see different GPUs.</source><translation>NCCL 找不到另一个 rank 的 GPU%1，同一主机上的容器看到不同的 GPU 时就会如此。</translation></message>
    <message><source>Give the containers of a host all its GPUs, or their own NCCL_HOSTID.</source><translation>让同一主机的容器都能看到其全部 GPU，或各自设置 NCCL_HOSTID。</translation></message>
    <message><source>NVML cannot see the GPUs%1: %2</source><translation>NVML 看不到 GPU%1：%2</translation></message>
    <message><source>A call to the GPU's driver failed%1: %2</source><translation>对 GPU 驱动的调用失败%1：%2</translation></message>
    <message><source>NCCL cannot use a setting%1: %2</source><translation>NCCL 无法使用某项设置%1：%2</translation></message>
    <message><source>NCCL cannot use the node's topology%1 as it is, so it may be slow: %2</source><translation>NCCL 无法照原样使用节点拓扑%1，因此可能较慢：%2</translation></message>
    <message><source>NCCL could not work out how the GPUs and NICs are connected%1: %2</source><translation>NCCL 无法确定 GPU 与网卡的连接方式%1：%2</translation></message>
    <message><source>The ranks do not agree on their network%1: %2</source><translation>各 rank 使用的网络不一致%1：%2</translation></message>
    <message><source>The ranks disagree%1: %2</source><translation>各 rank 不一致%1：%2</translation></message>
    <message><source>%3 failed one of its own checks%1, which follows an earlier error or is a bug in it: %2</source><translation>%3 未通过自身的检查%1，这是更早错误的后果或其自身的缺陷：%2</translation></message>
    <message><source>A GPU%1 is being slowed: %2.</source><translation>某个 GPU%1正被降速：%2。</translation></message>
    <message><source>A GPU%1 has a narrow PCIe link: %2.</source><translation>某个 GPU%1的 PCIe 链路变窄：%2。</translation></message>
    <message><source>NVSHMEM could not connect to a peer over RDMA%1: %2</source><translation>NVSHMEM 无法通过 RDMA 连接对端%1：%2</translation></message>
    <message><source>NVSHMEM has no transport to a peer%1: %2</source><translation>NVSHMEM 没有通往对端的传输%1：%2</translation></message>
    <message><source>Give the job its RDMA devices and load nvidia-peermem on %1, or set NVSHMEM_REMOTE_TRANSPORT to one that is there.</source><translation>给作业 RDMA 设备并在%1上加载 nvidia-peermem，或将 NVSHMEM_REMOTE_TRANSPORT 设为现有的传输。</translation></message>
    <message><source>An NVSHMEM transfer never arrived%1: %2</source><translation>某次 NVSHMEM 传输始终未到达%1：%2</translation></message>
    <message><source>Look for a rank that failed or came late. If there is none, test the RDMA ports between the hosts, and NVSHMEM_IB_GID_INDEX and NVSHMEM_HCA_LIST.</source><translation>查找失败或迟到的 rank。如果没有，请测试主机之间的 RDMA 端口，并检查 NVSHMEM_IB_GID_INDEX 和 NVSHMEM_HCA_LIST。</translation></message>
    <message><source>The libfabric plugin found no usable device%1, so NCCL can only fall back to sockets: %2</source><translation>libfabric 插件未找到可用设备%1，因此 NCCL 只能回退到套接字：%2</translation></message>
    <message><source>The libfabric plugin cannot use a setting%1: %2</source><translation>libfabric 插件无法使用某项设置%1：%2</translation></message>
    <message><source>The libfabric plugin could not work out the node's topology%1: %2</source><translation>libfabric 插件无法确定节点拓扑%1：%2</translation></message>
    <message><source>Rank %4%1 never reached a barrier that the others waited in.</source><translation>Rank %4%1始终未到达其他 rank 等待的屏障。</translation></message>
    <message><source>Rank 0, which holds the job's store, ended before the others had set up NCCL.</source><translation>持有作业 store 的 rank 0 在其他 rank 建立 NCCL 之前就结束了。</translation></message>
    <message><source>The group's first rank never began the collective for which the others were setting up NCCL.</source><translation>该组的第一个 rank 始终未开始其他 rank 正为之建立 NCCL 的集合通信。</translation></message>
    <message><source>A rank could not reach the job's store at %4, port %5.</source><translation>某个 rank 无法连接位于 %4 端口 %5 的作业 store。</translation></message>
    <message><source>Run `nc -vz %2 %7` on that rank's host while the first host is waiting.</source><translation>在首台主机等待期间，在该 rank 的主机上运行 `nc -vz %2 %7`。</translation></message>
    <message><source>Gloo told its peers a loopback address, because the host's name resolves to one.</source><translation>Gloo 向对端通告了回环地址，因为主机名被解析为回环地址。</translation></message>
    <message><source>Set GLOO_SOCKET_IFNAME to the cluster's interface on every host.</source><translation>在每台主机上将 GLOO_SOCKET_IFNAME 设为集群的接口。</translation></message>
    <message><source>Ray killed a worker%1, because the host was running out of memory.</source><translation>Ray 终止了一个工作进程%1，因为主机内存即将耗尽。</translation></message>
    <message><source>The host was taken away from the job: %2</source><translation>主机被从作业中收回：%2</translation></message>
    <message><source>Ray lost its node%1.</source><translation>Ray 失去了其节点%1。</translation></message>
    <message><source>Ray has fewer GPUs than the job asks for: %2</source><translation>Ray 拥有的 GPU 少于作业所需：%2</translation></message>
    <message><source>Compare the job's parallel sizes with `ray status`, and check that each host joined with its own address.</source><translation>将作业的并行规模与 `ray status` 比较，并确认每台主机都以自己的地址加入。</translation></message>
    <message><source>A Ray worker died, and the log does not say why.</source><translation>某个 Ray 工作进程已死，日志未说明原因。</translation></message>
    <message><source>Ask Slurm for more memory with --mem or --mem-per-gpu, or use fewer data loader workers.</source><translation>用 --mem 或 --mem-per-gpu 向 Slurm 申请更多内存，或减少数据加载进程。</translation></message>
    <message><source>Slurm reports a node failure%1.</source><translation>Slurm 报告节点故障%1。</translation></message>
    <message><source>Slurm ended the job because one of its hosts failed. Its controller's log says which.</source><translation>Slurm 因某台主机故障而终止了作业。其控制器的日志会说明是哪一台。</translation></message>
    <message><source>Slurm ended the job: %4.</source><translation>Slurm 终止了作业：%4。</translation></message>
    <message><source>Slurm ended the job: %2</source><translation>Slurm 终止了作业：%2</translation></message>
    <message><source>Slurm could not start the tasks: %2</source><translation>Slurm 无法启动任务：%2</translation></message>
    <message><source>Slurm refused the job: %2</source><translation>Slurm 拒绝了作业：%2</translation></message>
    <message><source>A rank%1 died of a bus error, which is how a full /dev/shm shows.</source><translation>某个 rank%1因总线错误而终止，/dev/shm 已满时就是这种表现。</translation></message>
    <message><source>The launcher was ended by SIGHUP, as happens when its terminal closes, even under nohup.</source><translation>启动器被 SIGHUP 终止，其终端关闭时就会如此，即使用了 nohup。</translation></message>
    <message><source>Start it under tmux, setsid or a scheduler.</source><translation>在 tmux、setsid 或调度器下启动它。</translation></message>
    <message><source>UCX crashed%1 while copying a buffer with the CPU, as it does with GPU memory when it lacks CUDA or ROCm support.</source><translation>UCX 在用 CPU 复制缓冲区时崩溃%1，缺少 CUDA 或 ROCm 支持时处理显存就会如此。</translation></message>
    <message><source>Use a UCX built with GPU support, and leave cuda_copy or rocm_copy in UCX_TLS. `ucx_info -d` must list it.</source><translation>使用带 GPU 支持的 UCX，并在 UCX_TLS 中保留 cuda_copy 或 rocm_copy。`ucx_info -d` 必须能列出它。</translation></message>
    <message><source>UCX has no transport to a peer%1: %2</source><translation>UCX 没有通往对端的传输%1：%2</translation></message>
    <message><source>Set UCX_NET_DEVICES to devices that every host has and that reach each other, and do not leave needed transports out of UCX_TLS.</source><translation>将 UCX_NET_DEVICES 设为每台主机都有且互通的设备，并且不要从 UCX_TLS 中漏掉所需的传输。</translation></message>
    <message><source>UCX could not set up an RDMA connection%1: %2</source><translation>UCX 无法建立 RDMA 连接%1：%2</translation></message>
    <message><source>Leave the adapter out of UCX_NET_DEVICES or, on RoCE, set UCX_IB_GID_INDEX to a routable entry of `show_gids`.</source><translation>从 UCX_NET_DEVICES 中排除该网卡；在 RoCE 上，可将 UCX_IB_GID_INDEX 设为 `show_gids` 中可路由的条目。</translation></message>
    <message><source>UCX could not register a buffer%1, as happens to GPU memory without GPUDirect RDMA: %2</source><translation>UCX 无法注册缓冲区%1，没有 GPUDirect RDMA 时显存就会如此：%2</translation></message>
    <message><source>Load nvidia-peermem on %1, or set UCX_IB_GPU_DIRECT_RDMA=no.</source><translation>在%1上加载 nvidia-peermem，或设置 UCX_IB_GPU_DIRECT_RDMA=no。</translation></message>
    <message><source>UCX cannot reach the memory of a process on the same host%1: %2</source><translation>UCX 无法访问同一主机上另一进程的内存%1：%2</translation></message>
    <message><source>Give the containers one IPC and PID namespace and SYS_PTRACE, or set UCX_TLS=^cma,posix.</source><translation>让各容器共用 IPC 和 PID 命名空间并授予 SYS_PTRACE，或设置 UCX_TLS=^cma,posix。</translation></message>
    <message><source>UCX cannot use a setting%1: %2</source><translation>UCX 无法使用某项设置%1：%2</translation></message>
</context>
<context>
    <name>Examples</name>
    <comment>Model-translated. Made by update.py; edit it with Qt Linguist.</comment>
    <message><source>Log the set-up, network and topology, as Ringside does by default</source><translation>记录初始化、网络和拓扑，与 Ringside 的默认做法相同</translation></message>
    <message><source>Log everything. The times then mean little</source><translation>记录所有内容。此时的耗时意义不大</translation></message>
    <message><source>Also log the algorithm and protocol of every operation, which slows small messages</source><translation>另外记录每个操作的算法和协议，会拖慢小消息</translation></message>
    <message><source>Log warnings only</source><translation>只记录警告</translation></message>
    <message><source>Use AWS EFA through the aws-ofi-nccl plugin, which must be on the library path</source><translation>通过 aws-ofi-nccl 插件使用 AWS EFA，该插件必须在库路径中</translation></message>
    <message><source>Use InfiniBand, and fail rather than fall back to sockets</source><translation>使用 InfiniBand，宁可失败也不回退到套接字</translation></message>
    <message><source>No direct transfers between GPUs, over PCIe or NVLink</source><translation>禁止 GPU 之间经 PCIe 或 NVLink 直接传输</translation></message>
    <message><source>Use RoCE v2, and fail rather than fall back to sockets. Add NCCL_IB_TC if your fabric wants a traffic class</source><translation>使用 RoCE v2，宁可失败也不回退到套接字。若网络需要流量类别，请加上 NCCL_IB_TC</translation></message>
    <message><source>Keep NCCL off RDMA and plugins, so that hosts talk over plain sockets</source><translation>不让 NCCL 使用 RDMA 和插件，主机之间用普通套接字通信</translation></message>
    <message><source>Checks, each host alone, isolation, then all good hosts together, with a verdict on each host</source><translation>检查、各主机单独测试、定位，再让所有正常主机一起测试，并给出各主机的判定</translation></message>
    <message><source>All-reduce up to sizes that fill the fastest links</source><translation>All-reduce，直到能跑满最快链路的大小</translation></message>
    <message><source>Each collective once, with validation</source><translation>每种集合通信各一次，带校验</translation></message>
    <message><source>The all-gathers and reduce-scatters of four layers of an 8B model</source><translation>8B 模型四层的 all-gather 和 reduce-scatter</translation></message>
    <message><source>Small messages, with percentiles</source><translation>小消息，带百分位数</translation></message>
    <message><source>The all-to-alls of four layers of experts</source><translation>四层专家网络的 all-to-all</translation></message>
    <message><source>One group for each GPU index, so all traffic crosses the network</source><translation>每个 GPU 编号一组，使所有流量都经过网络</translation></message>
    <message><source>An all-reduce curve in a few seconds</source><translation>几秒钟得到一条 all-reduce 曲线</translation></message>
    <message><source>One large size, again and again, to watch bandwidth over time</source><translation>反复测试一个大消息，观察带宽随时间的变化</translation></message>
    <message><source>The network without the GPUs</source><translation>不用 GPU 测试网络</translation></message>
    <message><source>All-reduces inside each host, and sharded data on every rail at once</source><translation>每台主机内的 all-reduce，以及所有 rail 上同时进行的分片数据通信</translation></message>
</context>
<context>
    <name>Variables</name>
    <comment>Model-translated. Made by update.py; edit it with Qt Linguist.</comment>
    <message><source>Which IP interfaces carry the bootstrap and socket traffic. Prefixes; = in front for whole names, ^ to exclude</source><translation>哪些 IP 接口承载引导和套接字流量。按前缀匹配；前加 = 表示全名，^ 表示排除</translation></message>
    <message><source>Keeps to IPv4 or to IPv6 addresses</source><translation>只使用 IPv4 或 IPv6 地址</translation></message>
    <message><source>A number that both ends of a socket must share, so that separate jobs cannot mix</source><translation>套接字两端必须相同的数字，防止不同作业混淆</translation></message>
    <message><source>How often a failed connect is tried again</source><translation>连接失败后的重试次数</translation></message>
    <message><source>The first wait between connect attempts, in ms; each later one is longer</source><translation>连接重试的首次等待时间（ms）；之后逐次加长</translation></message>
    <message><source>Milliseconds that the bootstrap may sleep on a socket; 0 keeps a core busy</source><translation>引导过程可在套接字上休眠的毫秒数；0 会占满一个核心</translation></message>
    <message><source>Threads that serve one socket connection; more can help on fast Ethernet</source><translation>服务一个套接字连接的线程数；在高速以太网上多一些可能有帮助</translation></message>
    <message><source>How many sockets each of those threads drives</source><translation>每个这样的线程驱动的套接字数</translation></message>
    <message><source>Moves the start-up exchange from the bootstrap sockets to the fast network</source><translation>将启动时的信息交换从引导套接字移到高速网络</translation></message>
    <message><source>Which device the start-up exchange takes when NCCL_OOB_NET_ENABLE is on</source><translation>NCCL_OOB_NET_ENABLE 开启时，启动信息交换所用的设备</translation></message>
    <message><source>The job size from which ranks take turns to reach the root</source><translation>作业达到此规模后，各 rank 错开时间连接根节点</translation></message>
    <message><source>How many ranks a second reach the root when they take turns</source><translation>错开连接时，每秒连接根节点的 rank 数</translation></message>
    <message><source>Whether local ranks trade memory handles over sockets that have no file</source><translation>本地 rank 是否通过无文件的套接字交换内存句柄</translation></message>
    <message><source>The network transport to insist on: IB, Socket or a plugin's name. Init fails without it</source><translation>必须使用的网络传输：IB、Socket 或插件名。没有它则初始化失败</translation></message>
    <message><source>May a ring leave a node on another NIC than it enters the next? 0 no, 1 yes, 2 when it pays</source><translation>环离开一个节点与进入下一个节点时可否使用不同的网卡？0 否，1 可，2 有利时才用</translation></message>
    <message><source>The number of NICs that one GPU uses: AUTO, ALL or MAX:N</source><translation>一个 GPU 使用的网卡数：AUTO、ALL 或 MAX:N</translation></message>
    <message><source>GPUDirect RDMA is used when GPU and NIC are at most this far apart</source><translation>GPU 与网卡的距离不超过此值时使用 GPUDirect RDMA</translation></message>
    <message><source>Whether GPUDirect RDMA is used for sending as well as receiving</source><translation>发送时是否也像接收时一样使用 GPUDirect RDMA</translation></message>
    <message><source>Whether GPUDirect RDMA may cross the C2C link to a Grace CPU</source><translation>GPUDirect RDMA 可否经过通往 Grace CPU 的 C2C 链路</translation></message>
    <message><source>Whether send and receive use one pool of buffers for every remote peer</source><translation>发送和接收是否对所有远端对端共用一个缓冲池</translation></message>
    <message><source>Whether ranks behind one relay GPU reuse its connections</source><translation>同一中继 GPU 之后的各 rank 是否复用其连接</translation></message>
    <message><source>Whether NICs of different rails can be joined into one device</source><translation>不同轨道的网卡可否合并为一个设备</translation></message>
    <message><source>Goes on when the ranks do not all see as many NICs</source><translation>各 rank 看到的网卡数不同时仍继续</translation></message>
    <message><source>Whether dma-buf, in place of nvidia-peermem, exposes GPU memory to the NIC</source><translation>是否用 dma-buf 代替 nvidia-peermem 向网卡暴露显存</translation></message>
    <message><source>1 stops a GPU from sending through a neighbour's NIC over NVLink</source><translation>1 禁止 GPU 经 NVLink 借用邻居的网卡发送</translation></message>
    <message><source>Whether a neighbour may relay when its NIC hangs off the CPU's C2C link</source><translation>邻居的网卡挂在 CPU 的 C2C 链路上时，它可否中继</translation></message>
    <message><source>When send and receive go through a relay GPU: 0 never, 1 if they must, 2 always</source><translation>发送和接收何时经过中继 GPU：0 从不，1 必要时，2 总是</translation></message>
    <message><source>The pieces, in bytes, in which send and receive cross the network</source><translation>发送和接收经过网络时的分块大小（字节）</translation></message>
    <message><source>Spends memory on LL buffers for send and receive between hosts</source><translation>为主机间的发送和接收分配 LL 缓冲区</translation></message>
    <message><source>1 keeps NCCL's own transport off InfiniBand and RoCE; a plugin may still use them</source><translation>1 禁止 NCCL 自带的传输使用 InfiniBand 和 RoCE；插件仍可使用</translation></message>
    <message><source>Which RDMA adapters to use, as name or name:port. Prefixes; = in front for whole names, ^ to exclude</source><translation>使用哪些 RDMA 网卡，写作 名称 或 名称:端口。按前缀匹配；前加 = 表示全名，^ 表示排除</translation></message>
    <message><source>How long an adapter waits for an acknowledgement; each step up doubles it</source><translation>网卡等待确认的时间；每加一级翻一倍</translation></message>
    <message><source>How often an adapter resends before it gives up with error 12</source><translation>网卡以错误 12 放弃之前的重发次数</translation></message>
    <message><source>Which of a RoCE port's addresses to use. Leave it unset from NCCL 2.21</source><translation>使用 RoCE 端口的哪个地址。NCCL 2.21 起请不要设置</translation></message>
    <message><source>Whether the automatic GID choice looks for IPv4 or IPv6</source><translation>自动选择 GID 时查找 IPv4 还是 IPv6</translation></message>
    <message><source>Limits the automatic GID choice to one network, such as 10.1.0.0/16</source><translation>将 GID 的自动选择限定在一个网络内，如 10.1.0.0/16</translation></message>
    <message><source>Whether the automatic GID choice looks for RoCE v1 or v2</source><translation>自动选择 GID 时查找 RoCE v1 还是 v2</translation></message>
    <message><source>The service level, which picks a virtual lane on InfiniBand</source><translation>服务级别，在 InfiniBand 上用于选择虚拟通道</translation></message>
    <message><source>The traffic class of data packets, which RoCE switches map to a priority</source><translation>数据包的流量类别，RoCE 交换机将其映射为优先级</translation></message>
    <message><source>The traffic class of control packets, when it should differ</source><translation>控制包的流量类别，需要与数据包不同时使用</translation></message>
    <message><source>Whether a fatal event on an adapter fails the communicator</source><translation>网卡上的致命事件是否使通信器失败</translation></message>
    <message><source>Messages over this many bytes may take adaptive routes</source><translation>超过此字节数的消息可使用自适应路由</translation></message>
    <message><source>Whether data is sent so that switches may reorder it</source><translation>发送数据时是否允许交换机重排</translation></message>
    <message><source>Allows receives to complete in any order</source><translation>允许接收以任意顺序完成</translation></message>
    <message><source>How many queue pairs join two ranks; more spread better over ECMP paths</source><translation>连接两个 rank 的队列对数量；越多在 ECMP 路径上分布越均匀</translation></message>
    <message><source>1 cuts each message across the queue pairs; 0 sends whole messages in turn</source><translation>1 将每条消息切分到各队列对；0 轮流发送整条消息</translation></message>
    <message><source>Lets PCIe reorder the adapter's writes: 0 no, 1 or fail, 2 if possible</source><translation>允许 PCIe 重排网卡的写操作：0 否，1 不支持则失败，2 尽量</translation></message>
    <message><source>Whether the two adapters agree on extra features when they connect</source><translation>两块网卡连接时是否协商额外功能</translation></message>
    <message><source>Whether a dual-port adapter counts as one NIC</source><translation>双端口网卡是否算作一块网卡</translation></message>
    <message><source>An early switch for GPUDirect RDMA; use NCCL_NET_GDR_LEVEL</source><translation>GPUDirect RDMA 的早期开关；请使用 NCCL_NET_GDR_LEVEL</translation></message>
    <message><source>Renamed to NCCL_NET_GDR_LEVEL</source><translation>已更名为 NCCL_NET_GDR_LEVEL</translation></message>
    <message><source>The network plugin to load, by file or suffix; none loads no plugin</source><translation>要加载的网络插件，用文件或后缀指定；none 表示不加载</translation></message>
    <message><source>The tuner plugin to load, which then picks algorithm and protocol</source><translation>要加载的调优插件，由它选择算法和协议</translation></message>
    <message><source>The profiler plugin to load</source><translation>要加载的性能分析插件</translation></message>
    <message><source>A plugin from which NCCL takes these variables</source><translation>NCCL 从中获取这些变量的插件</translation></message>
    <message><source>A file of NAME=value lines to read in place of ~/.nccl.conf</source><translation>代替 ~/.nccl.conf 读取的文件，每行为 名称=值</translation></message>
    <message><source>1 binds NCCL's threads near the GPU whatever the launcher chose</source><translation>1 表示无论启动器如何选择，都将 NCCL 的线程绑定在 GPU 附近</translation></message>
    <message><source>Names NCCL's threads, for top and debuggers</source><translation>为 NCCL 的线程命名，便于在 top 和调试器中识别</translation></message>
    <message><source>Lets ranks share a GPU; experimental</source><translation>允许多个 rank 共用一个 GPU；实验性功能</translation></message>
    <message><source>An XML file that describes the node, as virtual machines often need</source><translation>描述节点的 XML 文件，虚拟机常常需要</translation></message>
    <message><source>Where to save the node's topology as NCCL sees it</source><translation>将 NCCL 所见的节点拓扑保存到何处</translation></message>
    <message><source>How much NCCL logs</source><translation>NCCL 日志的详细程度</translation></message>
    <message><source>Logs to this file on the host, where Ringside does not see it</source><translation>将日志写到主机上的此文件，Ringside 看不到</translation></message>
    <message><source>The parts of NCCL that log; it replaces the default set</source><translation>NCCL 的哪些部分写日志；它会替换默认集合</translation></message>
    <message><source>A strftime pattern for the time before a log line</source><translation>日志行前时间的 strftime 格式</translation></message>
    <message><source>The levels whose lines get a time</source><translation>哪些级别的行带有时间</translation></message>
    <message><source>Once switched off the checks of each call's arguments</source><translation>曾用于关闭对每次调用参数的检查</translation></message>
    <message><source>Tests every buffer address that is passed in, at some cost</source><translation>检查传入的每个缓冲区地址，有一定开销</translation></message>
    <message><source>How thoroughly arguments are tested, and whether ranks compare theirs</source><translation>参数检查的严格程度，以及各 rank 是否相互比对</translation></message>
    <message><source>1 stops GPUs from reaching each other directly, over PCIe or NVLink</source><translation>1 禁止 GPU 之间经 PCIe 或 NVLink 直接访问</translation></message>
    <message><source>GPUs talk directly when they are at most this far apart</source><translation>GPU 之间的距离不超过此值时直接通信</translation></message>
    <message><source>1 stops a GPU from using another's buffers in the same process</source><translation>1 禁止 GPU 使用同一进程中另一个 GPU 的缓冲区</translation></message>
    <message><source>1 stops ranks of a host from talking through shared memory</source><translation>1 禁止同一主机的 rank 通过共享内存通信</translation></message>
    <message><source>1 stops NVLink traffic from hopping over a third GPU</source><translation>1 禁止 NVLink 流量经第三个 GPU 中转</translation></message>
    <message><source>NVLink SHARP, where the switch does the reduction: 0 off, 1 on, 2 automatic</source><translation>NVLink SHARP，由交换机执行归约：0 关，1 开，2 自动</translation></message>
    <message><source>NVLink across hosts: 0 off, 1 or fail, 2 if present</source><translation>跨主机的 NVLink：0 关，1 不支持则失败，2 有则使用</translation></message>
    <message><source>Replaces the id of the NVLink domain</source><translation>替换 NVLink 域的 ID</translation></message>
    <message><source>Replaces the id of the clique inside an NVLink domain</source><translation>替换 NVLink 域内 clique 的 ID</translation></message>
    <message><source>Lets a plugin such as SHARP reduce inside the network</source><translation>允许 SHARP 等插件在网络内归约</translation></message>
    <message><source>The number of hosts from which CollNet is considered</source><translation>主机数达到此值后才考虑 CollNet</translation></message>
    <message><source>Goes on when the ranks do not all see as many CollNet devices</source><translation>各 rank 看到的 CollNet 设备数不同时仍继续</translation></message>
    <message><source>The algorithms NCCL may pick from; ^ excludes, and allreduce:tree limits one collective</source><translation>NCCL 可选用的算法；^ 表示排除，allreduce:tree 只限定一种集合通信</translation></message>
    <message><source>The protocols NCCL may pick from; ^ excludes. Forcing LL128 can corrupt data</source><translation>NCCL 可选用的协议；^ 表示排除。强制使用 LL128 可能损坏数据</translation></message>
    <message><source>The bytes of buffer between two ranks on one channel</source><translation>一个通道上两个 rank 之间的缓冲区字节数</translation></message>
    <message><source>The size of the thread block that runs a channel</source><translation>运行一个通道的线程块大小</translation></message>
    <message><source>At most this many channels</source><translation>通道数的上限</translation></message>
    <message><source>At least this many channels</source><translation>通道数的下限</translation></message>
    <message><source>Renamed to NCCL_MAX_NCHANNELS</source><translation>已更名为 NCCL_MAX_NCHANNELS</translation></message>
    <message><source>Renamed to NCCL_MIN_NCHANNELS</source><translation>已更名为 NCCL_MIN_NCHANNELS</translation></message>
    <message><source>At most this many thread blocks, and so SMs</source><translation>线程块（即 SM）数量的上限</translation></message>
    <message><source>At least this many thread blocks</source><translation>线程块数量的下限</translation></message>
    <message><source>Whether to favour speed, few SMs or none at all</source><translation>优先考虑速度、少用 SM，还是完全不用 SM</translation></message>
    <message><source>How many thread blocks form a cluster, from Hopper on</source><translation>一个簇包含的线程块数，自 Hopper 起适用</translation></message>
    <message><source>Sends up to this many bytes use LL</source><translation>不超过此字节数的发送使用 LL</translation></message>
    <message><source>Once kept small messages on a single ring</source><translation>曾用于让小消息只走一个环</translation></message>
    <message><source>Once set where LL gave way to Simple; use NCCL_PROTO</source><translation>曾用于设定 LL 切换到 Simple 的位置；请使用 NCCL_PROTO</translation></message>
    <message><source>Once set where trees gave way to rings; use NCCL_ALGO</source><translation>曾用于设定树切换到环的位置；请使用 NCCL_ALGO</translation></message>
    <message><source>Whether symmetric kernels may start network transfers themselves</source><translation>对称内核可否自行发起网络传输</translation></message>
    <message><source>Whether NCCL's GPU buffers come from the cuMem calls</source><translation>NCCL 的 GPU 缓冲区是否来自 cuMem 调用</translation></message>
    <message><source>Whether shared host buffers come from the cuMem calls or from /dev/shm</source><translation>共享主机缓冲区来自 cuMem 调用还是 /dev/shm</translation></message>
    <message><source>Whether buffers in a CUDA graph are registered without asking</source><translation>CUDA 图中的缓冲区是否自动注册</translation></message>
    <message><source>Whether ncclCommRegister has any effect</source><translation>ncclCommRegister 是否生效</translation></message>
    <message><source>Also registers memory from cudaMalloc, at the risk of a hang</source><translation>也注册 cudaMalloc 分配的内存，有卡住的风险</translation></message>
    <message><source>Whether symmetric windows can be registered</source><translation>可否注册对称窗口</translation></message>
    <message><source>1 connects ranks when a collective first needs them; 0 connects all at init</source><translation>1 在集合通信首次需要时才连接各 rank；0 在初始化时全部连接</translation></message>
    <message><source>Forces calls to block (1) or to return at once (0)</source><translation>强制调用阻塞（1）或立即返回（0）</translation></message>
    <message><source>How one process starts kernels on several GPUs</source><translation>一个进程如何在多个 GPU 上启动内核</translation></message>
    <message><source>Runs the work of several communicators in the order it was called</source><translation>按调用顺序执行多个通信器的工作</translation></message>
    <message><source>Whether two threads launching on one GPU at once is an error</source><translation>两个线程同时在一个 GPU 上启动是否算作错误</translation></message>
    <message><source>Sets the GPU stack size at init so that it never has to grow</source><translation>在初始化时设定 GPU 栈大小，使其不必再增长</translation></message>
    <message><source>The memory fence domain in which NCCL's kernels run</source><translation>NCCL 内核运行所在的内存栅栏域</translation></message>
    <message><source>Whether graph launches and plain calls may overlap</source><translation>图启动与普通调用可否重叠</translation></message>
    <message><source>Whether NCCL itself keeps captured kernels in order</source><translation>是否由 NCCL 自己保证所捕获内核的顺序</translation></message>
    <message><source>Whether each rank runs the RAS thread that ncclras queries</source><translation>每个 rank 是否运行供 ncclras 查询的 RAS 线程</translation></message>
    <message><source>Where the RAS thread answers</source><translation>RAS 线程的监听地址</translation></message>
    <message><source>Stretches every RAS deadline by this much</source><translation>将 RAS 的每个时限按此倍数延长</translation></message>
    <message><source>The address at which rank 0 waits for the others. Ringside needs none</source><translation>Rank 0 等待其他 rank 的地址。Ringside 不需要</translation></message>
    <message><source>Replaces the identity by which NCCL tells hosts apart</source><translation>替换 NCCL 用来区分主机的标识</translation></message>
    <message><source>Variables that NCCL reads afresh each time</source><translation>NCCL 每次都重新读取的变量</translation></message>
    <message><source>Which rank saves the topology</source><translation>由哪个 rank 保存拓扑</translation></message>
    <message><source>An XML file of rings and trees to use as given</source><translation>按原样使用的环和树的 XML 文件</translation></message>
    <message><source>Where to save the rings and trees that NCCL found</source><translation>将 NCCL 找到的环和树保存到何处</translation></message>
    <message><source>Which rank saves them</source><translation>由哪个 rank 保存它们</translation></message>
    <message><source>Switches to INFO logging once something goes wrong</source><translation>一旦出错就切换到 INFO 日志</translation></message>
    <message><source>1 leaves NCCL's calls unmarked in Nsight</source><translation>1 表示不在 Nsight 中标记 NCCL 的调用</translation></message>
    <message><source>NICs are joined into one when they are at most this far apart</source><translation>网卡之间的距离不超过此值时合并为一块</translation></message>
    <message><source>Sets of NICs to join whatever their distance</source><translation>无论距离多远都要合并的网卡组</translation></message>
    <message><source>1 keeps ranks of one host from choosing the network</source><translation>1 禁止同一主机的 rank 选用网络</translation></message>
    <message><source>How many channels send and receive use to a rank on another host</source><translation>向另一台主机上的 rank 发送和接收所用的通道数</translation></message>
    <message><source>Lets the CPU reach GPU-side flags through GDRCopy</source><translation>允许 CPU 通过 GDRCopy 访问 GPU 侧的标志</translation></message>
    <message><source>Which InfiniBand partition to join, by its place in the port's table</source><translation>加入哪个 InfiniBand 分区，按其在端口表中的位置指定</translation></message>
    <message><source>Puts short control data in the work request itself</source><translation>将较短的控制数据直接放在工作请求中</translation></message>
    <message><source>At least this many channels for send and receive</source><translation>发送和接收的通道数下限</translation></message>
    <message><source>At most this many channels for send and receive</source><translation>发送和接收的通道数上限</translation></message>
    <message><source>The pieces, in bytes, in which send and receive cross NVLink</source><translation>发送和接收经过 NVLink 时的分块大小（字节）</translation></message>
    <message><source>The pieces, in bytes, in which send and receive cross PCIe</source><translation>发送和接收经过 PCIe 时的分块大小（字节）</translation></message>
    <message><source>How many channels NVLink SHARP gets</source><translation>NVLink SHARP 获得的通道数</translation></message>
    <message><source>PAT for all-gather and reduce-scatter: 0 off, 1 on, 2 automatic</source><translation>用于 all-gather 和 reduce-scatter 的 PAT：0 关，1 开，2 自动</translation></message>
    <message><source>1 has the receiving GPU read; 0 has the sending GPU write</source><translation>1 由接收方 GPU 读取；0 由发送方 GPU 写入</translation></message>
    <message><source>Goes on when GPUs joined by NVLink refuse peer access</source><translation>经 NVLink 相连的 GPU 拒绝对等访问时仍继续</translation></message>
    <message><source>The GPUs that CUDA shows, by index or UUID</source><translation>CUDA 可见的 GPU，按编号或 UUID 指定</translation></message>
    <message><source>Folders searched for libnccl, its plugins and their libraries</source><translation>查找 libnccl、其插件及所需库的文件夹</translation></message>
    <message><source>The libfabric provider, such as efa</source><translation>libfabric 的 provider，如 efa</translation></message>
    <message><source>Makes EFA memory registration safe across fork</source><translation>使 EFA 的内存注册在 fork 时保持安全</translation></message>
    <message><source>Uses the RDMA reads and writes of the EFA device</source><translation>使用 EFA 设备的 RDMA 读写</translation></message>
</context>
</TS>
