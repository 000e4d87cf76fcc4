#include "core/config/yaml_limits.h"

#include "core/base/files.h"

#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace ringside {
namespace {

constexpr int deepestNesting = 16;
constexpr std::size_t mostValues = 400000;
constexpr std::size_t mostExpandedBytes = 4 * maxTextFileBytes;

// Counts values as they would be with every alias written out.
class Meter final : public YAML::EventHandler {
public:
    void OnDocumentStart(const YAML::Mark& mark) override { add(mark, {1, 0}); }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { add(mark, {1, 0}); }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(mark, m_anchored[anchor]); }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        add(mark, m_anchored[anchor] = {1, value.size()});
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override
    {
        m_open.emplace_back(anchor, m_total);
        m_anchored[anchor] = {mostValues, 0}; // an alias inside its own anchor has no end
        add(mark, {1, 0});
        if (m_open.size() > deepestNesting)
            throw fail("%1: values are nested more than %2 deep", mark.line + 1, deepestNesting);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override
    {
        OnSequenceStart(mark, tag, anchor, style);
    }

    void OnSequenceEnd() override
    {
        const auto [anchor, before] = m_open.back();
        m_anchored[anchor] = {m_total.values - before.values, m_total.bytes - before.bytes};
        m_open.pop_back();
    }

    void OnMapEnd() override { OnSequenceEnd(); }

private:
    struct Amount {
        std::size_t values = 1;
        std::size_t bytes = 0;
    };

    void add(const YAML::Mark& mark, Amount amount)
    {
        m_total = {m_total.values + amount.values, m_total.bytes + amount.bytes};
        if (m_total.values > mostValues || m_total.bytes > mostExpandedBytes)
            throw fail("%1: with its aliases written out, the file has more than %2 values or %3", mark.line + 1,
                       mostValues, formatBytes(mostExpandedBytes));
    }

    Amount m_total;
    std::map<YAML::anchor_t, Amount> m_anchored;
    std::vector<std::pair<YAML::anchor_t, Amount>> m_open;
};

} // namespace

Status checkYamlLimits(const std::string& text)
{
    // The scanner reads a whole bracketed list ahead before the parser hears of it, so these are counted first.
    constexpr std::ptrdiff_t mostMarks = 200000;
    if (text.size() > maxTextFileBytes ||
        std::ranges::count_if(text, [](char c) { return c == '[' || c == '{' || c == ','; }) > mostMarks)
        return fail("1: the file is over the limit of %1, or of %2 brackets and commas", formatBytes(maxTextFileBytes),
                    mostMarks);
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    try {
        for (Meter meter; parser.HandleNextDocument(meter);) {
        }
    } catch (const Error& error) { // the only way to stop the parser
        return error;
    }
    return success;
}

} // namespace ringside
