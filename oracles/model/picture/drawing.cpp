#include "oracles/model/picture/drawing.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <utility>

#include "oracles/io/json.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/model/picture/performance.hpp"

namespace animaudit::picture {
namespace {

/// Stills are drawn at twice this size and halved, so that little of a browser's own smoothing is left.
constexpr std::size_t still_size = 96;
constexpr std::size_t still_bytes = still_size * still_size * sizeof(Pixel);

/// Five bits a channel compress to half as much, and lose less than any tolerance.
Image coarsened(Image image) {
  constexpr int steps = 31;
  constexpr int full = 255;
  const auto round = [](std::uint8_t& channel) {
    channel = static_cast<std::uint8_t>((channel * steps + full / 2) / full * full / steps);
  };
  for (Pixel& pixel : image.cells) {
    for (std::uint8_t* channel : {&pixel.red, &pixel.green, &pixel.blue, &pixel.alpha}) round(*channel);
    if (pixel.alpha == 0) pixel = {};
  }
  return image;
}

}  // namespace

std::string_view without_stills(const Json& summary, std::string_view bulk) {
  return summary.contains(stills_key) ? bulk.substr(0, io::whole_in(summary[stills_key].at("offset"))) : bulk;
}

Drawing::Drawing(std::shared_ptr<Studio> studio, Screenplay screenplay)
    : studio_(std::move(studio)), screenplay_(std::move(screenplay)) {}

Drawing::Drawing(const Json& summary, std::string_view bulk) : stills_(std::in_place) {
  if (!summary.contains(stills_key)) return;
  bulk.remove_prefix(without_stills(summary, bulk).size());
  for (const Json& shot : summary[stills_key].at("shots")) {
    Stills& stills = (*stills_)[shot.at("subject")];
    for (const Json& frame : shot.at("frames")) {
      if (bulk.size() < still_bytes) throw std::runtime_error("it has fewer pictures than it lists");
      stills.frames.push_back(io::whole_in(frame));
      std::memcpy(stills.images.emplace_back(still_size, still_size).cells.data(), bulk.data(), still_bytes);
      bulk.remove_prefix(still_bytes);
    }
  }
}

void Drawing::store(Json& summary, std::string& bulk) const {
  Json shots = Json::array();
  const std::size_t offset = bulk.size();
  for (const auto& [subject, each] : stills()) {
    shots.push_back({{"subject", subject}, {"frames", each.frames}});
    for (const Image& image : each.images) bulk.append(reinterpret_cast<const char*>(image.cells.data()), still_bytes);
  }
  summary[stills_key] = {{"offset", offset}, {"shots", std::move(shots)}};
}

std::optional<Film> Drawing::shoot(std::string_view file, const Shot& shot) const {
  if (has_failed()) return std::nullopt;
  try {
    return studio_->shoot(shot.own_file ? *shot.own_file : file, shot);
  } catch (const DrawFailure& error) {
    failure_ = fmt::format("the {} runtime could not draw {}: {}", name_of(shot.runtime), shot.title, error.what());
    return std::nullopt;
  }
}

const std::optional<Film>& Drawing::opening() const {
  if (!opening_ && !screenplay_.plays.empty()) {
    Shot shot = screenplay_.plays.front();
    shot.size = play_size;
    opening_ = shoot(screenplay_.file, shot);
  }
  return opening_;
}

const Performance* Drawing::performance() const {
  if (!performance_ && screenplay_.character)
    if (auto played = perform(*this, *screenplay_.character))
      performance_ = std::make_shared<const Performance>(std::move(*played));
  return performance_.get();
}

const std::map<std::string, Stills>& Drawing::stills() const {
  if (stills_) return *stills_;
  stills_.emplace();
  for (Shot shot : screenplay_.stills) {
    shot.size = 2 * still_size;
    const auto film = stills_->contains(shot.subject) ? std::nullopt : shoot(screenplay_.file, shot);
    if (!film) continue;
    Stills& stills = (*stills_)[shot.subject] = {shot.title, shot.kept};
    for (const double seconds : shot.poses)
      stills.frames.push_back(static_cast<std::size_t>(std::lround(seconds * shot.fps)));
    for (const Image& frame : film->frames) stills.images.push_back(coarsened(halved(frame)));
  }
  return *stills_;
}

std::optional<std::string> Drawing::take_failure() const {
  return has_failed() && !std::exchange(is_failure_taken_, true) ? std::optional(failure_) : std::nullopt;
}

}  // namespace animaudit::picture
