#include "core/protocol/messages.h"

#include "core/base/json_codec.h"

namespace ringside {

std::string encode(const DeskMessage& message)
{
    return encodeTagged(message);
}

std::string encode(const AgentMessage& message)
{
    const auto* output = std::get_if<Output>(&message);
    if (output == nullptr)
        return encodeTagged(message);
    std::string wire;
    auto lines = split(output->lines, '\n');
    lines.pop_back();
    for (const std::string_view line : lines)
        appendOutputLine(wire, output->rank, line);
    return wire;
}

void appendOutputLine(std::string& wire, int rank, std::string_view line)
{
    wire.append("L").append(std::to_string(rank)).append(" ").append(line).append("\n");
}

Result<DeskMessage> decodeDeskMessage(std::string_view line)
{
    return decodeTagged<DeskMessage>(line);
}

Result<AgentMessage> decodeAgentMessage(std::string_view line)
{
    if (!line.starts_with('L'))
        return decodeTagged<AgentMessage>(line);
    const std::size_t space = line.find(' ');
    const auto rank = space == std::string_view::npos ? std::nullopt : parseInteger(line.substr(1, space - 1));
    if (!rank || *rank < 0 || *rank > INT32_MAX)
        return fail("unknown record: %1", excerpt(line));
    return AgentMessage(Output{static_cast<int>(*rank), std::string(line.substr(space + 1)) + '\n'});
}

} // namespace ringside
