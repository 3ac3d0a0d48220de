#pragma once

// The engines whose projects we follow.

#include "oracles/project/engine/references.hpp"

namespace animaudit::engine {

struct Engine {
  /// Of its files as assets.
  std::string_view kind;
  /// What lies in the root of each of its projects.
  std::string_view marker;
  void (*follow)(const Game& game, Tally& tally);
};

extern const Engine godot_engine;
extern const Engine unity_engine;

}  // namespace animaudit::engine
