#pragma once

#include "app/gui/run/details_pane.h"
#include "app/gui/widgets/drawing_view.h"
#include <QSplitter>

namespace ringside {

// A picture of the run over the tables that go with it.
class PicturePane final : public QSplitter {
    Q_OBJECT

public:
    struct Content {
        Drawing (*draw)(const RunState& run, double width);
        DetailsPane::Sheets sheets;
        const char* pictureName;
        const char* tablesName;
        QString description;
        int pictureShare = 50; // percent of the height
    };

    PicturePane(const RunDocument& document, const Content& content);
};

} // namespace ringside
