#pragma once

#include "kernel/model.hpp"

#include <map>

namespace cogspan {

class Session;

/// Loads model files for a driver that has no Lisp. As in ACT-R, their commands are carried out one by one,
/// and those within define-model are the steps of a build.
class ModelFiles {
public:
    /// The files' texts go to the model's source, so that errors can point into them.
    ModelFiles(Session& session, Model& model) : session_(session), source_(model.source) {}

    /// The path may be a logical one, such as ACT-R:tutorial;unit1;count.lisp.
    void load(const std::string& path);
    /// Loads the last file that called clear-all. False if there is none.
    bool reload();
    /// add-dm-from, for a table that cogspan ships.
    void add_table(const Call& call, const Form& name);

    /// Whether a file has defined that global, function or command.
    bool has(Value callee) const;
    /// Reads a global, or sets it to the argument. It throws InputError for what only Lisp could do.
    Value invoke(Value callee, std::span<const Value> arguments);

private:
    struct Stretch {
        std::size_t from = 0, to = 0;
    };
    struct Definition {
        std::string value; ///< as Names::preserve() gives it; empty if it needs Lisp
        std::uint32_t offset = 0;
    };

    Stretch add_text(const SourceFile& file);
    std::vector<Form> read(Stretch stretch, FormArena& arena);
    void define_model(const Form& form, Stretch stretch, std::size_t index);
    void perform(const Form& form);
    void define_global(const Form& form, bool anew);
    std::optional<Value> evaluate(const Form& form, bool may_skip = false);
    std::string word(Value value) const;
    [[noreturn]] void fail(std::uint32_t offset, std::string message) const;

    Session& session_;
    SourceFile& source_;
    std::string recorded_path_;
    std::map<std::string, Definition> definitions_; ///< by name, with a command's in quotes
    bool has_defined_ = false;                      ///< in the step in hand of a build
    std::map<std::string, std::shared_ptr<const Model>> tables_;
};

} // namespace cogspan
