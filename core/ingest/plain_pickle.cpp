#include "core/base/text.h"
#include "core/ingest/plain_data.h"

#include <bit>

namespace ringside {

class PlainData::PickleReader {
public:
    PickleReader(PlainData& data, std::string_view bytes) : m_data(data), m_stack(data.m_stack), m_bytes(bytes) {}

    Result<Value> run()
    {
        while (m_at < m_bytes.size() && !m_broken) {
            const auto code = static_cast<Opcode>(m_bytes[m_at++]);
            if (code == Stop && m_stack.size() == 1)
                return Value(m_data, m_stack.front());
            if (!obey(code))
                return fail("byte %1 is the pickle opcode 0x%2, which is not plain data; nothing in it was run", m_at,
                            toHex(m_bytes.substr(m_at - 1, 1)));
            if (m_data.m_nodes.size() + m_stack.size() + m_data.m_marks.size() > mostPlainValues)
                return fail("it holds more than %1 values", mostPlainValues);
        }
        return fail("the pickle is broken or cut off at byte %1", m_at);
    }

private:
    // clang-format off
    enum Opcode : std::uint8_t {
        Mark = '(', EmptyTuple = ')', Stop = '.', Float = 'G', Int4 = 'J', Int1 = 'K', Int2 = 'M', None = 'N',
        Text4 = 'X', EmptyList = ']', Append = 'a', Appends = 'e', Get1 = 'h', Get4 = 'j', Put1 = 'q', Put4 = 'r',
        SetItem = 's', Tuple = 't', SetItems = 'u', EmptyDictionary = '}', Protocol = 0x80, Tuple1 = 0x85,
        Tuple2 = 0x86, Tuple3 = 0x87, True = 0x88, False = 0x89, Long1 = 0x8a, Text1 = 0x8c, Memoize = 0x94,
        Frame = 0x95,
    };
    // clang-format on

    std::string_view take(std::uint64_t count)
    {
        m_broken = m_broken || count > m_bytes.size() - m_at;
        return m_broken ? std::string_view()
                        : std::string_view(m_bytes.data() + std::exchange(m_at, m_at + count), count);
    }

    std::uint64_t number(std::uint64_t width)
    {
        std::uint64_t value = 0;
        const std::string_view bytes = take(width);
        for (std::size_t i = 0; i < std::min<std::size_t>(bytes.size(), 8); ++i)
            value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
        return value;
    }

    void pushInteger(std::uint64_t width, bool withSign)
    {
        const std::uint64_t spare = withSign && width > 0 && width < 8 ? 64 - 8 * width : 0;
        m_data.push(Kind::Integer).integer = static_cast<std::int64_t>(number(width) << spare) >> spare;
    }

    void remember(std::uint64_t slot)
    {
        m_broken = m_broken || m_stack.empty() || slot > m_at;
        if (m_broken)
            return;
        m_memo.resize(std::max<std::size_t>(m_memo.size(), slot + 1));
        m_memo[slot] = m_stack.back();
    }

    void recall(std::uint64_t slot)
    {
        m_broken = m_broken || slot >= m_memo.size();
        m_stack.push_back(m_broken ? 0 : m_memo[slot]);
    }

    std::size_t sinceMark()
    {
        m_broken = m_broken || m_data.m_marks.empty();
        if (m_broken)
            return 0;
        const std::size_t mark = m_data.m_marks.back();
        m_data.m_marks.pop_back();
        return m_stack.size() - mark;
    }

    void addTo(Kind kind, std::size_t count)
    {
        m_broken =
            m_broken || count >= m_stack.size() || m_data.m_nodes[m_stack[m_stack.size() - count - 1]].kind != kind;
        if (!m_broken)
            m_data.fill(m_stack[m_stack.size() - count - 1], m_stack.size() - count);
    }

    void makeTuple(std::size_t count)
    {
        m_broken = m_broken || count > m_stack.size();
        if (m_broken)
            return;
        m_data.push(Kind::List);
        std::rotate(m_stack.end() - static_cast<std::ptrdiff_t>(count) - 1, m_stack.end() - 1, m_stack.end());
        addTo(Kind::List, count);
    }

    bool obey(Opcode code)
    {
        // clang-format off
        switch (code) {
        case Get1: recall(number(1)); break;
        case Get4: recall(number(4)); break;
        case Put1: remember(number(1)); break;
        case Put4: remember(number(4)); break;
        case Memoize: remember(m_memo.size()); break;
        case Mark: m_data.m_marks.push_back(m_stack.size()); break;
        case None: m_stack.push_back(0); break;
        case True: case False: m_data.push(Kind::Integer).integer = code == True ? 1 : 0; break;
        case Int1: pushInteger(1, false); break;
        case Int2: pushInteger(2, false); break;
        case Int4: pushInteger(4, true); break;
        case Long1: pushInteger(number(1), true); break;
        case Float: m_data.push(Kind::Real).real = std::bit_cast<double>(__builtin_bswap64(number(8))); break;
        case Text1: m_data.pushText(take(number(1))); break;
        case Text4: m_data.pushText(take(number(4))); break;
        case EmptyList: case EmptyTuple: m_data.push(Kind::List); break;
        case EmptyDictionary: m_data.push(Kind::Map); break;
        case Append: addTo(Kind::List, 1); break;
        case Appends: addTo(Kind::List, sinceMark()); break;
        case SetItem: addTo(Kind::Map, 2); break;
        case SetItems: addTo(Kind::Map, sinceMark()); break;
        case Tuple: makeTuple(sinceMark()); break;
        case Tuple1: case Tuple2: case Tuple3: makeTuple(code - Tuple1 + 1U); break;
        case Protocol: take(1); break;
        case Frame: take(8); break;
        case Stop: m_broken = true; break;
        default: return false;
        }
        // clang-format on
        return true;
    }

    PlainData& m_data;
    std::vector<std::uint32_t>& m_stack;
    std::string_view m_bytes;
    std::size_t m_at = 0;
    std::vector<std::uint32_t> m_memo;
    bool m_broken = false;
};

Result<PlainData::Value> PlainData::readPickle(std::string_view bytes)
{
    clear();
    return PickleReader(*this, bytes).run();
}

} // namespace ringside
