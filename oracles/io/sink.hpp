#pragma once

// Output that is handed on in pieces, so that it is never in memory whole.

#include <functional>
#include <string_view>

namespace animaudit::io {

using Sink = std::function<void(std::string_view piece)>;
/// Gives all of its bytes to the sink, each time that it is called.
using Producer = std::function<void(const Sink&)>;

}  // namespace animaudit::io
