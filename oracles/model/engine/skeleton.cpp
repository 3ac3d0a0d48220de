#include "oracles/model/engine/skeleton.hpp"

#include <algorithm>
#include <map>

#include "oracles/io/text.hpp"

namespace animaudit::engine {
namespace {

std::string without_signs(std::string_view address) {
  std::string plain = text::to_lower(address);
  std::erase_if(plain, [](char c) { return std::string_view(" _-.:|").find(c) != std::string_view::npos; });
  return plain;
}

}  // namespace

std::vector<std::size_t> find_bones(const Skeleton& skeleton, const std::vector<std::string>& addresses) {
  std::map<std::string, std::size_t> exact;
  std::map<std::string, std::size_t> loose;
  for (std::size_t bone = 0; bone < skeleton.size(); ++bone) {
    exact.emplace(skeleton[bone].address, bone);
    loose.emplace(without_signs(skeleton[bone].address), bone);
  }
  std::vector<std::size_t> found;
  for (const std::string& address : addresses) {
    const auto near = loose.find(without_signs(address));
    found.push_back(exact.contains(address) ? exact.at(address) : near != loose.end() ? near->second : skeleton.size());
  }
  return found;
}

std::size_t count_found(const Skeleton& skeleton, const std::vector<std::string>& addresses) {
  return static_cast<std::size_t>(
      std::ranges::count_if(find_bones(skeleton, addresses), [&](std::size_t bone) { return bone < skeleton.size(); }));
}

}  // namespace animaudit::engine
