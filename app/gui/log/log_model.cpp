#include "app/gui/log/log_model.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/base/threads.h"

namespace ringside {
namespace {

constexpr std::size_t mostRows = 4000000;

} // namespace

LogModel::LogModel(const RunDocument& document, QObject* parent) : QAbstractTableModel(parent), m_document(document)
{
    connect(&m_timer, &QTimer::timeout, this, &LogModel::collect);
    connect(&document, &RunDocument::replaced, this, [this] {
        m_scanner = {};
        m_shared = {};
        m_known = {};
        restart();
    });
    connect(&document, &RunDocument::analysisChanged, this, &LogModel::refreshFiles);
    connect(&document, &RunDocument::logsGrew, this, [this](const std::vector<Logged>& marks) {
        refreshFiles();
        const std::scoped_lock lock(m_lock);
        m_shared.marks.insert(m_shared.marks.end(), marks.begin(), marks.end());
        m_wake.notify_all();
        m_scanning = true;
        if (!m_timer.isActive())
            m_timer.start(50);
    });
}

void LogModel::refreshFiles()
{
    const RunState& run = m_document.state();
    const std::pair known(run.logs.size(), run.topology.ranks.size());
    if (std::exchange(m_known, known) == known)
        return;
    auto files = std::make_shared<LogFiles>(run);
    m_cache.clear();
    const std::scoped_lock lock(m_lock);
    m_shared.files = std::move(files);
}

void LogModel::setFilter(const LogFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        restart();
}

void LogModel::restart()
{
    m_scanner = {};
    beginResetModel();
    m_rows.clear();
    m_cache.clear();
    m_shared.found.clear();
    m_linesScanned = m_shared.lines = m_shared.marksDone = 0;
    m_scanning = true;
    endResetModel();
    m_scanner = startThread([this, filter = m_filter](const std::stop_token& stop) { scan(stop, filter); },
                            [this](const Error& error) { showProblemLater(this, tr("Log"), error); });
    m_timer.start(50);
}

void LogModel::scan(const std::stop_token& stop, const LogFilter& filter)
{
    LogScanner scanner(filter);
    std::size_t total = 0;
    std::unique_lock lock(m_lock);
    while (m_wake.wait(lock, stop, [&] { return m_shared.marksDone < m_shared.marks.size(); }) &&
           !stop.stop_requested()) {
        const Logged mark = m_shared.marks[m_shared.marksDone];
        const std::shared_ptr<const LogFiles> files = m_shared.files;
        lock.unlock();
        std::vector<LineAddress> found;
        const std::uint64_t lines = scanner.advance(*files, mark, found);
        found.resize(std::min(found.size(), mostRows - total));
        total += found.size();
        lock.lock();
        m_shared.found.insert(m_shared.found.end(), found.begin(), found.end());
        m_shared.lines += lines;
        ++m_shared.marksDone;
    }
}

void LogModel::collect()
{
    std::unique_lock lock(m_lock);
    const std::vector<LineAddress> found = std::exchange(m_shared.found, {});
    m_linesScanned = m_shared.lines;
    m_scanning = m_shared.marksDone < m_shared.marks.size();
    lock.unlock();
    if (!found.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(found.size()) - 1);
        m_rows.insert(m_rows.end(), found.begin(), found.end());
        endInsertRows();
    }
    if (!m_scanning)
        m_timer.stop();
    emit progressed();
}

bool LogModel::full() const
{
    return m_rows.size() >= mostRows;
}

int LogModel::rowOf(const std::string& file, std::uint64_t line) const
{
    const auto index = m_shared.files->indexOf(file); // only this thread replaces `files`
    const auto row = std::ranges::find_if(
        m_rows, [&](const LineAddress& address) { return address.file == index && address.number == line; });
    return row != m_rows.end() ? static_cast<int>(row - m_rows.begin()) : -1;
}

int LogModel::warningAfter(int row) const
{
    for (int step = 1; step <= rowCount(); ++step)
        if (addressAt((row + step) % rowCount()).warns)
            return (row + step) % rowCount();
    return -1;
}

const ShownLine& LogModel::lineAt(int row) const
{
    if (!m_cache.contains(row))
        m_cache.insert(row, new ShownLine(m_shared.files->read(m_rows.at(static_cast<std::size_t>(row)))));
    return *m_cache.object(row);
}

int LogModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int LogModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant LogModel::data(const QModelIndex& index, int role) const
{
    if (role != Qt::DisplayRole && role != Qt::ForegroundRole && role != Qt::ToolTipRole)
        return {};
    const ShownLine& line = lineAt(index.row());
    if (role == Qt::ToolTipRole)
        return plainTip(qs(line.whole));
    if (role == Qt::ForegroundRole)
        return colourOf(line.level >= LogLevel::Warn ? Tone::Alarm
                        : index.column() == Message  ? Tone::Plain
                                                     : Tone::Faint);
    const LineAddress& address = addressAt(index.row());
    const bool prefixed = line.level != LogLevel::Output;
    const Strings cells{line.host,
                        line.rank >= 0 ? std::to_string(line.rank) : "",
                        prefixed ? upper(nameOf(line.level)) : "",
                        line.subsystem != Subsystem::Other ? nameOf(line.subsystem) : "",
                        line.message,
                        address.seconds < 0 ? "" : formatFixed(address.seconds, 2),
                        std::to_string(address.number)};
    return qs(cells.at(static_cast<std::size_t>(index.column())));
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal)
        return {};
    return QStringList{tr("Host"), tr("Rank"), tr("Level"), tr("Subsystem"), tr("Message"), tr("Time, s"), tr("Line")}
        .value(section);
}

} // namespace ringside
