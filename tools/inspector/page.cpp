#include "inspector/page.hpp"

#include "kernel/files.hpp"
#include "lab/report/report.hpp"
#include "support/json_record.hpp"
#include "support/ranges.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>
#include <zlib.h>

namespace cogspan {
namespace {

// page_html, page_style and page_script, from the folder `page`.
#include "page_files.inc"

/// Deflated, in base 64. Nothing that a user wrote stands in the page as markup.
std::string packed(std::string_view text) {
    uLongf size = compressBound(text.size());
    std::string bytes(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
                 text.size()) != Z_OK)
        throw std::bad_alloc();
    namespace iterators = boost::archive::iterators;
    using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    return {Encoder(bytes.c_str()), Encoder(bytes.c_str() + size)};
}

} // namespace

std::string inspector_page(const Recording& recording) {
    if (recording.step_count() == 0)
        throw InputError("nothing was recorded, since the model did not run within the window of time");
    std::vector<std::string> warnings;
    if (recording.is_over_limit()) warnings.push_back(describe_cut(recording, "the page ends there"));
    for (const std::string& warning : collect(recording.warnings, shareable_text))
        if (!contains(warnings, warning)) warnings.push_back(warning);
    JsonRecord bold = JsonRecord::object();
    for (const Column& column : recording.bold.columns()) bold[column.name] = column.numbers;
    const JsonRecord about{{"description", recording.description}, {"warnings", warnings}, {"bold", bold}};
    return fmt::format(
        fmt::runtime(page_html), fmt::arg("model", escape_html(lower_case(recording.model_name))),
        fmt::arg("version", version()), fmt::arg("style", page_style),
        fmt::arg("script", fmt::join(page_script, "")),
        fmt::arg("recording",
                 packed(fmt::format(R"({{"about":{},{}}})", json_text(about), recording.json_members()))));
}

void require_place_for_page(const std::string& path) {
    require_replaceable(path, "a page of a run", [](std::string_view text) {
        return text.find("<title>A run of ") != std::string_view::npos &&
               text.find("Made by cogspan") != std::string_view::npos;
    });
}

void write_page(const Recording& recording, const std::string& path) {
    require_place_for_page(path);
    write_file(path, inspector_page(recording));
}

} // namespace cogspan
