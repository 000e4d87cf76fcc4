#include "core/ingest/plain_data.h"

#include "core/base/text.h"

namespace ringside {

std::int64_t PlainData::Value::integer(std::int64_t fallback) const
{
    return kind() == Kind::Integer ? m_data->m_nodes[m_id].integer
           : kind() == Kind::Text  ? parseInteger(text()).value_or(fallback)
                                   : fallback;
}

std::optional<double> PlainData::Value::real() const
{
    if (kind() == Kind::Integer)
        return static_cast<double>(integer());
    return kind() == Kind::Real ? std::optional(m_data->m_nodes[m_id].real) : std::nullopt;
}

std::string_view PlainData::Value::text() const
{
    const Node& node = m_data->m_nodes[m_id];
    return node.kind == Kind::Text ? std::string_view(node.text, node.size) : std::string_view();
}

PlainData::Value PlainData::Value::operator[](std::string_view key) const
{
    constexpr std::size_t mostKeys = 64; // of a record
    for (std::size_t i = 0; kind() == Kind::Map && i < std::min(size(), 2 * mostKeys); i += 2)
        if (item(i).text() == key)
            return item(i + 1);
    return {*m_data, 0};
}

void PlainData::clear()
{
    m_nodes.assign(1, {});
    m_items.clear();
    m_stack.clear();
    m_marks.clear();
    m_texts.clear();
}

PlainData::Node& PlainData::push(Kind kind)
{
    m_stack.push_back(static_cast<std::uint32_t>(m_nodes.size()));
    Node& node = m_nodes.emplace_back();
    node.kind = kind;
    return node;
}

void PlainData::pushText(std::string_view text)
{
    Node& node = push(Kind::Text);
    node.text = text.data();
    node.size = static_cast<std::uint32_t>(text.size());
}

void PlainData::fill(std::uint32_t container, std::size_t from)
{
    Node& node = m_nodes[container];
    const auto added = static_cast<std::uint32_t>(m_stack.size() - from);
    if (node.size + added > node.room) {
        const auto first = static_cast<std::uint32_t>(m_items.size());
        node.room = 2 * node.size + added;
        m_items.resize(m_items.size() + node.room);
        std::copy_n(m_items.begin() + node.first, node.size, m_items.begin() + first);
        node.first = first;
    }
    std::copy_n(m_stack.end() - added, added, m_items.begin() + node.first + node.size);
    node.size += added;
    m_stack.resize(from);
}

} // namespace ringside
