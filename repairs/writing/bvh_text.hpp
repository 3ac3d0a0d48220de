#pragma once

// The lines of a BVH file, to edit one and keep the others byte for byte.

#include <string>
#include <string_view>
#include <vector>

namespace animaudit::repairs {

/// Each with its ending, be that LF, CRLF or CR. Line N is at N - 1.
std::vector<std::string_view> lines_in(std::string_view text);
std::vector<std::string_view> words_in(std::string_view line);
/// With that count after the `Frames:` on the line of that number.
std::string with_frame_count(std::string text, std::size_t line, std::size_t count);

}  // namespace animaudit::repairs
