#pragma once

// What came of following the references of a game to their targets.

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "oracles/asset/view.hpp"
#include "oracles/io/source.hpp"
#include "oracles/model/engine/skeleton.hpp"
#include "oracles/model/engine/state_graph.hpp"

namespace animaudit::engine {

struct References {
  struct Remark {
    Reference reference;
    std::string text;
    /// The game goes on, with a part that does not move; or the target may lie where we cannot see.
    bool is_mild = false;
    std::string file;  ///< in which the name was looked for, if that is known; its target's by default
  };

  /// Those that were followed to their target, whether or not it is there.
  std::set<Reference> checked;
  /// By file, the references from other files that it answers.
  std::map<std::string, std::set<Reference>> answered;
  std::vector<Remark> broken;
  std::vector<Remark> unchecked;
  /// States that cannot be reached or left.
  std::vector<Remark> stuck;
  /// By file, the clips that nothing in the game plays. An empty name stands for all of them.
  std::set<std::pair<std::string, std::string>> unplayed;
};

/// A reference is met wherever its scene is used. It is broken only if it is broken in each of those places, since a
/// scene may leave it to its heirs to supply a clip or a node. A script that drives several `target`s should fit each;
/// a misfit with only some is mild, since that line may never run for them. A target that is a part of a file is
/// spelt "PATH:PART".
class Tally {
 public:
  void sound(const Reference& reference, const std::string& target = {});
  void unknown(const Reference& reference, std::string why, const std::string& target = {});
  void broken(References::Remark remark, const std::string& target = {});
  /// Counts it as unknown, unless something has been said of its line.
  void unless_followed(const Reference& reference, std::string why);
  void stuck(References::Remark remark) { stuck_.try_emplace(remark.reference, remark); }
  void unplayed(const std::string& path, const std::string& clip = {}) { unplayed_.emplace(path, clip); }

  void add_to(References& all) const;

 private:
  enum class Verdict : std::uint8_t { broken, unknown, sound };
  struct Entry {
    Verdict verdict;
    References::Remark remark;
  };
  void note(Entry entry, const std::string& target);

  std::map<std::pair<Reference, std::string>, Entry> entries_;
  std::map<Reference, References::Remark> stuck_;
  std::set<std::pair<std::string, std::string>> unplayed_;
};

/// What an engine imports of a glTF or an FBX.
struct Model {
  std::vector<std::string> clips;
  Skeleton nodes;
  double metres_per_unit = 1;
  motion::Quat basis;  ///< from a world with Y up to the model's
};

/// Nothing unless the views are those of a character.
std::optional<Model> model_of(const Views& views);

struct Game {
  const io::Source& source;
  std::string root;
  /// Nothing for a model that is not there, or that cannot be read.
  std::function<std::optional<Model>(const std::string& path)> model_at;
};

}  // namespace animaudit::engine
