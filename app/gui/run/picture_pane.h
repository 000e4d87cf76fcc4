#pragma once

#include "app/gui/run/details_pane.h"
#include "app/gui/widgets/drawing_view.h"

#include <QSplitter>

namespace ringside {

using DrawRun = std::function<Drawing(const RunState& run, double width)>;

// A picture that follows the run, shows the selection and changes it.
DrawingView* pictureOfRun(RunDocument& document, const DrawRun& draw, const char* name, const QString& description,
                          const QString& emptyText = {});

// A picture of the run over the tables that go with it.
class PicturePane final : public QSplitter {
    Q_OBJECT

public:
    struct Content {
        DrawRun draw;
        DetailsPane::Sheets sheets;
        const char* pictureName;
        const char* tablesName;
        QString description;
    };

    PicturePane(RunDocument& document, const Content& content);
};

} // namespace ringside
