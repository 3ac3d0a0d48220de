#pragma once

// Evaluates the curves of a Unity clip.

#include <set>

#include "oracles/formats/unity/file.hpp"
#include "oracles/model/engine/clip.hpp"

namespace animaudit::unity {

/// `sampled` gets each list of keys that the result's curves stand for. A list with anything in it that is not known is
/// left out of both, and so is compared as it stands.
engine::Clip clip_of(const Object& object, engine::SampleBudget& budget, std::set<const Value*>& sampled);

/// The path of the object that an entry of any list of curves drives.
const Value& path_of_curve(const Value& entry);

}  // namespace animaudit::unity
