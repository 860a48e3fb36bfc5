// What the compiled SQL of dbt's nodes says of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bqworth {

bool is_in_word(char letter);

// Words and signs. Of `project`.`dataset`.`table`, as dbt writes it, only the table is kept, so
// builds for two of dbt's targets have the same tokens.
using SqlTokens = std::vector<std::string_view>;
SqlTokens tokens_of(std::string_view sql);

// "model.shop.orders.v2" builds "orders_v2", unless it has an alias.
std::string table_built_by(std::string_view node);

}  // namespace bqworth
