#include "oracles/project/unity/scene_index.hpp"

#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/unity/hierarchy.hpp"

namespace animaudit::unity {
namespace {

class UnityIndex final : public engine::SceneIndex {
 public:
  explicit UnityIndex(const engine::Game& game) : assets_(game.source, game.root) {
    for (const char* extension : {".controller", ".overridecontroller", ".prefab", ".unity"})
      for (const std::string& user : assets_.with_extension(extension))
        for (const std::string& guid : guids_in(io::text_if_any(game.source, user)))
          if (const auto used = assets_.path_of(guid); used && !is_scene(*used)) users_[*used].push_back(user);
  }

  std::vector<std::string> users_of(const std::string& path) const override {
    return users_.contains(path) ? users_.at(path) : std::vector<std::string>{};
  }

  bool is_scene(const std::string& path) const override {
    return path::extension(path) == ".prefab" || path::extension(path) == ".unity";
  }

  std::vector<engine::Skeleton> skeletons_in(const engine::Game& game, const std::string& scene) const override {
    Expander expander(game, assets_, [](const std::string&) { return false; });
    const File file(io::read_text_file(game.source, scene));
    const Hierarchy hierarchy = expander.expand(scene, file);
    std::vector<engine::Skeleton> skeletons;
    for (const GameObject& object : hierarchy.objects)
      if (object.plays_clips()) skeletons.push_back(hierarchy.skeleton_under(object));
    return skeletons;
  }

 private:
  Assets assets_;
  std::map<std::string, std::vector<std::string>> users_;
};

}  // namespace

std::unique_ptr<engine::SceneIndex> index_scenes(const engine::Game& game) {
  return std::make_unique<UnityIndex>(game);
}

}  // namespace animaudit::unity
