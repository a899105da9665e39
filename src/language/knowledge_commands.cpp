#include "language/knowledge_commands.hpp"

#include "support/csv.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

#include <cmath>
#include <fmt/format.h>
#include <unordered_map>

namespace cogspan {
namespace {

bool is_letter(unsigned char c) { return (c >= 'a' && c <= 'z') || c >= 0x80; }
bool fits_name(char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_' || c == '.'; }

std::string hyphenated(std::string text) {
    std::ranges::replace(text, ' ', '-');
    return text;
}

/// In lower case, such a mark may well be meant: "na" is a syllable, and "none" a category.
bool is_blank_cell(std::string_view cell) {
    return cell.empty() || (!std::ranges::all_of(cell, is_letter) && means_missing(cell));
}

/// Reads a table's rows as chunks. Every fault is a located InputError.
class KnowledgeReader {
public:
    KnowledgeReader(const SourceFile& source, FileCompiler& compiler, Diagnostics& diagnostics)
        : file_(source, std::vector<std::string>{"item"}), item_(file_.require("item")), compiler_(compiler),
          diagnostics_(diagnostics) {
        if (file_.header().size() > limits::knowledge_columns)
            throw file_.error(fmt::format("over the limit of {} columns in a table of knowledge",
                                          limits::knowledge_columns));
        for (const std::string& heading : file_.header()) features_.push_back({slot_of(heading)});
        if (!file_.has_rows()) throw file_.error("there are no items under this header");
    }

    /// The item is folded, as items are when they are compared.
    void each_chunk(const std::function<void(const std::string& item, ChunkView slots)>& visit) {
        Chunk chunk;
        std::optional<std::size_t> totals;
        file_.each_row([&](const CsvFile::Row& row) {
            chunk.clear();
            for (std::size_t column = 0; column < features_.size(); ++column)
                if (const Value value = read_cell(row, column)) chunk.set(features_[column].slot, value);
            visit(new_item(row), chunk.slots());
            totals =
                chunk.slots().size() > 1 && row.is_total(item_) ? std::optional(row.offset()) : std::nullopt;
        });
        // It is not left out, since "total" and "mean" are words too.
        if (totals)
            diagnostics_.warning(file_.source(), *totals,
                                 "this last row looks like a spreadsheet's totals, but is taken as an item; "
                                 "remove it, or move it up if it is one");
        for (const Feature& feature : features_)
            if (feature.has_numbers && feature.mixture) diagnostics_.add(*feature.mixture);
    }

private:
    struct Feature {
        Symbol slot = symbols::nil;                       ///< nil if the column has no name
        std::unordered_map<std::string, Value> values;    ///< by text, since most cells repeat
        std::unordered_map<Symbol, std::string> spelling; ///< of each name, at its first use
        std::optional<Diagnostic> mixture; ///< about its first name, in case it has numbers too
        bool has_numbers = false;
    };

    /// A slip in a number, or a separator of thousands, would otherwise make a name of it unnoticed.
    static Diagnostic mixture_warning(const CsvFile::Row& row, std::size_t column) {
        const std::string message =
            fmt::format("'{}' is taken as a name, though its column also has numbers; write a number "
                        "plainly, with no separators of thousands",
                        printable(std::string(row.text(column))));
        Diagnostic warning = row.error(column, message).diagnostics().front();
        warning.severity = Severity::warning;
        return warning;
    }

    Symbol slot_of(const std::string& heading) {
        if (heading.empty()) return symbols::nil;
        const std::string name = hyphenated(folded(heading));
        if (name.empty() || !is_letter(name[0]) || !std::ranges::all_of(name, fits_name))
            throw file_.error(
                fmt::format("the column '{}' cannot be a slot; give it a name that starts with a "
                            "letter and has only letters, digits, spaces and - _ .",
                            printable(heading)));
        const Symbol slot = compiler_.names().symbol(name);
        if (!Value(slot).is_name() || slot == symbols::isa)
            throw file_.error(fmt::format(
                "the column '{}' cannot be a slot, since that word has a meaning of its own; rename it",
                heading));
        if (contains(features_, slot, &Feature::slot))
            throw file_.error(fmt::format("two columns would both be the slot '{}'; rename one", name));
        compiler_.types.declare_slot(slot);
        return slot;
    }

    std::string new_item(const CsvFile::Row& row) {
        const std::string_view text = row.text(item_);
        if (text.empty()) throw row.error(item_, "this row has no item; give it one, or remove the row");
        const auto [entry, added] = items_.try_emplace(folded(text), row.offset());
        if (!added)
            throw row.error(item_, fmt::format("the item '{}' is on line {} already; give each item one row",
                                               printable(std::string(text)),
                                               locate(file_.source(), entry->second, "").line));
        if (items_.size() > limits::knowledge_rows)
            throw row.error(item_, fmt::format("over the limit of {} items in a table of knowledge",
                                               limits::knowledge_rows));
        return entry->first;
    }

    Value read_cell(const CsvFile::Row& row, std::size_t column) {
        const std::string_view text = row.text(column);
        if (text.size() > limits::knowledge_cell_bytes)
            throw row.error(
                column, fmt::format("over the limit of {} bytes in a cell", limits::knowledge_cell_bytes));
        if (column == item_) return compiler_.names().string(normalised(text));
        if (is_blank_cell(text)) return {};
        Feature& feature = features_[column];
        if (feature.slot == symbols::nil) {
            if (column == 0) return {}; // R and pandas number their rows there
            throw row.error(column, "this cell's column has no name; give it one in the header");
        }
        const auto [entry, added] = feature.values.try_emplace(std::string(text));
        if (!added) return entry->second;
        entry->second = parse_number(level_spelling(text)) ? number(row, column) : name(row, column);
        feature.has_numbers |= entry->second.is_number();
        if (entry->second.is_name() && !feature.mixture) feature.mixture = mixture_warning(row, column);
        return entry->second;
    }

    static Value number(const CsvFile::Row& row, std::size_t column) {
        const double x = row.number(column);
        const bool whole = x == std::trunc(x);
        if (std::abs(x) > Value::largest_integer)
            throw row.error(column, fmt::format("{} is too large: numbers in a table of knowledge reach {}",
                                                row.text(column), Value::largest_integer));
        return whole ? Value::integer(static_cast<std::int64_t>(x)) : Value::real(static_cast<float>(x));
    }

    /// As a production would read the same text.
    Value name(const CsvFile::Row& row, std::size_t column) {
        const std::string text = normalised(row.text(column));
        const Value value = read_atom(text, compiler_.names());
        if (!value.is_symbol()) return value;
        // Some phonetic alphabets tell sounds apart by case.
        const std::string& first = features_[column].spelling.try_emplace(value.symbol(), text).first->second;
        if (first != text)
            diagnostics_.warning(
                file_.source(), row.offset(),
                fmt::format("'{}' and '{}' are one value, since a model ignores case; if they "
                            "should differ, spell them differently",
                            printable(first), printable(text)));
        return compiler_.slot_value({.atom = value}, Mention::given);
    }

    CsvFile file_;
    std::size_t item_;
    FileCompiler& compiler_;
    Diagnostics& diagnostics_;
    std::vector<Feature> features_;
    std::unordered_map<std::string, std::size_t> items_; ///< with the offset of each one's row
};

} // namespace

void KnowledgeCommands::add_tables(const Form& form, Forms names) {
    if (names.empty()) return compiler_.error(form, "name a table, as in (add-dm-from words)");
    bool whole = true;
    for (const Form& name : names) {
        const SourceFile* source = find_table(name);
        if (source == nullptr) {
            whole = false;
        } else if (!loaded_.insert(compiler_.word(name)).second) {
            compiler_.error(name, fmt::format("the table '{}' is in memory already", compiler_.word(name)));
        } else {
            try {
                add_table(name, *source);
            } catch (const InputError& fault) {
                for (const Diagnostic& diagnostic : fault.diagnostics()) diagnostics_.add(diagnostic);
                whole = false;
            }
        }
    }
    if (!whole) diagnostics_.throw_if_errors();
}

const SourceFile* KnowledgeCommands::find_table(const Form& name) {
    const std::string word = compiler_.word(name);
    if (!name.is_name()) {
        compiler_.error(name, fmt::format("{} is not a table's name; write a plain name, as in (add-dm-from "
                                          "words), and give a file of your own with --knowledge NAME=FILE",
                                          word));
        return nullptr;
    }
    std::vector<std::string> known;
    for (const Knowledge* tables : {&supplied_, &shipped_tables()}) {
        for (const auto& [other, source] : *tables) {
            if (other == word) return &source;
            if (!contains(known, other)) known.push_back(other);
        }
    }
    const std::string hint = suggest(word, known);
    compiler_.error(name,
                    fmt::format("there is no table '{}'{}", word,
                                !hint.empty() ? hint
                                              : fmt::format(", only {}; give it with --knowledge {}=FILE, "
                                                            "or as the \"knowledge\" of an experiment or "
                                                            "of Python's Simulation",
                                                            fmt::join(known, ", "), word)));
    return nullptr;
}

void KnowledgeCommands::add_table(const Form& name, const SourceFile& source) {
    Model& model = compiler_.model;
    const std::string table = compiler_.word(name);
    // Of the chunks and not of the file, so that it does not matter how a spreadsheet saved them.
    std::string contents = model.knowledge_hash;
    KnowledgeReader(source, compiler_, diagnostics_)
        .each_chunk([&](const std::string& item, ChunkView slots) {
            const Symbol chunk = chunk_name(table, item);
            memory_.add_to_memory({.atom = chunk, .offset = name.offset}, slots);
            contents.append("\n").append(model.names.text(chunk));
            for (const Slot& slot : slots)
                contents.append("\t").append(model.names.text(slot.name)).append("\t") +=
                    model.names.print(slot.value);
        });
    model.knowledge_hash = content_hash(contents);
}

/// TABLE-ITEM, in characters that need no quoting. Items that come out alike are numbered from the second.
Symbol KnowledgeCommands::chunk_name(std::string_view table, std::string_view item) {
    std::string plain = hyphenated(std::string(item));
    std::ranges::replace_if(plain, std::not_fn(fits_name), '_');
    const std::string stem = fmt::format("{}-{}", table, plain);
    const std::size_t count = ++chunk_names_[stem];
    return compiler_.names().symbol(count == 1 ? stem : fmt::format("{}~{}", stem, count));
}

void KnowledgeCommands::report_unused_tables() {
    for (const auto& [name, source] : supplied_)
        if (!loaded_.contains(name))
            diagnostics_.add(
                {.message = fmt::format("this is given as the table '{0}', which {1} never loads; add "
                                        "(add-dm-from {0}) to the model, or give the name that it uses",
                                        name, compiler_.model.source.name),
                 .file = source.name});
}

} // namespace cogspan
