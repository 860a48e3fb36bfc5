// Expands a column migration into ordinary cost items.
#pragma once

#include <vector>

#include "analysis/decide/model.hpp"
#include "input/model/table_reader.hpp"

namespace bqworth {

// The model's [column]: the column and its table as they are today.
class Column {
 public:
  explicit Column(const TableReader& block);

  // For an option that leaves the column as it is.
  std::vector<CostItem> storage() const;

  struct Migration {
    Assumption<Bytes> saved_by_query;
    std::vector<CostItem> items;  // the table's storage, the old copy and the rewrite
    Assumption<Ratio> collision_chance = {};
  };
  // `change` is an option's `column`.
  Migration migration(const TableReader& change, std::vector<JobSelector>& selectors) const;

 private:
  struct Stored;
  static void add_storage(std::vector<CostItem>& items, const Stored& stored);
  Assumption<Bytes> size_of(const TableReader& table, const Assumption<Ratio>& usual_length) const;

  Assumption<Ratio> rows_;
  Assumption<Ratio> nulls_;
  Assumption<Ratio> scanned_;
  Assumption<Ratio> long_term_;
  Assumption<Ratio> distinct_;
  Assumption<Ratio> decoded_length_;  // of hexadecimal text, as BYTES
  Assumption<Bytes> size_;
  Assumption<Bytes> table_;
  Assumption<Bytes> physical_;
};

}  // namespace bqworth
