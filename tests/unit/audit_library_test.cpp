#include <gmock/gmock.h>

#include "oracles/io/path.hpp"
#include "runner/audit/check_run.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

/// The disk as seen from a folder that is not the process's working directory.
class FolderSource final : public io::Source {
 public:
  explicit FolderSource(std::string folder) : folder_(std::move(folder)) {}

  io::Entry stat(const std::string& path) const override { return disk_.stat(whole(path)); }
  std::vector<io::Entry> list(const std::string& folder) const override { return disk_.list(whole(folder)); }
  std::unique_ptr<io::Stream> open(const std::string& path) const override { return disk_.open(whole(path)); }
  std::string identity(const std::string& path) const override { return disk_.identity(whole(path)); }

 private:
  std::string whole(const std::string& path) const { return path::join(folder_, path); }

  std::string folder_;
  io::DiskSource disk_;
};

TEST(AuditLibrary, WorksInTheSourcesFolderAndPrintsNothing) {
  const Project project;
  project.write("clips/broken.bvh", "HIERARCHY\nROOT");
  project.configure("version = 1\npaths = [\"clips\"]\n");
  const FolderSource files(project.root());
  std::vector<std::string> told;
  const auto tell = [&](std::string_view message) { told.emplace_back(message); };
  const auto passes = [&](const runner::Request& request) {
    return runner::run_check(runner::Workspace(request, files)).summary().passed;
  };

  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  EXPECT_FALSE(passes({.cache = "cache"}));
  EXPECT_TRUE(passes({.tell = tell, .write_baseline = "known.jsonl"}));
  EXPECT_TRUE(passes({.baseline = "known.jsonl"}));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");

  EXPECT_THAT(told, testing::ElementsAre("wrote 1 known finding to known.jsonl, which had 0"));
  EXPECT_EQ(files.stat("cache/.gitignore").type, io::EntryType::file);
}

}  // namespace
}  // namespace animaudit::test
