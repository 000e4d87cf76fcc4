#include "app/gui/widgets/drawing_view.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"

#include <QtWidgets>

namespace ringside {
namespace {

constexpr double margin = 10;

QRectF rectOf(const Drawing::Box& box)
{
    return {box.x, box.y, box.width, box.height};
}

} // namespace

DrawingView::DrawingView(std::function<Drawing(double)> draw, QString emptyText)
    : m_draw(std::move(draw)), m_emptyText(std::move(emptyText))
{
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);

    setWidget(new QWidget);
    widget()->setMouseTracking(true);
    widget()->setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
}

QTransform DrawingView::transform() const
{
    const double scale = std::max(1.0, QFontInfo(font()).pixelSize() / 12.0);
    return QTransform::fromTranslate(margin, margin).scale(scale, scale);
}

void DrawingView::refresh()
{
    if (!isVisible())
        return;
    // There is always room for the scroll bar, or its coming and going would change the layout.
    m_drawing = m_draw((width() - verticalScrollBar()->sizeHint().width() - 2 * margin) / transform().m11());
    const QSizeF size = QSizeF(m_drawing.width, m_drawing.height) * transform().m11();
    widget()->setMinimumSize(static_cast<int>(size.width() + 2 * margin - 1),
                             static_cast<int>(size.height() + 2 * margin));
    widget()->update();
    emit redrawn();
}

void DrawingView::mark(const Selection& selection)
{
    m_marked = selection;
    widget()->update();
}

const Drawing::Box* DrawingView::boxAt(const QPoint& position) const
{
    const QPointF point = transform().inverted().map(QPointF(position));
    const Drawing::Box* found = nullptr;
    for (const Drawing::Box& box : m_drawing.boxes)
        found = rectOf(box).contains(point) ? &box : found; // the last is on top
    return found;
}

void DrawingView::handleMouse(const QMouseEvent& event)
{
    const Drawing::Box* box = boxAt(event.pos());
    const Selection target = box != nullptr ? box->target : Selection();
    widget()->setCursor(target.namesPlace() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton) {
        m_dragged = target.span;
        if (target.namesPlace())
            emit placeChosen(m_cursor = target);
    }
    if (!target.span || event.type() == QEvent::MouseButtonRelease) {
        if (event.type() == QEvent::MouseButtonRelease && std::exchange(m_dragged, std::nullopt) && m_marked.span)
            emit spanChosen(*m_marked.span);
        return;
    }
    // A cursor over time reads every line at once.
    m_cursor = target;
    QToolTip::showText(event.globalPosition().toPoint(), plainTip(qs(box->tip)), widget());
    if (m_dragged)
        m_marked.span = {std::min(m_dragged->fromSeconds, target.span->fromSeconds),
                         std::max(m_dragged->toSeconds, target.span->toSeconds)};
    widget()->update();
}

void DrawingView::moveCursorBy(double right, double down)
{
    const auto from =
        m_cursor.empty() ? m_drawing.boxes.end() : std::ranges::find(m_drawing.boxes, m_cursor, &Drawing::Box::target);
    const Drawing::Box* best = nullptr;
    double least = HUGE_VAL;
    for (const Drawing::Box& box : m_drawing.boxes) {
        const QPointF step =
            from != m_drawing.boxes.end() ? rectOf(box).center() - rectOf(*from).center() : QPointF(right, down);
        const double ahead = step.x() * right + step.y() * down;
        if (const double cost = ahead + 4 * std::abs(step.x() * down + step.y() * right);
            !box.target.empty() && box.target != m_cursor && ahead > 0.5 && cost < least)
            std::tie(best, least) = std::pair(&box, cost);
    }
    if (best == nullptr)
        return;
    m_cursor = best->target;
    const QPoint centre = transform().map(rectOf(*best).center()).toPoint();
    ensureVisible(centre.x(), centre.y());
    setAccessibleDescription(qs(best->tip));
    QToolTip::showText(widget()->mapToGlobal(centre), plainTip(qs(best->tip)), widget());
    widget()->update();
}

void DrawingView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        moveCursorBy(key == Qt::Key_Right  ? 1
                     : key == Qt::Key_Left ? -1
                                           : 0,
                     key == Qt::Key_Down ? 1
                     : key == Qt::Key_Up ? -1
                                         : 0);
    } else if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Space) {
        QScrollArea::keyPressEvent(event);
    } else if (const auto& span = m_cursor.span) {
        // A second one widens the span.
        const Selection::Span first = m_marked.span.value_or(*span);
        emit spanChosen({std::min(first.fromSeconds, span->fromSeconds), std::max(first.toSeconds, span->toSeconds)});
    } else if (m_cursor.namesPlace()) {
        emit placeChosen(m_cursor);
    }
}

