#pragma once

#include <map>
#include <tuple>

#include "oracles/formats/rive/scene.hpp"

// The steps of `load`, in their order.
namespace animaudit::rive {

/// Gathers problems, and counts alike ones as one.
class Problems {
 public:
  explicit Problems(std::vector<Diagnostic>& list) : list_(list) {}

  void add(std::string_view effect, const Object& where, std::string subject, std::string message);

 private:
  std::vector<Diagnostic>& list_;
  std::map<std::tuple<std::string_view, std::string, std::string>, std::size_t> seen_;
};

/// "Main/Brain/Body".
std::string subject_of(std::initializer_list<const Part*> owners);

/// Drops the tracks that cannot play, and finds each keyframe's interpolator.
void settle_animations(Artboard& artboard, Problems& problems);
void check_machines(const Artboard& artboard, Problems& problems);
/// Finds the ids and bind paths that lead nowhere.
void check_links(const Scene& scene, const Artboard& artboard, Problems& problems);

}  // namespace animaudit::rive
