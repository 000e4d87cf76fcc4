#include "app/gui/run/hang_pane.h"

#include "app/gui/run/details_pane.h"

namespace ringside {

HangPane::HangPane(const RunDocument& document) : QSplitter(Qt::Vertical)
{
    auto* grid = new DrawingView([&document](double width) { return drawCalls(document.state(), width); }, {});
    grid->setObjectName("calls");
    grid->setAccessibleName(tr("Ranks by collectives"));
    auto* chain = new DetailsPane(document, [](const RunState& run) { return std::vector{chainSheet(run)}; });
    chain->setObjectName("chain");
    addWidget(grid);
    addWidget(chain);
    setSizes({1000, 1000});
    for (const auto signal : {&RunDocument::analysisChanged, &RunDocument::replaced})
        connect(&document, signal, grid, &DrawingView::refresh);
}

} // namespace ringside
