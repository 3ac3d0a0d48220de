#include "oracles/project/player.hpp"

#include <algorithm>

#include "oracles/io/text.hpp"

namespace animaudit::project {
namespace {

bool ends_in_one_of(std::string_view path, const std::vector<std::string_view>& endings) {
  path = path.substr(0, path.find('?'));
  return path.find('*') == std::string_view::npos &&
         std::any_of(endings.begin(), endings.end(),
                     [&](std::string_view ending) { return path.ends_with(ending) && path != ending; });
}

}  // namespace

const Edition* Player::edition_for(std::string_view platform) const {
  const auto found =
      std::find_if(editions.begin(), editions.end(), [&](const Edition& each) { return each.platform == platform; });
  return found != editions.end() ? &*found : nullptr;
}

const Edition* Player::edition_called(std::string_view platform, std::string_view call) const {
  const auto found = std::ranges::find_if(editions, [&](const Edition& each) {
    return each.platform == platform && (each.calls.empty() || std::ranges::count(each.calls, call) > 0);
  });
  return found != editions.end() ? &*found : nullptr;
}

bool Player::may_be_called(std::string_view platform, std::string_view code) const {
  const auto is_in_code = [&](std::string_view word) { return code.find(word) != std::string_view::npos; };
  return is_mentioned(code) || std::any_of(own_endings.begin(), own_endings.end(), is_in_code) ||
         calls.has_unmistakable_call(platform, code);
}

bool Player::is_path(std::string_view path) const {
  return is_surely_path(path) || ends_in_one_of(path, shared_endings);
}

bool Player::is_surely_path(std::string_view path) const { return ends_in_one_of(path, own_endings); }

std::vector<std::string_view> Player::endings() const {
  std::vector<std::string_view> all = shared_endings;
  all.insert(all.end(), own_endings.begin(), own_endings.end());
  return all;
}

bool Player::is_file(const io::Source& source, const std::string& path) const {
  return is_surely_path(text::to_lower(path)) || has_content(source, path);
}

}  // namespace animaudit::project
