// JUnit XML. Only a gate's checks can fail, so that it agrees with the exit code.
#include <fmt/core.h>

#include <algorithm>

#include "render/literals.hpp"
#include "render/render.hpp"

namespace bqworth {
namespace {

std::string test_case(const Report& report, std::string_view name, const std::string& content) {
  return fmt::format(
      "    <testcase classname=\"bqworth.{}\" name=\"{}\">\n      {}\n    </testcase>\n",
      report.command, xml_text(name), content);
}

std::string printed(const std::string& lines) {
  return fmt::format("<system-out>{}</system-out>", lines);
}

std::string check_case(const Report& report, const Check& check) {
  const std::string message = xml_text(check.message);
  const char* element = check.outcome == Check::Outcome::failed ? "failure" : "error";
  return test_case(report, fmt::format("{}: {}", check.group, check.name),
                   check.outcome == Check::Outcome::passed
                       ? printed(message)
                       : fmt::format("<{0} message=\"{1}\">{1}</{0}>", element, message));
}

std::string finding_case(const Report& report, const Section& section, const Finding& finding) {
  std::string lines = xml_text(finding.headline);
  for (const std::string& sentence : finding.support) lines.append("\n").append(xml_text(sentence));
  const std::string& subject = section.heading.empty() ? report.title : section.heading;
  return test_case(report, fmt::format("{}: {}", subject, finding.label), printed(lines));
}

}  // namespace

std::string render_junit(const Report& report, const TextStyle& /*style*/) {
  std::string cases;
  std::size_t count = report.checks.size();
  for (const Check& check : report.checks) cases += check_case(report, check);
  for (const Section& section : report.sections) {
    for (const Finding& finding : section.findings) cases += finding_case(report, section, finding);
    count += section.findings.size();
  }
  std::string notes;
  for (const Note& note : report.notes) notes.append(xml_text(note.text)).append("\n");
  const std::string counts =
      fmt::format(R"(name="bqworth {}" tests="{}" failures="{}" errors="{}")", report.command,
                  count, std::ranges::count(report.checks, Check::Outcome::failed, &Check::outcome),
                  std::ranges::count(report.checks, Check::Outcome::unjudged, &Check::outcome));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}    "
      "{2}\n"
      "  </testsuite>\n</testsuites>\n",
      counts, cases, printed(notes + xml_text(basis_text(report))));
}

}  // namespace bqworth
