#pragma once

// Finds the strings in a text of any language, with no knowledge of its grammar.

#include <functional>
#include <string>
#include <vector>

namespace animaudit::code {

struct WrittenString {
  std::string text;
  std::size_t offset = 0;
  std::size_t line = 0;
};

/// The whole strings that `is_wanted` takes: what lies between quotes or tags, the value on a line of a data file, an
/// Android resource's name, and the cases of a Swift enum of strings. Those in comments are left out.
std::vector<WrittenString> strings_in(const std::string& path, const std::string& text,
                                      const std::function<bool(std::string_view)>& is_wanted);

/// Drops those that the syntax shows to go somewhere else than to a player, such as to a log or into a class attribute.
void drop_spent_strings(const std::string& path, const std::string& text, std::vector<WrittenString>& strings);

/// Whether a text is a report that animaudit wrote, which names every asset and plays it, and is no part of an app.
bool is_own_page(std::string_view text);

}  // namespace animaudit::code
