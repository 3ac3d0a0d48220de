// `animaudit init --git`: lets `git diff` show what changed in binary assets.

#include <algorithm>
#include <array>

#include "oracles/io/input.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/process.hpp"
#include "oracles/io/text.hpp"
#include "runner/cli/init.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/git/repository.hpp"

namespace animaudit::runner {
namespace {

std::string shell_word(std::string_view word) {
  std::string out = "'";
  for (const char c : word) c == '\'' ? out += "'\\''" : out += c;
  return out + "'";
}

/// Ours go last, since a later line wins and `git lfs track` sets `diff` too.
std::string with_our_attributes(std::string_view text) {
  constexpr auto ours =
      std::to_array<std::string_view>({"*.riv diff=animaudit", "*.glb diff=animaudit", "*.fbx diff=animaudit",
                                       "*.npz diff=animaudit", "*.baseline.jsonl merge=union"});
  const std::string_view line_end = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  std::string out;
  for (const std::string_view line : text::split(text, '\n'))
    if (std::find(ours.begin(), ours.end(), text::trim(line)) == ours.end()) out.append(line) += '\n';
  if (out.ends_with("\n\n") || out == "\n") out.pop_back();
  for (const std::string_view line : ours) out.append(line).append(line_end);
  return out;
}

}  // namespace

int init_git() {
  const git::Repository repository(".");
  const io::DiskSource source;
  const std::string file = path::join(repository.root(), ".gitattributes");
  const bool exists = source.stat(file).type != io::EntryType::missing;
  io::write_atomically(file, with_our_attributes(exists ? io::read_all(*source.open(file)) : ""));
  const auto program = process::find("animaudit") ? std::nullopt : process::program_path();
  repository.configure("diff.animaudit.textconv", (program ? shell_word(*program) : "animaudit") + " textconv");
  print(
      "`git diff` now shows what changed in .riv, .glb, .fbx and .npz files. Commit .gitattributes; each clone runs "
      "`animaudit init --git` once.\n");
  return 0;
}

}  // namespace animaudit::runner
