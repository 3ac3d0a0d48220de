#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "tests/rules/cases.hpp"

namespace animaudit::test {

RuleCases fbx_cases() {
  return {
      {"fbx.syntax",
       [](const Project& project, bool fails) {
         const std::string bytes = fixtures::to_fbx(fixtures::mannequin()).binary();
         project.write("a.fbx", fails ? bytes.substr(0, bytes.size() - 1) : bytes);
         return project.audit();
       }},
      {"fbx.import",
       [](const Project& project, bool fails) {
         skin::Character character = fixtures::mannequin();
         character.animations[0].duration -= (fails ? 0.5 : 1) / 30;
         project.write("a.fbx", fixtures::to_fbx(character).binary());
         project.configure("[rules]\nfbx.import.engine = 'unreal'");
         return project.audit();
       }},
      {"skeleton.rig",
       [](const Project& project, bool fails) {
         skin::Character character = fixtures::mannequin();
         project.write("model.fbx", fixtures::to_fbx(character).binary());
         character.surfaces.clear();
         character.nodes[3].rest.translation.y += fails ? 0.02 : 0.002;
         project.write("a.fbx", fixtures::to_fbx(character).binary());
         project.configure("[rules]\nskeleton.rig.reference = 'model.fbx'");
         return project.audit();
       }},
  };
}

}  // namespace animaudit::test
