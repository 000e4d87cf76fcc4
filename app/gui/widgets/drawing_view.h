#pragma once

#include "core/report/drawing.h"

#include <QScrollArea>

namespace ringside {

// Shows a Drawing that is laid out again for each width, with its tips.
class DrawingView final : public QScrollArea {
    Q_OBJECT

public:
    // `emptyText` is shown when there is nothing to draw.
    DrawingView(std::function<Drawing(double width)> draw, QString emptyText);

    void refresh();
    [[nodiscard]] const Drawing& drawing() const { return m_drawing; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QTransform transform() const;
    [[nodiscard]] QColor colourFor(const std::string& name) const;
    void paintCanvas(const QRect& exposed);

    std::function<Drawing(double)> m_draw;
    QString m_emptyText;
    Drawing m_drawing;
};

} // namespace ringside
