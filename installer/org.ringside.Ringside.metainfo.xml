<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.ringside.Ringside</id>
  <name>Ringside</name>
  <summary>Run NCCL tests on SSH hosts and find out what went wrong</summary>
  <summary xml:lang="zh_CN">在 SSH 主机上运行 NCCL 测试并找出故障原因</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Ringside takes a list of GPU hosts to an NCCL bandwidth curve with nothing but SSH. When a test fails, hangs or
      is slow, it names the cause and the host. It also explains NCCL logs from any other job.
    </p>
  </description>
  <launchable type="desktop-id">ringside.desktop</launchable>
  <provides>
    <binary>ringside-gui</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
