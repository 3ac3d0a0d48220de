#pragma once

// The asset that each of an engine's files becomes: named parts, whose fields are compared one by one.

#include <map>
#include <memory>

#include "oracles/asset/asset.hpp"
#include "oracles/asset/load_options.hpp"
#include "oracles/model/engine/clip.hpp"
#include "oracles/model/engine/state_graph.hpp"
#include "oracles/model/engine/value.hpp"

namespace animaudit::engine {

/// The view of such an asset.
struct Contents {
  /// Such as "clip 'Walk'", in the order of the file.
  std::vector<std::string> parts;
  Residue fields;
  std::vector<Clip> clips;
  std::vector<StateGraph> graphs;
  /// What a script can ask it for, each with what it is, as "the state 'Run'".
  std::map<std::string, std::string> names;

  /// The place of a part's fields.
  std::string add_part(std::string name);
  void add_name(std::string_view kind, const std::string& name);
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

/// Its skeletal clips are posed on the skeleton that the options find for that file of that engine.
std::unique_ptr<Asset> make_asset(Contents contents, const io::Source& source, std::string_view engine,
                                  const std::string& path, const LoadOptions& options);
Views missing_views(const std::string& why_not);
std::unique_ptr<Viewable> restore(const Json& summary, std::string_view bulk);

}  // namespace animaudit::engine
