#include "app/gui/run/picture_pane.h"

namespace ringside {

PicturePane::PicturePane(const RunDocument& document, const Content& content) : QSplitter(Qt::Vertical)
{
    auto* picture =
        new DrawingView([&document, draw = content.draw](double width) { return draw(document.state(), width); }, {});
    picture->setObjectName(content.pictureName);
    picture->setAccessibleName(content.description);
    auto* tables = new DetailsPane(document, content.sheets);
    tables->setObjectName(content.tablesName);
    addWidget(picture);
    addWidget(tables);
    setSizes({20 * content.pictureShare, 20 * (100 - content.pictureShare)});
    for (const auto signal : {&RunDocument::analysisChanged, &RunDocument::replaced})
        connect(&document, signal, picture, &DrawingView::refresh);
}

} // namespace ringside
