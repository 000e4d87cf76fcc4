#include "core/base/text.h"
#include "core/ingest/plain_data.h"

#include <nlohmann/json.hpp>

namespace ringside {

class PlainData::JsonReader final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit JsonReader(PlainData& data) : m_data(data) {}

    bool null() override { return add(Kind::None); }
    bool boolean(bool value) override { return number_integer(value ? 1 : 0); }
    bool number_unsigned(std::uint64_t value) override { return number_integer(static_cast<std::int64_t>(value)); }
    bool binary(binary_t&) override { return false; }
    bool key(std::string& value) override { return string(value); }
    bool start_object(std::size_t) override { return open(Kind::Map); }
    bool start_array(std::size_t) override { return open(Kind::List); }
    bool end_object() override { return end_array(); }

    bool number_integer(std::int64_t value) override
    {
        m_data.push(Kind::Integer).integer = value;
        return hasRoom();
    }

    bool number_float(double value, const std::string&) override
    {
        m_data.push(Kind::Real).real = value;
        return hasRoom();
    }

    bool string(std::string& value) override
    {
        m_data.pushText(m_data.m_texts.emplace_back(value));
        return hasRoom();
    }

    bool end_array() override
    {
        m_data.fill(m_data.m_stack[m_data.m_marks.back() - 1], m_data.m_marks.back());
        m_data.m_marks.pop_back();
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::detail::exception&) override
    {
        problem = fail("the JSON is broken or cut off at byte %1", position);
        return false;
    }

    Error problem = fail("it holds more than %1 values", mostPlainValues);

private:
    [[nodiscard]] bool hasRoom() const { return m_data.m_nodes.size() < mostPlainValues; }

    bool add(Kind kind)
    {
        m_data.push(kind);
        return hasRoom();
    }

    bool open(Kind kind)
    {
        m_data.m_marks.push_back(m_data.m_stack.size() + 1);
        return add(kind);
    }

    PlainData& m_data;
};

Result<PlainData::Value> PlainData::readJson(std::string_view text)
{
    clear();
    JsonReader reader(*this);
    if (!nlohmann::json::sax_parse(text, &reader, nlohmann::json::input_format_t::json, false))
        return reader.problem;
    return Value(*this, m_stack.at(0));
}

} // namespace ringside
