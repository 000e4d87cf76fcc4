#include "app/gui/run/picture_pane.h"

#include "app/gui/widgets/refresher.h"

namespace ringside {

DrawingView* pictureOfRun(RunDocument& document, const DrawRun& draw, const char* name, const QString& description,
                          const QString& emptyText)
{
    auto* picture =
        new DrawingView([&document, draw](double width) { return draw(document.state(), width); }, emptyText);
    picture->setObjectName(name);
    picture->setAccessibleName(description);
    auto* refresher = new Refresher(picture, 500, [picture] { picture->refresh(); });
    for (const auto signal : {&RunDocument::changed, &RunDocument::analysisChanged, &RunDocument::metersRead})
        QObject::connect(&document, signal, refresher, [&document, refresher] {
            document.state().status == RunStatus::Running ? refresher->soon() : refresher->now();
        });
    for (const auto signal : {&RunDocument::replaced, &RunDocument::selectionChanged})
        QObject::connect(&document, signal, picture, [&document, picture] {
            picture->mark(document.selection());
            picture->refresh();
        });
    QObject::connect(picture, &DrawingView::placeChosen, &document, [&document](Selection place) {
        document.selectPlace(place.samePlace(document.selection()) ? Selection() : std::move(place));
    });
    QObject::connect(picture, &DrawingView::spanChosen, &document,
                     [&document](Selection::Span span) { document.selectSpan(span); });
    return picture;
}

PicturePane::PicturePane(RunDocument& document, const Content& content) : QSplitter(Qt::Vertical)
{
    DrawingView* picture = pictureOfRun(document, content.draw, content.pictureName, content.description);
    auto* tables = new DetailsPane(document, content.sheets);
    tables->setObjectName(content.tablesName);
    addWidget(picture);
    addWidget(tables);
    // The picture takes what it needs, until the user divides the room.
    const auto fitting = connect(
        picture, &DrawingView::redrawn, this,
        [this, picture] {
            const int wanted = std::min(picture->widget()->minimumHeight() + 16, height() * 2 / 3);
            setSizes({wanted, height() - wanted});
        },
        Qt::QueuedConnection);
    connect(this, &QSplitter::splitterMoved, this, [fitting] { disconnect(fitting); });
}

} // namespace ringside
