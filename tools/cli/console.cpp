#include "cli/console.hpp"

#include "kernel/files.hpp"
#include "language/sources.hpp"
#include "support/ranges.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fmt/core.h>

namespace cogspan::cli {
namespace {

void require_written() {
    if (std::ferror(stdout) != 0)
        throw InputError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

} // namespace

void print(std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
    require_written();
}

void flush_output() {
    std::fflush(stdout);
    require_written();
}

void print_diagnostics(std::span<const Diagnostic> diagnostics) {
    // So that they follow the results so far where both go to one place.
    std::fflush(stdout);
    for (const Diagnostic& diagnostic : diagnostics) std::fputs((diagnostic.text() + '\n').c_str(), stderr);
}

std::shared_ptr<const Model> load_model(std::span<const std::string> paths, const Catalogue& catalogue,
                                        std::span<const Setting> settings, const Knowledge& knowledge,
                                        std::vector<Diagnostic>* warnings) {
    Diagnostics diagnostics;
    auto model =
        compile_model(join_sources(collect(paths, read_source)), catalogue, settings, diagnostics, knowledge);
    print_diagnostics(diagnostics.list());
    if (warnings != nullptr) *warnings = diagnostics.list();
    return model;
}

} // namespace cogspan::cli
