#include <gmock/gmock.h>

#include <filesystem>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/repository.hpp"

// Runs the cases in tests/transcripts, whose README gives their form.
namespace animaudit::test {
namespace {

struct Transcript {
  std::string name;
  std::string set_up;  ///< the lines before its file's first case
  std::string lines;
};

std::ostream& operator<<(std::ostream& out, const Transcript& transcript) { return out << transcript.name; }

std::vector<Transcript> all_transcripts() {
  std::vector<Transcript> all;
  for (const auto& entry : std::filesystem::directory_iterator(in_checkout("tests/transcripts"))) {
    if (entry.path().extension() != ".txt") continue;
    const std::string whole = "\n" + read_bytes(entry.path().string());
    constexpr std::string_view heading = "\n=== ";
    const std::size_t first = whole.find(heading);
    for (std::size_t at = first; at != std::string::npos;) {
      const std::size_t body = whole.find('\n', at + 1);
      const std::string title = whole.substr(at + heading.size(), body - at - heading.size());
      at = whole.find(heading, body);
      all.push_back({entry.path().stem().string() + "_" + replaced_everywhere(title, " ", "_"), whole.substr(0, first),
                     whole.substr(body, at - body)});
    }
  }
  std::ranges::sort(all, {}, &Transcript::name);
  return all;
}

io::Files samples_named(const std::string& name) {
  if (name == "hero") {
    const fixtures::Gltf gltf = fixtures::to_gltf(fixtures::mannequin());
    const fixtures::Fbx fbx = fixtures::to_fbx(fixtures::mannequin());
    return {{"hero.glb", gltf.glb()},
            {"hero.gltf", gltf.json},
            {"figure.bin", gltf.buffer},
            {"hero.fbx", fbx.binary()},
            {"text.fbx", fbx.ascii()}};
  }
  fuzz::Target target = fuzz::make_target(name);
  target.slots.merge(target.context);
  return target.slots;
}

rive::Property rive_property(rive::Type type, std::string_view setting) {
  constexpr std::uint32_t most_keys = 2000;
  const std::string_view name = setting.substr(0, setting.find('='));
  const std::string value(setting.substr(name.size() + 1));
  for (std::uint32_t number = 0; number < most_keys; ++number) {
    const auto key = static_cast<rive::Key>(number);
    const rive::PropertyInfo* info = rive::property_info(key);
    if (info == nullptr || info->name != name || !info->is_stored || !has_property(type, key)) continue;
    if (info->wire == rive::Wire::string) return {key, value};
    if (info->wire != rive::Wire::bytes) return {key, std::stod(value)};
    std::string bytes;
    for (const std::string_view byte : text::split(value, ','))
      bytes += static_cast<char>(io::parse_count(byte).value());
    return {key, bytes};
  }
  throw std::invalid_argument(rive::name_of(type) + " has no " + std::string(name));
}

/// Each line is an object, such as `Node name=Arm parentId=0`.
std::string rive_file_of(const std::string& lines) {
  rive::File file;
  for (const std::string_view line : text::split(lines, '\n')) {
    if (text::trim(line).empty()) continue;
    const std::vector<std::string_view> words = text::split(text::trim(line), ' ');
    rive::Object& object = file.objects.emplace_back(rive::type_named(words.front()).value());
    for (const std::string_view setting : std::span(words).subspan(1)) object.set(rive_property(object.type, setting));
  }
  return to_riv(file);
}

class Transcripts : public testing::TestWithParam<Transcript>, protected Project {
 protected:
  /// Gives the lines back, with what each command printed this time.
  std::string play(const std::string& lines) const {
    std::string played;
    std::string file;
    std::string content;
    const auto finish_file = [&] {
      if (!file.empty()) write(file, file.ends_with(".riv") ? rive_file_of(content) : content);
      file = content = "";
    };
    for (const std::string_view line : text::split(text::trim(lines), '\n')) {
      if (line.starts_with('>') && file.empty()) continue;
      played.append(line).append("\n");
      if (line.starts_with("--- ") && !line.starts_with("--- !")) {
        finish_file();
        file = line.substr(4);
      } else if (line.starts_with("+ ")) {
        finish_file();
        for (const auto& [name, bytes] : samples_named(std::string(line.substr(2)))) write(name, bytes);
      } else if (line.starts_with("$ ")) {
        finish_file();
        played += output_of(line.substr(2));
      } else if (!file.empty()) {
        content.append(line).append("\n");
      }
    }
    finish_file();
    return std::string(text::trim(played));
  }

 private:
  std::string output_of(std::string_view command) const {
    const std::string script = "exec 2>&1; source '" + in_checkout("tests/transcripts/helpers.sh") + "'; ";
    const Finished done =
        run_process(in_plain_environment(*this, {"bash", "-c", script + std::string(command)}), root());
    std::string quoted;
    for (const std::string_view line : text::split(done.out, '\n'))
      if (!text::trim(line).empty()) quoted.append("> ").append(text::trim(line)).append("\n");
    return done.status == 0 ? quoted : quoted + "> [exit " + std::to_string(done.status) + "]\n";
  }
};

TEST_P(Transcripts, PrintWhatIsWritten) {
  ASSERT_EQ(play(GetParam().set_up), text::trim(GetParam().set_up));
  const std::string played = play(GetParam().lines);
  EXPECT_TRUE(played == text::trim(GetParam().lines)) << "\n<<< " << GetParam().name << '\n' << played << "\n<<<";
  EXPECT_THAT(played, testing::HasSubstr("\n> ")) << "a case must print something";
}

INSTANTIATE_TEST_SUITE_P(Cases, Transcripts, testing::ValuesIn(all_transcripts()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace animaudit::test
