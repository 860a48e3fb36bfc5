// How often each item of a diff runs.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "analysis/diff/items.hpp"
#include "stats/assumption.hpp"

namespace bqworth {

struct Volumes {
  static constexpr std::string_view every_other = "*";

  Assumption<Volume> of_all;
  std::map<std::string, Volume, std::less<>> by_name;
  std::string file;       // that those came from
  bool measured = false;  // each side's runs are counted, over the time that its export covers

  bool given() const { return of_all.given() || !by_name.empty() || measured; }

  // The name that gives an item its volume: "orders" stands for "model.shop.orders" unless a longer
  // name does.
  std::string_view entry_for(std::string_view name) const {
    for (std::size_t dot = 0; dot != std::string_view::npos; name.remove_prefix(dot + 1)) {
      if (by_name.contains(name)) return name;
      dot = name.find('.');
    }
    return every_other;
  }

  // A renamed item may still be listed under its former name.
  std::string_view entry_for(const MatchedItem& item) const {
    const std::string_view own = entry_for(item.name);
    return own == every_other && item.lineage != Lineage::resembles ? entry_for(item.former_name)
                                                                    : own;
  }

  // The expected volume, unless it is measured.
  Volume of(const MatchedItem& item) const {
    if (by_name.empty()) return of_all.mean();
    const auto found = by_name.find(entry_for(item));
    return found != by_name.end() ? found->second : Volume(unknown);
  }
};

// What each side's runs are spread over, where volumes are measured.
struct CoveredTime {
  Period before{unknown};
  Period after{unknown};
  bool too_short = false;  // a side lacks some days of the week
};

// A side that stands for no length of time is an InputError. Adds notes on time that no file
// covers.
CoveredTime covered_time(const JobTable& before, const JobTable& after, Notes& notes);

}  // namespace bqworth
