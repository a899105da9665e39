#pragma once

#include "compilation/buffer_pair.hpp"

namespace cogspan {

using Renaming = std::map<std::string, std::string>;

/// Makes one rule of two that fired in a row (Taatgen & Anderson 2002), step for step as ACT-R does.
class Composer {
public:
    explicit Composer(const Simulation& simulation);

    /// True if that changes which rules have flaws.
    bool configure();
    void set_style(BufferId buffer, BufferStyle style) {
        styles_[buffer] = style;
        restyled_ = true;
    }
    void reset_styles();

    /// Why the rule is never composed, or never as the first of two; empty if it may be.
    std::string_view flaw(const Rule& rule) const;
    static std::string_view flaw_as_first(const Rule& rule);

    /// Writes out the chunks that their indirect actions name. False if one is not a chunk.
    bool spell_out(Parent& first, Parent& second) const;
    /// Why the two cannot be composed; empty if they can.
    std::string obstacle(const Parent& first, const Parent& second) const;
    /// A production's variables, without those of the buffers that it tests, which mean the same in any.
    std::vector<std::string> own_variables(const Parent& parent) const;
    /// New names for those of the later production that the earlier has too. Each call gives others.
    Renaming keep_apart(std::span<const std::string> earlier, std::span<const std::string> later);
    Rule compose(Parent first, Parent second, const Renaming& renaming) const;
    /// Adds all that compose() reads of the buffers.
    void list_retrieved(const Rule& second, std::vector<Value>& values) const;
    /// The retrieved chunks that the new rule does without, each after " - ".
    std::string dropped_chunks(const Parent& first, const Parent& second) const;

    void reset();
    void serialize(Archive& archive);

private:
    bool spell_out(Parent& parent, std::span<const BufferId> retained) const;
    std::vector<BufferId> buffers_of(const Rule& rule) const;
    std::vector<BufferPair> buffer_pairs(const Parent& first, const Parent& second) const;
    std::vector<Replacement> replacements(std::span<const BufferPair> pairs, const Parent& first) const;
    void apply(std::vector<Replacement> replacements, Parent& first, Parent& second) const;
    void add_lisp(const Rule& first, const Rule& second, Rule& rule) const;
    void finish(Rule& rule, const Parent& second) const;

    const Simulation& simulation_;
    const Model& model_;
    bool compiles_indirect_ = false, retains_retrievals_ = false, partial_ = false, sorts_ = false;
    bool restyled_ = true;
    std::vector<BufferStyle> styles_;
    std::map<std::string, std::int64_t> next_suffix_; ///< by variable, for the names that are made from it
};

} // namespace cogspan
