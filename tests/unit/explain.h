#pragma once

#include "core/diagnose/log_diagnoser.h"
#include "tests/support/support.h"

namespace ringside::test {

inline Diagnosis explain(std::string_view log)
{
    LogDiagnoser diagnoser;
    diagnoser.parser().feed(diagnoser.parser().addSource("log"), log);
    return diagnoser.finish();
}

inline std::string recording(const std::string& name)
{
    return contentOf(sourcePath("tests/recordings/" + name));
}

inline std::string describe(const Row& row)
{
    const auto number = [](const std::optional<double>& value) { return value ? formatShortest(*value) : "-"; };
    return compose("%1 %2 %3 %4 %5 %6 %7 %8", row.collective, row.sizeBytes,
                   row.count ? std::to_string(*row.count) : "-", row.inPlace ? "in" : "out", number(row.timeUs),
                   number(row.algorithmGBps), number(row.busGBps), row.wrong ? std::to_string(*row.wrong) : "-");
}

inline Strings rowsOf(const Diagnosis& diagnosis)
{
    Strings rows;
    std::ranges::transform(diagnosis.rows, std::back_inserter(rows), [](const Row& row) { return describe(row); });
    return rows;
}

} // namespace ringside::test
