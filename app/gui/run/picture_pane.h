#pragma once

#include "app/gui/run/run_document.h"
#include "app/gui/widgets/drawing_view.h"

#include <QSplitter>

namespace ringside {

// A job's ranks by its collectives, over the chain of waits.
class HangPane final : public QSplitter {
    Q_OBJECT

public:
    explicit HangPane(const RunDocument& document);
};

} // namespace ringside
