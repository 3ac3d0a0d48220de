#include "oracles/formats/lottie/pairing.hpp"

#include <algorithm>
#include <set>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::lottie {
namespace {

std::map<std::string, std::multiset<std::string>> indices_by_name(const Json& list) {
  std::map<std::string, std::multiset<std::string>> indices;
  for (const Json& item : list) indices[word(item, "nm")].insert(word(item, "ind"));
  return indices;
}

}  // namespace

std::vector<Pair> pair_by_name(const Json& before, const Json& after) {
  auto new_indices = indices_by_name(after);
  std::set<std::string> keep_their_indices;
  for (const auto& [name, indices] : indices_by_name(before))
    if (indices == new_indices[name]) keep_their_indices.insert(name);
  const auto identity = [&](const Json& item) {
    const std::string name = word(item, "nm");
    return word(item, "ty") == "tr" ? "/" : name + '/' + (keep_their_indices.contains(name) ? word(item, "ind") : "");
  };
  std::multimap<std::string, const Json*> waiting;
  for (const Json& item : after) waiting.emplace(identity(item), &item);
  std::vector<Pair> pairs;
  for (const Json& item : before) {
    const auto partner = waiting.lower_bound(identity(item));
    const bool is_found = partner != waiting.end() && partner->first == identity(item);
    pairs.emplace_back(&item, is_found ? partner->second : nullptr);
    if (is_found) waiting.erase(partner);
  }
  for (const auto& [name, item] : waiting) pairs.emplace_back(nullptr, item);
  return pairs;
}

void pair_renamed(std::vector<Pair>& pairs) {
  const auto is_lost = [](const Pair& pair) { return pair.second == nullptr; };
  const auto is_new = [](const Pair& pair) { return pair.first == nullptr; };
  if (std::count_if(pairs.begin(), pairs.end(), is_lost) != 1 || std::count_if(pairs.begin(), pairs.end(), is_new) != 1)
    return;
  Pair& lost = *std::find_if(pairs.begin(), pairs.end(), is_lost);
  if (word(*lost.first, "ty") != word(*pairs.back().second, "ty")) return;
  lost.second = pairs.back().second;
  pairs.pop_back();
}

bool is_reordered(const std::vector<Pair>& pairs) {
  std::vector<const Json*> order;
  for (const auto& [then, now] : pairs)
    if (then != nullptr && now != nullptr) order.push_back(now);
  return !std::is_sorted(order.begin(), order.end());
}

LayerList::LayerList(const Json& layers) : layers_(layers) {
  for (const Json& layer : layers)
    if (!field(layer, "ind").is_null()) by_index_.emplace(number(layer, "ind"), &layer);
  for (const Json& layer : layers) used_.insert(used_.end(), {parent_of(layer), matte_of(layer)});
  std::sort(used_.begin(), used_.end());
}

const Json* LayerList::named_by(const Json& layer, const char* key) const {
  const auto found = field(layer, key).is_null() ? by_index_.end() : by_index_.find(number(layer, key));
  return found == by_index_.end() ? nullptr : found->second;
}

const Json* LayerList::matte_of(const Json& layer) const {
  if (number(layer, "tt") == 0) return nullptr;
  if (!field(layer, "tp").is_null()) return named_by(layer, "tp");
  return &layer == &layers_.front() ? nullptr : &layer - 1;
}

bool LayerList::is_used(const Json& layer) const { return std::binary_search(used_.begin(), used_.end(), &layer); }

}  // namespace animaudit::lottie
