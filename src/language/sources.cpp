#include "language/sources.hpp"

#include "language/reader.hpp"
#include "language/unsupported.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace cogspan {

namespace {

/// A path's last part, which may be that of a logical path, less its extension.
std::string stem_of(std::string_view path) {
    const std::string name = lower_case(path.substr(path.find_last_of("/\\;:") + 1));
    return name.ends_with(".lisp") ? name.substr(0, name.size() - 5) : name;
}

/// Where a file loads another of the files.
struct Inclusion {
    std::size_t from, to, file;
};

class Joiner {
public:
    explicit Joiner(std::span<const SourceFile> files)
        : files_(files), inclusions_(files.size()), placed_(files.size()) {
        for (std::size_t i = 0; i < files.size(); ++i) {
            Diagnostics faults; // they are found again, and reported, when the whole is compiled
            find_inclusions(read_forms(files[i], names_, arena_, faults), i);
        }
    }

    SourceFile join() {
        joined_.name = files_.front().name;
        std::vector<bool> is_loaded(files_.size());
        for (const auto& inclusions : inclusions_)
            for (const Inclusion& inclusion : inclusions) is_loaded[inclusion.file] = true;
        for (const bool loaded : {false, true})
            for (std::size_t i = 0; i < files_.size(); ++i)
                if (is_loaded[i] == loaded && !placed_[i]) place(i);
        return std::move(joined_);
    }

private:
    void find_inclusions(Forms forms, std::size_t file) {
        for (const Form& form : forms) {
            const std::string head = lower_case(names_.text(form.head()));
            if (is_listed(head, " define-model progn ")) find_inclusions(form.arguments(), file);
            if (!is_listed(head, " load load-act-r-model load-act-r-code actr-load ") || form.size != 2)
                continue;
            const Form& path = form.items()[1];
            const std::size_t named = index_of(files_, stem_of(names_.display(path.atom)),
                                               [](const SourceFile& each) { return stem_of(each.name); });
            if (!path.atom.is_string() || named == files_.size()) continue;
            const std::string& text = files_[file].text;
            const std::size_t end = text.find(')', text.find('"', path.offset + 1));
            if (end != std::string::npos) inclusions_[file].push_back({form.offset, end + 1, named});
        }
    }

    void place(std::size_t file) {
        placed_[file] = true;
        std::size_t from = 0;
        for (const Inclusion& inclusion : inclusions_[file]) {
            if (placed_[inclusion.file]) continue; // and the form is then refused
            copy(files_[file], from, inclusion.from);
            place(inclusion.file);
            from = inclusion.to;
        }
        copy(files_[file], from, files_[file].text.size());
    }

    void copy(const SourceFile& file, std::size_t from, std::size_t to) {
        const Diagnostic start = locate(file, from, "");
        joined_.parts.push_back({joined_.text.size(), file.name, start.line});
        joined_.text.append(start.column - 1, ' ').append(file.text, from, to - from) += '\n';
    }

    std::span<const SourceFile> files_;
    std::vector<std::vector<Inclusion>> inclusions_;
    std::vector<bool> placed_;
    Names names_;
    FormArena arena_;
    SourceFile joined_;
};

} // namespace

SourceFile join_sources(std::span<const SourceFile> files) {
    return files.size() == 1 ? files.front() : Joiner(files).join();
}

bool defines_model(const SourceFile& file) {
    Names names;
    FormArena arena;
    Diagnostics faults;
    return contains(read_forms(file, names, arena, faults), names.symbol("define-model"), &Form::head);
}

} // namespace cogspan
