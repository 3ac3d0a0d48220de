#pragma once

#include <string>
#include <vector>

// Runs files in Rive's official web runtime, on the first artboard and its first machine.
namespace animaudit::test {

struct Step {
  std::string input;  ///< empty to set none
  double value = 0;
  double seconds = 0;
};

struct Job {
  std::string bytes;
  std::vector<Step> steps;
  std::vector<std::string> nodes;
  std::vector<double> frames;
  std::string animation;  ///< empty for the first
  /// What the steps set: "inputs", "view model", or "inputs beside a view model", which is bound and left alone.
  std::string driver = "inputs";
};

struct Played {
  std::string verdict;  ///< "refused", "trapped" or "ran"
  /// For each frame and then each node, the six numbers of its world transform.
  std::vector<double> worlds;
  /// For each step, where each layer that changed state ended up: an animation's name, "entry" or "exit".
  std::vector<std::vector<std::string>> changes;
};

std::vector<Played> play_officially(const std::vector<Job>& jobs);

}  // namespace animaudit::test
