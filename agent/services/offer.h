#pragma once

#include <string>

namespace ringside {

// Gives this program's bytes to each peer that sends the token, until the desk sends a line or is gone.
int offerOwnProgram(const std::string& token);

} // namespace ringside
