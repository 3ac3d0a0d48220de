#pragma once

// Evaluates the tracks of a Godot clip.

#include <set>

#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/model/engine/clip.hpp"

namespace animaudit::godot {

/// The properties of one track, by what follows `tracks/N/`.
using Track = std::map<std::string_view, const Value*>;
/// In the order of their numbers as texts.
std::vector<Track> tracks_of(const Section& clip);
bool is_of_track(std::string_view key);
/// One of kind `none` if the track does not set it.
const Value& field_of(const Track& track, std::string_view name);

/// `sampled` gets the keys of each track that the result's curves stand for. The others are compared as they stand.
engine::Clip clip_of(const Section& clip, bool is_godot_3, engine::SampleBudget& budget,
                     std::set<const Value*>& sampled);

}  // namespace animaudit::godot
