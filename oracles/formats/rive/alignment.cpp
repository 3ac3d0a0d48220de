#include "oracles/formats/rive/alignment.hpp"

#include <array>
#include <deque>
#include <unordered_map>

namespace animaudit::rive {
namespace {

using Hash = std::uint64_t;
using Ids = std::vector<std::uint32_t>;

Hash mixed(Hash hash, Hash value) {
  hash = (hash ^ value) * 0x9E37'79B9'7F4A'7C15U;
  return (hash ^ (hash >> 29U)) + 1;
}

Hash hash_of_values(const Object& object) {
  Hash hash = mixed(0, static_cast<Hash>(object.type));
  for (const Key key : stored_keys(object, object)) {
    const PropertyInfo& info = *property_info(key);
    const Property& property = *object.find(key);
    if (info.is_id || (!property.is_text() && property.number() == info.fallback)) continue;
    hash = mixed(mixed(hash, static_cast<Hash>(key)),
                 property.is_text() ? std::hash<std::string_view>{}(property.bytes.view()) : property.bits);
  }
  return hash;
}

/// What a component is known by, from the surest sign to the weakest. 0 stands for none.
enum Sign : std::uint8_t { name, subtree, values, shape, type, sign_count };

struct Tree {
  explicit Tree(const Artboard& artboard) : children(artboard.components.size()), signs(children.size()) {
    for (std::uint32_t id = 1; id < children.size(); ++id)
      if (is_a(artboard.components[id], Type::Component)) children[artboard.parent_of(id)].push_back(id);
    for (std::size_t i = 0; i < top_down.size(); ++i) {
      const Ids& next = children[top_down[i]];
      top_down.insert(top_down.end(), next.begin(), next.end());
    }
    for (auto id = top_down.rbegin(); id != top_down.rend(); ++id) {
      const Object& object = *artboard.components[*id];
      auto& sign = signs[*id];
      sign[type] = sign[shape] = mixed(0, static_cast<Hash>(object.type));
      sign[values] = sign[subtree] = hash_of_values(object);
      sign[name] = object.name().empty() ? 0 : mixed(sign[type], std::hash<std::string_view>{}(object.name()));
      for (const std::uint32_t child : children[*id]) {
        sign[shape] = mixed(sign[shape], signs[child][shape]);
        sign[subtree] = mixed(sign[subtree], signs[child][subtree]);
      }
    }
  }

  std::vector<Ids> children;
  std::vector<std::array<Hash, sign_count>> signs;
  Ids top_down{0};
};

class Aligner {
 public:
  Aligner(const Artboard& before, const Artboard& after, Alignment& result)
      : old_(before), new_(after), result_(result) {}

  void run() {
    pair(0, 0);
    pair_unique(name);
    pair_unique(subtree);
    for (; !pending_.empty(); pending_.pop_front())
      for (const Sign sign : {name, subtree, values, shape, type})
        pair_in_order(old_.children[pending_.front()], new_.children[result_.new_id[pending_.front()]], sign);
  }

 private:
  using Groups = std::unordered_map<Hash, Ids>;

  void pair(std::uint32_t old_id, std::uint32_t new_id) {
    result_.new_id[old_id] = new_id;
    result_.old_id[new_id] = old_id;
    pending_.push_back(old_id);
  }

  /// The unpaired ones, each group last to first.
  static Groups group(const Tree& tree, const Ids& ids, const Ids& partners, Sign sign) {
    Groups groups;
    for (auto id = ids.rbegin(); id != ids.rend(); ++id)
      if (partners[*id] == no_id && tree.signs[*id][sign] != 0) groups[tree.signs[*id][sign]].push_back(*id);
    return groups;
  }

  /// The unpaired ones that share that sign with no other, in its order.
  static std::vector<std::pair<Hash, std::uint32_t>> unique_by(Sign sign, const Tree& tree, const Ids& partners) {
    std::vector<std::pair<Hash, std::uint32_t>> all;
    for (const std::uint32_t id : tree.top_down)
      if (partners[id] == no_id && tree.signs[id][sign] != 0) all.emplace_back(tree.signs[id][sign], id);
    std::ranges::sort(all);
    std::vector<std::pair<Hash, std::uint32_t>> unique;
    for (std::size_t i = 0; i < all.size(); ++i)
      if ((i == 0 || all[i - 1].first != all[i].first) && (i + 1 == all.size() || all[i + 1].first != all[i].first))
        unique.push_back(all[i]);
    return unique;
  }

  /// Wherever they hang, so that a part is followed into a new group. A leaf says too little to be followed.
  void pair_unique(Sign sign) {
    const auto olds = unique_by(sign, old_, result_.new_id);
    const auto news = unique_by(sign, new_, result_.old_id);
    Ids partners(old_.signs.size(), no_id);
    auto other = news.begin();
    for (const auto& [hash, id] : olds) {
      while (other != news.end() && other->first < hash) ++other;
      if (other != news.end() && other->first == hash) partners[id] = other->second;
    }
    for (const std::uint32_t id : old_.top_down)
      if (partners[id] != no_id && (sign == name || old_.children[id].size() > 1)) pair(id, partners[id]);
  }

  void pair_in_order(const Ids& olds, const Ids& news, Sign sign) {
    Groups offered = group(new_, news, result_.old_id, sign);
    for (const std::uint32_t id : olds) {
      const auto fits = offered.find(old_.signs[id][sign]);
      if (result_.new_id[id] != no_id || fits == offered.end() || fits->second.empty()) continue;
      pair(id, fits->second.back());
      fits->second.pop_back();
    }
  }

  Tree old_;
  Tree new_;
  Alignment& result_;
  std::deque<std::uint32_t> pending_;
};

}  // namespace

Alignment::Alignment(const Artboard& before, const Artboard& after)
    : new_id(before.components.size(), no_id), old_id(after.components.size(), no_id) {
  Aligner(before, after, *this).run();
}

Ids pair_names(const std::vector<std::string_view>& before, const std::vector<std::string_view>& after) {
  std::multimap<std::string_view, std::uint32_t> offered;
  for (std::uint32_t i = 0; i < after.size(); ++i) offered.emplace(after[i], i);
  Ids partners(before.size(), no_id);
  std::vector<bool> is_taken(after.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto first = offered.lower_bound(before[i]);
    if (first == offered.end() || first->first != before[i]) continue;
    partners[i] = first->second;
    is_taken[first->second] = true;
    offered.erase(first);
  }
  for (std::uint32_t i = 0; i < std::min(before.size(), after.size()); ++i)
    if (partners[i] == no_id && !is_taken[i]) partners[i] = i;
  return partners;
}

std::vector<Key> stored_keys(const Object& one, const Object& other) {
  std::vector<Key> keys;
  for (const Object* object : {&one, &other})
    for (const Property& property : object->properties) keys.push_back(property.key);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  std::erase_if(keys, [&](Key key) {
    return !has_property(one.type, key) || !property_info(key)->is_stored || key == name_key(one.type);
  });
  return keys;
}

}  // namespace animaudit::rive
