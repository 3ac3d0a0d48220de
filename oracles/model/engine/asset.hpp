#pragma once

// The asset that each of an engine's files becomes: named parts, whose fields are compared one by one.

#include <memory>

#include "oracles/asset/asset.hpp"
#include "oracles/model/engine/value.hpp"

namespace animaudit::engine {

/// The view of such an asset.
struct Contents {
  /// Such as "clip 'Walk'", in the order of the file.
  std::vector<std::string> parts;
  Residue fields;
  std::size_t clips = 0;

  /// The place of a part's fields.
  std::string add_part(std::string name);
};

/// Counts the values that a file comes to with its references followed, since those can multiply.
class Budget {
 public:
  /// Throws io::ReadError once it is used up.
  void spend(const Value& value, std::size_t depth);

 private:
  std::size_t spent_ = 0;
};

/// A word or a text. A number is taken as the 32-bit float that the engine keeps.
Json scalar_of(const Value& value);

std::unique_ptr<Asset> make_asset(Contents contents);
Views missing_views(const std::string& why_not);
std::unique_ptr<Viewable> restore(const Json& summary, std::string_view bulk);

}  // namespace animaudit::engine
