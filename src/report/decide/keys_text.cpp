#include "report/decide/keys_text.hpp"

#include <algorithm>
#include <array>

namespace bqworth {

std::string key_in_words(std::string_view path) {
  if (path == "workload.queries") return "the volume";
  if (path.starts_with("runs of ")) return std::string("the ").append(path);
  if (path.starts_with("scenario.")) {
    const std::size_t storage = path.rfind(".storage.");
    path.remove_prefix(1 + (storage != std::string_view::npos ? storage : path.rfind('.')));
  }
  std::string owner;
  for (const std::string_view item :
       {".query.", ".refresh.", ".storage.", ".monthly.", ".once.", ".column."}) {
    const std::size_t at = path.find(item);
    if (!path.starts_with("option.") || at == std::string_view::npos) continue;
    owner.assign(path.substr(7, at - 7)).append("'s ");
    path.remove_prefix(at + 1);
  }
  for (const std::string_view head : {"inputs.", "workload."}) {
    if (path.starts_with(head)) path.remove_prefix(head.size());
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> endings{
      {{".every", " interval"},
       {".slot_ms", " slot time"},
       {".billed", " bytes"},
       {"once.cost", "one-off cost"},
       {"once.hours", "hours of work"},
       {"overhead", "slot overhead"},
       {"price_per_tib", "the price of a TiB"},
       {"price_per_slot_hour", "the price of a slot-hour"}}};
  std::string words(path);
  for (const auto& [ending, meaning] : endings) {
    if (words.ends_with(ending))
      words.replace(words.size() - ending.size(), ending.size(), meaning);
  }
  if (words.starts_with("storage.")) words = words.substr(8) + " storage price";
  std::ranges::replace_if(
      words, [](char letter) { return letter == '.' || letter == '_'; }, ' ');
  return owner + words;
}

std::string value_in_words(double value, Dimension dimension, const Currency& currency,
                           bool as_percent) {
  if (dimension == Money::dimension) return MoneyText{currency}(Money(value));
  if (dimension == Bytes::dimension) return shown(Bytes(value));
  if (dimension == SlotTime::dimension) return shown(SlotTime(value));
  if (dimension == WallTime::dimension) return shown(WallTime(value));
  if (dimension == Period::dimension) return shown(Period(value));
  if (dimension == Queries::dimension) return shown(Queries(value));
  if (dimension == Volume::dimension) return shown(Volume(value));
  return as_percent ? percent(value) : figure(value);
}

}  // namespace bqworth
