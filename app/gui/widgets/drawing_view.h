#pragma once

#include "core/report/drawing.h"

#include <QScrollArea>

namespace ringside {

// Shows a Drawing that is laid out again for each width, with its tips. Its targets can be chosen by
// mouse, or with the arrow keys and Enter.
class DrawingView final : public QScrollArea {
    Q_OBJECT

public:
    // `emptyText` is shown when there is nothing to draw.
    DrawingView(std::function<Drawing(double width)> draw, QString emptyText);

    void refresh();
    [[nodiscard]] const Drawing& drawing() const { return m_drawing; }

    // Outlines what is selected.
    void mark(const Selection& selection);

signals:
    void placeChosen(const Selection& place);
    void spanChosen(const Selection::Span& span);
    void redrawn();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QTransform transform() const;
    [[nodiscard]] QColor colourFor(const std::string& name) const;
    void paintCanvas(const QRect& exposed);
    void paintMarks(QPainter& painter) const;
    [[nodiscard]] const Drawing::Box* boxAt(const QPoint& position) const;
    void handleMouse(const QMouseEvent& event);
    void moveCursorBy(double right, double down);

    std::function<Drawing(double)> m_draw;
    QString m_emptyText;
    Drawing m_drawing;
    Selection m_marked;
    Selection m_cursor;
    std::optional<Selection::Span> m_dragged; // where a drag began
};

} // namespace ringside
