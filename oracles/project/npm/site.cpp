#include "oracles/project/npm/site.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::project::npm {

std::string Site::file_at(std::string_view address) const {
  std::string inner = path::join("/", address.substr(0, address.find_first_of("?#"))).substr(1);
  if (!base.empty() && inner.starts_with(base + "/")) inner.erase(0, base.size() + 1);
  RE2::GlobalReplace(&inner, "%20", " ");
  return path::join(public_folder, inner);
}

std::string configuration_of(const io::Source& source, const std::string& root,
                             std::initializer_list<std::string_view> tools) {
  std::string text;
  for (const io::Entry& entry : entries_of(source, root))
    if (std::any_of(tools.begin(), tools.end(), [&](std::string_view tool) { return entry.name.starts_with(tool); }))
      text += io::text_if_any(source, path::join(root, entry.name)) + "\n";
  return text;
}

std::optional<Site> site_at(const io::Source& source, const std::string& root) {
  const std::string manifest = io::text_if_any(source, path::join(root, "package.json"));
  if (manifest.empty()) return std::nullopt;
  // Those that bring Vite with them come before it.
  static const std::array<std::pair<RE2, const char*>, 2> builds{
      {{R"re("(?:gatsby|@sveltejs/kit|@docusaurus/core)"\s*:)re", "static"},
       {R"re("(?:vite|next|nuxt|astro|react-scripts|@vue/cli-service|@remix-run/dev|ember-cli)"\s*:)re", "public"}}};
  static const RE2 other_folder(R"re(\bpublicDir\s*:\s*(?:["']([^"']+)["'])?)re");
  static const RE2 other_root(R"re(\b(?:srcDir\s*:|root\s*:\s*(?:["']([^"']+)["'])?))re");
  static const RE2 base(
      R"re(\b(?:base|basePath|baseUrl|baseURL|pathPrefix|publicPath|homepage)"?\s*:[^,\n]*?["'](?:https?://[^/"']+)?/([^"']+?)/?["'])re");
  static const RE2 plain_base(R"re(\b(?:base|basePath)\s*:\s*["']/[^"']+["'])re");
  static const RE2 no_folder(R"(\b(?:publicDir|copyPublicDir)\s*:\s*false\b)");
  static const RE2 router(
      R"re("(?:next|nuxt|astro|gatsby|@sveltejs/kit|@remix-run/dev|(?:react|vue)-router[\w-]*)"\s*:)re");
  static const RE2 adds_files(R"((?i)copy|\b(?:cp|cpx|rsync|rewrites|proxy|publicAssets|staticDirectories)\b)");

  const auto* const build = std::find_if(builds.begin(), builds.end(),
                                         [&](const auto& each) { return RE2::PartialMatch(manifest, each.first); });
  if (build == builds.end()) return std::nullopt;
  std::string settings = configuration_of(source, root,
                                          {"vite.config", "next.config", "nuxt.config", "astro.config", "svelte.config",
                                           "vue.config", "gatsby-config", "docusaurus.config"});
  const bool copies_folder = RE2::GlobalReplace(&settings, no_folder, "") == 0;
  std::string folder = build->second;
  if (RE2::PartialMatch(settings, other_folder, &folder) && folder.empty()) return std::nullopt;
  // Vite's `root` is where the page lies. Any other may belong to its tests or to another tool.
  if (std::string inner; RE2::PartialMatch(settings, other_root, &inner)) {
    if (inner.empty() || !has_entry(source, path::join(root, inner), "index.html")) return std::nullopt;
    folder = path::join(inner, folder);
  }
  Site site{.public_folder = path::join(root, folder),
            .is_base_certain = RE2::PartialMatch(settings, plain_base),
            .copies_folder = copies_folder,
            .has_routes = RE2::PartialMatch(manifest, router)};
  if (folder == build->second && source.stat(site.public_folder).type != io::EntryType::folder) return std::nullopt;
  RE2::PartialMatch(settings + manifest, base, &site.base);
  const std::size_t scripts = std::min(manifest.find("\"scripts\""), manifest.size());
  site.may_serve_others =
      RE2::PartialMatch(settings + manifest.substr(scripts, manifest.find('}', scripts) - scripts), adds_files);
  return site;
}

}  // namespace animaudit::project::npm
