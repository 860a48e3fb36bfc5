#include <array>

#include "support/memory_folder.hpp"
#include "support/models.hpp"
#include "support/program.hpp"

namespace bqworth::test {

TEST_CASE("a quantity may be typed in the ways that people write it") {
  const auto cost = [](const std::string& change) {
    return proposal(migration(), "on-demand", {"--set", change})["monthly_cost.value"].number();
  };
  for (const char* volume :
       {"1,460 / month", "1460/month", "2 per hour", "48 queries a day", "336 / Week",
        "17.52k / year", "1_460 / mo", "1.46e3 / month", "1460\u00A0/ month",
        "uniform(1000, 1920) / month", "pert(1, 2, 3) / h", "normal(1460, 1) / month"}) {
    INFO(std::string(volume));
    CHECK(cost(std::string("workload.queries=") + volume) == near(1460 * 5));
  }
  for (const char* size : {"512 GiB", "512GB", "0.5 tb", "549755813888 bytes", ".5 TiB",
                           "triangular(256 GiB, 512 GiB, 0.75 TiB)"}) {
    INFO(std::string(size));
    CHECK(cost(std::string("option.new.query.billed=") + size) == near(400 * 3.125));
  }
}

TEST_CASE("a distribution is cut to its quantity's valid range") {
  const Json cost =
      proposal(migration(), "on-demand",
               {"--set", "option.new.query.share=uniform(50%, 150%)"})["monthly_cost"];
  CHECK(cost["value"].number() == near(0.75 * 2000));
  CHECK(cost["high"].number() <= 2000);
}

TEST_CASE("a size typed in GB is echoed in GiB") {
  CHECK_CONTAINS(
      ask({"decide", "-"}, replaced(migration(), "0.8 TiB", "800 GB")).note("binary-units"),
      "800 GB is read as 800 GiB");
}

TEST_CASE("a bad model is refused with its file, line, value and fix") {
  const std::array<std::array<const char*, 3>, 23> cases{{
      {"refresh =", "refersh =", ":9: an option has no key \"refersh\". Did you mean \"refresh\"?"},
      {"\"854 MiB\"", "854", ":8: billed = \"854\" has no unit. Write it like \"854 MiB\""},
      {"854 MiB", "854 ms", ":8: billed = \"854 ms\" has the wrong unit"},
      {"\"854 MiB\"", "854 MiB",
       ":8: \"query = { slot_ms = 6017, billed = 854 MiB }\" is not valid TOML"},
      {"6017", "-5", ":8: slot_ms = \"-5\" is out of range. It must be zero or more"},
      {"6017", "'triangular(-1e20, 56, 87)'", "is out of range. It must be zero or more"},
      {"6017", "nan", ":8: slot_ms = \"nan\" is not a number"},
      {"6017", "1e300", ":8: slot_ms = \"1e+300\" is too large"},
      {"6017", "[1, 2]", ":8: slot_ms is a list"},
      {"854 MiB", "1,5 GiB", ":8: billed = \"1,5 GiB\" has a decimal comma"},
      {"900 / month", "900", ":2: queries = \"900\" has no unit"},
      {"900 / month", "900 to 300 / month", ":2: queries = \"900 to 300 / month\" is out of order"},
      {"900 / month", "300-900 / month", "Write a range as \"A to B\""},
      {"900 / month", "gamma(1, 2) / month", "is no known distribution"},
      {"900 / month", "pert(1, 2) / month", "Write pert(low, likeliest, high)"},
      {"1 day", "0 days", ":9: every = \"0 days\" is out of range"},
      {", every = \"1 day\"", "", ":9: refresh has no every"},
      {"[workload]", "[workload]\ngrowth = 20", ":2: growth = \"20\" has no % sign"},
      {"[workload]", "[workload]\nhorizon = '1 year'",
       ":2: horizon = \"1 year\" stands under [workload]"},
      {"[workload]", "horizon = '900 years'\n[workload]", "It must be from 1 month to 50 years"},
      {"wide table", "star join", ":7: name = \"star join\" is the name of two options"},
      {"slot_ms = 6017", "variant = 'a'",
       ":8: this item picks measured jobs, but the model names no file"},
      {"refresh = {", "monthly = '€5'\nrefresh = {", ":9: cost = \"€5\" is in EUR"},
  }};
  const MemoryFolder files;
  for (const auto& [before, after, expected] : cases) {
    const std::string message =
        refusal({"decide", files.write("bad.toml", replaced(wide_table(), before, after))});
    CHECK_CONTAINS(message, "bad.toml:");
    CHECK_CONTAINS(message, expected);
    CHECK(message.find('\n') == message.size() - 1);
  }
}

TEST_CASE("--set reaches any key, and refuses one that is not there") {
  const Json option = proposal(
      wide_table(), "on-demand",
      {"--set", "option.wide table.refresh.every=12 h", "--set", "option.2.monthly={ cost = 3 }"});
  CHECK(option["monthly_cost.value"].number() ==
        near((900 * 854 + 730 / 12.0 * 2179) * mib / tib * 6.25 + 3));
  CHECK_CONTAINS(refusal({"decide", "-", "--set", "option.wide tabel.once=1"}, wide_table()),
                 "Did you mean \"wide table\"?");
  CHECK_CONTAINS(refusal({"decide", "-", "--set", "workload.querys=1 / h"}, wide_table()),
                 "Did you mean \"queries\"?");
  CHECK_CONTAINS(refusal({"decide", "-", "--set", "overhaed=1"}, wide_table()),
                 "--set overhead=VALUE");
  CHECK_CONTAINS(refusal({"decide", "-", "--set", "inputs.rate=1"}, wide_table()),
                 "is not an input that the model uses");
}

TEST_CASE("a model saved by Windows gives the same report") {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : "title = 'x'\n" + wide_table()) {
    if (letter == '\n') utf16.append("\r\0", 2);
    utf16.append({letter, '\0'});
  }
  CHECK(run_program({"decide", "-"}, utf16).out ==
        run_program({"decide", "-"}, "title = 'x'\n" + wide_table()).out);
}

TEST_CASE("0x in front of hexadecimal text is no part of its bytes") {
  // With 2^30 rows, each byte of a value is a GiB.
  const auto bytes_a_value = [](int length, const std::string& hex) {
    const std::string model =
        "column = { rows = 1073741824, type = 'STRING', table = '1 TiB', length = " +
        std::to_string(length) + ", hex = " + hex + R"( }
workload.queries = "1 / month"
option = [{ name = "a", query = { billed = "1 TiB" } }, { name = "b", column = { type = "BYTES" } }])";
    return length - 1024 * (1 - proposal(model)["lines.0.quantity"].number());
  };
  CHECK(bytes_a_value(42, "true") == near(20));
  CHECK(bytes_a_value(66, "true") == near(32));
  CHECK(bytes_a_value(34, "true") == near(16));
  CHECK(bytes_a_value(40, "true") == near(20));
  CHECK(bytes_a_value(36, "true") == near(16));
  CHECK(bytes_a_value(12, "true") == near(6));
  CHECK(bytes_a_value(12, "'0X'") == near(5));
}

}  // namespace bqworth::test
