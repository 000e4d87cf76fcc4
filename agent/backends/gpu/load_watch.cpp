#include "agent/backends/gpu/load_watch.h"

namespace ringside {

LoadWatch::LoadWatch(const Nvml& nvml, std::string busId, int number)
    : m_nvml(nvml),
      m_busId(std::move(busId)),
      m_xids(nvml.watchXids(m_busId)),
      m_before(nvml.read(m_busId).errors),
      m_load{number}
{
    if (m_xids != nullptr)
        m_load.xids.emplace();
}

void LoadWatch::sample(bool busy)
{
    constexpr int mostAtOnce = 16;
    for (int taken = 0; m_load.xids && taken < mostAtOnce; ++taken) {
        const std::optional<int> xid = m_nvml.nextXid(m_xids);
        if (!xid)
            break;
        addOnce(*m_load.xids, *xid);
    }
    if (!busy)
        return;
    GpuReading now = m_nvml.read(m_busId);
    m_load.pcieGeneration = std::max(m_load.pcieGeneration, now.pcieGeneration);
    m_load.pcieWidth = std::max(m_load.pcieWidth, now.pcieWidth);
    m_load.throttleReasons |= now.throttleReasons;
    m_load.mostCelsius = std::max(m_load.mostCelsius, now.celsius);
    const std::uint64_t errors = now.errors["uncorrected_ecc"];
    m_load.newEccErrors = std::max(m_load.newEccErrors, errors - std::min(errors, m_before["uncorrected_ecc"]));
    if (now.clockMhz && now.usePercent >= 90)
        ++m_clocks[*now.clockMhz];
}

void LoadWatch::readMemoryRepairs()
{
    const GpuHealth health = m_nvml.health(m_busId);
    std::tie(m_load.remapPending, m_load.remapFailed) = std::pair(health.remapPending, health.remapFailed);
}

GpuUnderLoad LoadWatch::seen() const
{
    GpuUnderLoad load = m_load;
    if (!m_clocks.empty())
        load.usualClockMhz =
            std::ranges::max_element(m_clocks, std::less(), [](const auto& clock) { return clock.second; })->first;
    return load;
}

} // namespace ringside
