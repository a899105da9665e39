#include "declarative/permanent_noise.hpp"

#include "kernel/archive.hpp"

namespace cogspan {

float PermanentNoise::find_or_draw(ChunkId chunk) {
    const Symbol name = memory_.name(chunk);
    if (const auto known = known_.find(name); known != known_.end()) return known->second;
    if (own_.scale == 0 || !simulation_.random().follows_act_r()) return own_(chunk);
    return known_[name] = simulation_.random().logistic(own_.scale);
}

void PermanentNoise::add_inherited(std::span<float> sums) const {
    for (const auto& [name, noise] : known_)
        if (const auto id = memory_.find(name)) sums[*id] += noise - own_(*id);
}

/// In ACT-R, copying a chunk that has no noise yet draws it for the copy alone.
void PermanentNoise::note_copy(const Buffer& buffer) {
    if (own_.scale == 0) return;
    std::optional<float> noise;
    if (const auto known = known_.find(buffer.original); known != known_.end())
        noise = known->second;
    else if (simulation_.random().follows_act_r() && buffer.original != symbols::nil)
        noise = simulation_.random().logistic(own_.scale);
    else if (const auto id = memory_.find(buffer.original))
        noise = own_(*id);

    if (noise)
        known_[buffer.name] = *noise;
    else
        known_.erase(buffer.name);
}

void PermanentNoise::pass_on(const Buffer& buffer, Symbol name) {
    const auto carried = known_.extract(buffer.name);
    if (name == symbols::nil) return;
    if (carried)
        known_[name] = carried.mapped();
    else if (simulation_.random().follows_act_r())
        known_[name] = simulation_.random().logistic(own_.scale);
}

void PermanentNoise::reset() {
    own_.key = simulation_.random().next();
    if (!known_.empty() || !at_start_.empty()) known_ = at_start_;
}

void PermanentNoise::serialize(Archive& archive) {
    archive("permanent_noise", own_.key);
    archive("known_noise", known_);
    if (archive.loading() && own_.scale == 0) known_.clear();
}

} // namespace cogspan
