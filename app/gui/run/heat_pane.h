#pragma once

#include "app/gui/run/run_document.h"
#include "app/gui/widgets/drawing_view.h"

class QLineEdit;

namespace ringside {

// An isolation's heat map, over the list of good hosts.
class HeatPane final : public QWidget {
    Q_OBJECT

public:
    explicit HeatPane(RunDocument& document);

signals:
    void hostsWanted(const Strings& hosts);

private:
    void refresh();

    const RunDocument& m_document;
    DrawingView* m_map;
    QWidget* m_goodRow;
    QLineEdit* m_good;
};

} // namespace ringside
