#include "oracles/app/libraries.hpp"

#include "oracles/formats/lottie/container.hpp"
#include "oracles/formats/rive/asset.hpp"
#include "oracles/io/input.hpp"

namespace animaudit::embedded {
std::string_view rive_calls();
std::string_view lottie_calls();
}  // namespace animaudit::embedded

namespace animaudit::app {
namespace {

/// "drive" and "River" do not.
bool mentions_rive(std::string_view text) {
  const auto is_small = [&](std::size_t at) { return at < text.size() && text[at] >= 'a' && text[at] <= 'z'; };
  for (std::size_t at = text.find("ive", 1); at != std::string_view::npos; at = text.find("ive", at + 1)) {
    const bool starts_word = text[at - 1] == 'R' || (text[at - 1] == 'r' && !is_small(at - 2) &&
                                                     !(at > 1 && text[at - 2] >= 'A' && text[at - 2] <= 'Z'));
    if (starts_word && (!is_small(at + 3) || text.substr(at + 3).starts_with("cmp"))) return true;
  }
  return false;
}

bool mentions_lottie(std::string_view text) {
  return text.find("ottie") != std::string_view::npos || text.find("LOTAnimation") != std::string_view::npos;
}

}  // namespace

const Library& rive_library() {
  constexpr std::size_t head_size = 8;
  static const Library library(
      {.name = "Rive",
       .kind = "rive",
       .table = embedded::rive_calls(),
       .is_mentioned = mentions_rive,
       .is_package =
           [](std::string_view import) { return import.starts_with("@rive-app/") || import.starts_with("rive-"); },
       .own_endings = {".riv"},
       .is_file = [](const io::Source& source,
                     const std::string& path) { return rive::format.recognises(io::peek(source, path, head_size)); }});
  return library;
}

const Library& lottie_library() {
  static const Library library(
      {.name = "Lottie",
       .kind = "lottie",
       .table = embedded::lottie_calls(),
       .is_mentioned = mentions_lottie,
       .is_package =
           [](std::string_view import) {
             return mentions_lottie(import) && import.find('.') == std::string_view::npos && !import.starts_with("@/");
           },
       .own_endings = {".lottie", ".tgs"},
       .shared_endings = {".json", ".zip", ".gz"},
       .is_file = [](const io::Source& source,
                     const std::string& path) { return lottie::is_lottie_file(source, path); }});
  return library;
}

}  // namespace animaudit::app
