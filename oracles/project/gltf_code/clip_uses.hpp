#pragma once

// Holds the clips that code asks a model for, by name or by position, to the models of its project.

#include "oracles/project/engine/references.hpp"

namespace animaudit::gltf_code {

struct ClipUse {
  engine::Reference place;
  bool is_known = true;  ///< if not, the place's name is the code that computes it
  std::optional<std::size_t> position;
  /// As the code names them. Without any, it may be for any model of the project.
  std::vector<std::string> models;
  /// The code makes or renames clips itself.
  bool may_be_made_in_code = false;
};

bool is_model_path(std::string_view path);

class CodeProject {
 public:
  /// It leaves out the folders that have that marker too, which are projects of their own.
  CodeProject(const engine::Game& game, std::string_view marker, const std::vector<std::string_view>& script_endings);

  void check(const ClipUse& use, engine::Tally& tally);

  std::vector<std::string> scripts;

 private:
  /// Those whose paths end most like the name.
  std::vector<std::string> models_named(const std::string& name) const;
  const std::optional<engine::Model>& model(const std::string& path);

  const engine::Game& game_;
  std::vector<std::string> model_paths_;
  std::map<std::string, std::optional<engine::Model>> models_;
};

}  // namespace animaudit::gltf_code
