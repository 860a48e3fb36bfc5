#include "input/jobs/records/progress_bar.hpp"

#include <fmt/core.h>

#include <ostream>
#include <string>

namespace bqworth::records {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";
constexpr std::uint64_t bar_width = 30;

}  // namespace

ProgressBar::ProgressBar(std::ostream* terminal, std::uint64_t total, Clock::time_point start)
    : terminal_(terminal), total_(total), due_(start + std::chrono::seconds(1)) {}

ProgressBar::~ProgressBar() {
  if (drawn_) *terminal_ << wipe_line << std::flush;
}

void ProgressBar::show(std::uint64_t done, Clock::time_point now) {
  if (terminal_ == nullptr || now < due_) return;
  due_ = now + std::chrono::milliseconds(100);
  drawn_ = true;
  *terminal_ << wipe_line << "Reading ";
  if (total_ > 0 && done <= total_) {
    *terminal_ << fmt::format("[{:<{}}] {}%, ", std::string(done * bar_width / total_, '#'),
                              bar_width, done * 100 / total_);
  }
  *terminal_ << (done >> 20) << " MiB" << std::flush;
}

}  // namespace bqworth::records
