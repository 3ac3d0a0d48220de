#pragma once

// Turns the markup of a page or a template into TypeScript, so that one analysis reads both.

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace animaudit::code {

/// A page with each element as a JSX statement on its own lines, and each script where it was.
struct Transcript {
  std::string script;
  std::set<std::string> tags;   ///< as `tag_as_name` spells them
  std::set<std::string> words;  ///< that its expressions begin with
};

/// How a framework writes an expression within text. With Handlebars, `@name` is also a prop, and no event.
enum class Braces : std::uint8_t { single, doubled, handlebars };

Transcript transcribe(std::string_view page, Braces braces);

/// "LottiePlayer" for `lottie-player`. An element of HTML's own, such as `link`, keeps its name.
std::string tag_as_name(std::string_view tag);

}  // namespace animaudit::code
