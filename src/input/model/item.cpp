#include "input/model/item.hpp"

#include <array>

#include "input/model/job_keys.hpp"
#include "input/model/like.hpp"

namespace bqworth {
namespace {

Keys keys_of(ItemKind kind) {
  Keys keys;
  const auto add = [&](const Keys& more) { keys.insert(keys.end(), more.begin(), more.end()); };
  if (kind == ItemKind::monthly || kind == ItemKind::once) add({"cost", "hours", "hourly_rate"});
  if (kind == ItemKind::storage) add({"logical", "physical", "kept", "rewritten", "long_term"});
  if (kind != ItemKind::monthly && kind != ItemKind::storage) add(job_keys());
  if (kind == ItemKind::query) add(like_keys());
  if (kind == ItemKind::query) add({"cache_hits"});
  if (kind == ItemKind::refresh) add({"every"});
  if (kind != ItemKind::once) add({"until", "growth"});
  add({"name", "share", "from"});
  return keys;
}

ItemTiming timing_of(const TableReader& item) {
  ItemTiming result{item.figure("from", measure::period()), item.figure("until", measure::period()),
                    item.figure("growth", measure::growth())};
  if (result.until.mean() <= result.from.mean()) {
    item.table.find("until")->refuse("is not after from",
                                     "Both count from the start of the horizon");
  }
  return result;
}

Cycle cycle_of(const TableReader& item) {
  const std::string text =
      lower_case(item.quantities.source_of(item.table.required("every", "\"1 day\"")).value());
  const bool by_queries =
      std::ranges::any_of(std::array{"quer", "read", "run", "reference"},
                          [&](const char* word) { return text.find(word) != std::string::npos; });
  if (by_queries) return {{}, item.figure("every", measure::query_count())};
  return {item.figure("every", measure::interval()), {}};
}

StoredData stored_of(const TableReader& item) {
  if (!item.has("physical")) item.table.required("logical", "\"2 GiB\"");
  return {item.figure("logical", measure::size()), item.figure("physical", measure::size()),
          item.figure("kept", measure::period()), item.figure("rewritten", measure::share()),
          item.flag("long_term") ? StorageAge::long_term : StorageAge::active};
}

Expenses expenses_of(const TableReader& item, bool monthly) {
  if (item.has("hours")) item.table.required("hourly_rate", "120");
  if (item.has("hourly_rate")) item.table.required("hours", "8");
  return {item.figure("cost", monthly ? measure::amount_a_month() : measure::amount()),
          item.figure("hours", monthly ? measure::hours_a_month() : measure::hours()),
          item.figure("hourly_rate", measure::hourly_rate())};
}

}  // namespace

bool takes_the_rest(const Setting& table) {
  const Setting* share = table.find("share");
  return share != nullptr && lower_case(trimmed(share->text)) == "rest";
}

CostItem read_item(const TableReader& item, ItemKind kind, std::vector<JobSelector>& selectors) {
  item.table.allow_only(keys_of(kind), item.table.key);
  CostItem result;
  result.kind = kind;
  result.path = item.path;
  if (!takes_the_rest(item.table)) item.read(result.share, "share", measure::share());
  item.read(result.cache_hits, "cache_hits", measure::share());
  result.timing = timing_of(item);
  if (item.has_any(like_keys())) return result;

  if (item.has_any(job_keys())) result.job = read_job(item, kind, selectors);
  if (kind == ItemKind::refresh) result.cycle = cycle_of(item);
  if (result.job && result.job->reading == Reading::intercept && result.cycle) {
    result.job->at = Assumption<Ratio>::derived([cycle = result.cycle->queries](Graph& graph) {
      return Drawn<Ratio>(cycle.drawn(graph).in(unit::query));
    });
  }
  if (kind == ItemKind::storage) result.stored = stored_of(item);
  result.expenses = expenses_of(item, kind == ItemKind::monthly);
  if (!result.job && !result.stored && !item.has_any({"cost", "hours"})) {
    item.table.refuse("has no cost", kind == ItemKind::monthly || kind == ItemKind::once
                                         ? "Give cost, or hours and hourly_rate"
                                         : "Give slot_ms and billed, or a measured variant");
  }
  return result;
}

}  // namespace bqworth
