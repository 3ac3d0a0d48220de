#pragma once

#include "oracles/formats/rive/document.hpp"
#include "oracles/gesture/files.hpp"

// The view model and the state machine that play a wired file's animations.
namespace animaudit::gesture {

/// Each property's name and type, in the order in which the view model has them.
std::vector<std::pair<std::string, std::string>> view_model_properties(const Defaults& defaults);
/// Whether a property can be made from its type alone.
bool is_plain_property(const std::string& type);

/// The view model with that id, and its default instance. Each property is a plain one.
std::vector<rive::Object> view_model_objects(const Defaults& defaults, std::size_t id);

/// A machine of three layers, which both its inputs and the view model drive. Before those come the inputs, layers and
/// listeners of the art's own machine or, if it has none, a layer that plays its first animation.
std::vector<rive::Object> machine_objects(const Defaults& defaults,
                                          const std::map<std::string, std::size_t>& animation_ids,
                                          const rive::Document& art, const rive::Artboard& artboard);

}  // namespace animaudit::gesture
