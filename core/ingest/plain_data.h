#pragma once

#include "core/base/result.h"

#include <deque>
#include <optional>
#include <span>

namespace ringside {

// Numbers, texts, lists and dictionaries from a pickle or from JSON. A pickle's values are shared and may hold
// themselves, so nothing here recurses, and a reader goes only as deep as it names.
class PlainData {
public:
    enum class Kind : std::uint8_t { None, Integer, Real, Text, List, Map };

    // What is missing, or of another kind, reads as empty.
    class Value {
    public:
        Value(const PlainData& data, std::uint32_t id) : m_data(&data), m_id(id) {}

        [[nodiscard]] Kind kind() const { return m_data->m_nodes[m_id].kind; }
        // Equal for a value that the pickle shares.
        [[nodiscard]] std::uint32_t id() const { return m_id; }
        // Also from a text of digits.
        [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
        [[nodiscard]] std::optional<double> real() const;
        [[nodiscard]] std::string_view text() const;
        // A dictionary's items are its keys and values in turn.
        [[nodiscard]] std::size_t size() const { return kind() >= Kind::List ? m_data->m_nodes[m_id].size : 0; }
        [[nodiscard]] Value item(std::size_t index) const
        {
            return {*m_data, index < size() ? m_data->m_items[m_data->m_nodes[m_id].first + index] : 0};
        }
        Value operator[](std::string_view key) const;

    private:
        const PlainData* m_data;
        std::uint32_t m_id;
    };

    // Refuses every opcode that names or builds an object. The bytes must outlive the values.
    Result<Value> readPickle(std::string_view bytes);
    Result<Value> readJson(std::string_view text);

private:
    struct Node {
        Kind kind = Kind::None;
        std::uint32_t size = 0;
        std::uint32_t first = 0; // in m_items
        std::uint32_t room = 0;
        union {
            std::int64_t integer = 0;
            double real;
            const char* text;
        };
    };
    class PickleReader;
    class JsonReader;

    void clear();
    Node& push(Kind kind);
    void pushText(std::string_view text);
    // Moves the stack from `from` on into the container.
    void fill(std::uint32_t container, std::size_t from);

    std::vector<Node> m_nodes;
    std::vector<std::uint32_t> m_items;
    std::vector<std::uint32_t> m_stack;
    std::vector<std::size_t> m_marks;
    std::deque<std::string> m_texts;
};

// A value takes 24 bytes here, and may take one in a file.
inline constexpr std::size_t mostPlainValues = 16000000;

} // namespace ringside