void DrawingView::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    refresh();
}

void DrawingView::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

bool DrawingView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == widget() && event->type() == QEvent::Paint) {
        paintCanvas(static_cast<QPaintEvent*>(event)->rect());
        return true;
    }
    if (watched == widget() && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Drawing::Box* box = boxAt(help->pos());
        QToolTip::showText(help->globalPos(), plainTip(qs(box != nullptr ? box->tip : "")), widget());
        return true;
    }
    if (watched == widget() &&
        has(std::array{QEvent::MouseButtonPress, QEvent::MouseMove, QEvent::MouseButtonRelease}, event->type())) {
        handleMouse(*static_cast<QMouseEvent*>(event));
        return true;
    }
    return QScrollArea::eventFilter(watched, event);
}

QColor DrawingView::colourFor(const std::string& name) const
{
    if (const auto* series = std::ranges::find(seriesColours, std::string_view(name)); series != seriesColours.end())
        return seriesColour(static_cast<std::size_t>(series - seriesColours.begin()), palette());
    if (name.starts_with('#'))
        return {name.c_str()};
    if (name.empty() || name == "card")
        return name.empty() ? QColor(Qt::transparent) : palette().color(QPalette::AlternateBase);
    if (name == "line")
        return {128, 134, 142, 70};
    return colourOf(name == "alarm"   ? Tone::Alarm
                    : name == "warn"  ? Tone::Warning
                    : name == "faint" ? Tone::Faint
                                      : Tone::Plain);
}

void DrawingView::paintMarks(QPainter& painter) const
{
    QColor shade = palette().color(QPalette::Highlight);
    shade.setAlpha(45);
    painter.setBrush(Qt::NoBrush);
    for (const Drawing::Box& box : m_drawing.boxes) {
        const Selection& own = box.target;
        const bool selected = own.namesPlace() && own.host == m_marked.host &&
                              (own.part == m_marked.part || own.rank >= 0) &&
                              (own.rank < 0 || own.rank == m_marked.rank || own.samePlace(m_marked));
        if (own.span && ((m_marked.span && m_marked.span->holds((own.span->fromSeconds + own.span->toSeconds) / 2)) ||
                         own == m_cursor)) {
            painter.fillRect(rectOf(box), shade);
        } else if (selected || (hasFocus() && own.namesPlace() && own == m_cursor)) {
            painter.setPen(QPen(palette().text(), 2, selected ? Qt::SolidLine : Qt::DotLine));
            painter.drawRect(rectOf(box));
        }
    }
}

void DrawingView::paintCanvas(const QRect& exposed)
{
    QPainter painter(widget());
    painter.fillRect(exposed, palette().base());
    if (m_drawing.empty()) {
        painter.setPen(colourOf(Tone::Faint));
        painter.drawText(widget()->rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(transform());
    const QRectF visible = transform().inverted().mapRect(QRectF(exposed)).adjusted(-400, -20, 400, 20);
    for (const Drawing::Line& line : m_drawing.lines) {
        painter.setPen(QPen(colourFor(line.colour), line.width, Qt::SolidLine, Qt::RoundCap));
        // Piece by piece, which Qt draws many times faster than a wide polyline.
        for (std::size_t i = 1; i < line.points.size(); ++i)
            painter.drawLine(QLineF(line.points[i - 1].first, line.points[i - 1].second, line.points[i].first,
                                    line.points[i].second));
    }
    for (const Drawing::Box& box : m_drawing.boxes) {
        if (!visible.intersects(rectOf(box)))
            continue;
        painter.setRenderHint(QPainter::Antialiasing, !box.stroke.empty());
        if (box.stroke.empty()) {
            painter.fillRect(rectOf(box), colourFor(box.fill));
            continue;
        }
        painter.setPen(colourFor(box.stroke));
        painter.setBrush(colourFor(box.fill));
        painter.drawRoundedRect(rectOf(box), 4, 4);
    }
    paintMarks(painter);
    QFont face = font();
    face.setPixelSize(static_cast<int>(Drawing::fontSize));
    for (const Drawing::Label& label : m_drawing.labels) {
        if (label.text.empty() || !visible.contains(label.x, label.y))
            continue;
        face.setBold(label.bold);
        painter.setFont(face);
        painter.setPen(colourFor(label.colour));
        painter.drawText(QRectF(label.x, label.y, 0, 0),
                         Qt::TextDontClip | Qt::AlignVCenter | (label.centred ? Qt::AlignHCenter : Qt::AlignLeft),
                         qs(label.text));
    }
}

} // namespace ringside
