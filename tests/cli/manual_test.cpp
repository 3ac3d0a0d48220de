#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/text.hpp"
#include "tests/support/repository.hpp"
#include "tests/support/takes.hpp"

// The commands and the settings that the manual shows. The walkthroughs have a test of their own.
namespace animaudit::test {
namespace {

/// The text of each block in that language.
Names blocks_of(const std::string& page, const std::string& language) {
  const std::string whole = read_bytes(in_checkout(page));
  Names blocks;
  bool is_inside = false;
  for (const std::string_view written : text::split(whole, '\n')) {
    const std::string_view line = text::trim(written);
    if (line.starts_with("```")) {
      is_inside = line.substr(3) == language;
      if (is_inside) blocks.emplace_back();
    } else if (is_inside) {
      blocks.back().append(line).append("\n");
    }
  }
  return blocks;
}

Names commands_of(const std::string& page) {
  Names commands;
  for (const std::string& block : blocks_of(page, "sh"))
    for (const std::string_view line : text::split(block, '\n'))
      if (line.starts_with("animaudit ")) commands.emplace_back(line);
  return commands;
}

Names pages_of_manual() {
  Names pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(in_checkout("docs")))
    if (entry.path().extension() == ".md" && entry.path().stem() != "walkthroughs" && entry.path().stem() != "rules")
      pages.push_back("docs/" + entry.path().filename().string());
  std::ranges::sort(pages);
  return pages;
}

class ManualPage : public testing::TestWithParam<std::string>, protected Repository {};

TEST_P(ManualPage, EachCommandRunsAndEachSettingIsRead) {
  write(".made/hero.fbx", fixtures::to_fbx(fixtures::mannequin()).binary());
  write(".made/wave.csv", as_wide_csv(lifting_take()));
  write(".made/wave.json", as_mmpose(lifting_take()).dump());
  write(".made/contacts.npy", npy::write_npy(npy::Array::of("", {fixtures::walk().frame_count(), 4},
                                                            std::vector(4 * fixtures::walk().frame_count(), 1.0))));
  write("walk.bvh", fixtures::walk());
  if (!commands_of(GetParam()).empty())
    shell(fmt::format("bash '{}' {}", in_checkout("tests/support/manual-files.sh"), GetParam()));
  for (const std::string& command : commands_of(GetParam())) {
    const Finished done = attempt("SRCROOT=.\n" + command);
    EXPECT_LE(done.status, 1) << command << '\n' << done.err;
  }
  for (const std::string& settings : blocks_of(GetParam(), "toml")) {
    write("shown.toml", settings);
    const Finished done = run({"inspect", "walk.bvh", "--config", "shown.toml"});
    EXPECT_EQ(done.status, 0) << settings << done.err;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, testing::ValuesIn(pages_of_manual()), [](const auto& page) {
  return replaced_everywhere(std::filesystem::path(page.param).stem().string(), "-", "_");
});

}  // namespace
}  // namespace animaudit::test
