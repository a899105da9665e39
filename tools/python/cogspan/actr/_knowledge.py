"""Chunks, buffers, memory and productions. docs/look-up/commands.md says what each command does."""

# The core cannot say which type each command gives, so these signatures do.
# mypy: warn-return-any=False

from __future__ import annotations

from typing import Any

from ._connection import Items, call_command


def define_chunks(*chunks: object) -> Any:
    return call_command("define-chunks", *chunks)


def define_chunks_fct(chunks: Items) -> Any:
    return call_command("define-chunks-fct", chunks)


def add_dm(*chunks: object) -> Any:
    return call_command("add-dm", *chunks)


def add_dm_fct(chunks: Items) -> Any:
    return call_command("add-dm-fct", chunks)


def add_dm_chunks(*chunks: str) -> Any:
    return call_command("add-dm-chunks", *chunks)


def chunk_p(chunk_name: object) -> bool | None:
    return call_command("chunk-p", chunk_name)


def chunk_slot_value(chunk_name: str | None, slot_name: str) -> Any:
    return call_command("chunk-slot-value", chunk_name, slot_name)


def set_chunk_slot_value(chunk_name: str, slot_name: str, new_value: object) -> Any:
    return call_command("set-chunk-slot-value", chunk_name, slot_name, new_value)


def mod_chunk(chunk_name: str, *mods: object) -> str | None:
    return call_command("mod-chunk", chunk_name, *mods)


def copy_chunk(chunk_name: str) -> str | None:
    return call_command("copy-chunk", chunk_name)


def chunk_copied_from(chunk_name: str) -> str | None:
    return call_command("chunk-copied-from", chunk_name)


def delete_chunk(name: str) -> str | None:
    return call_command("delete-chunk", name)


def purge_chunk(name: str) -> bool | None:
    return call_command("purge-chunk", name)


def pprint_chunks(*chunks: str) -> Any:
    return call_command("pprint-chunks", *chunks)


def extend_possible_slots(slot_name: str, warn: bool = True) -> str | None:
    return call_command("extend-possible-slots", slot_name, warn)


def define_chunk_spec(*spec: object) -> int | None:
    return call_command("define-chunk-spec", *spec)


def chunk_spec_to_chunk_def(spec_id: int) -> Any:
    return call_command("chunk-spec-to-chunk-def", spec_id)


def release_chunk_spec(spec_id: int) -> bool | None:
    return call_command("release-chunk-spec-id", spec_id)


def buffers() -> list[str]:
    return call_command("buffers")


def buffer_read(buffer: str) -> str | None:
    return call_command("buffer-read", buffer)


def buffer_slot_value(buffer_name: str, slot_name: str) -> Any:
    return call_command("buffer-slot-value", buffer_name, slot_name)


def buffer_chunk(*params: str) -> Any:
    return call_command("buffer-chunk", *params)


def buffer_status(*params: str) -> Any:
    return call_command("buffer-status", *params)


def set_buffer_chunk(buffer_name: str, chunk_name: object, requested: bool = True) -> str | None:
    return call_command("set-buffer-chunk", buffer_name, chunk_name, requested)


def clear_buffer(buffer: str) -> str | None:
    return call_command("clear-buffer", buffer)


def goal_focus(goal: object = None) -> Any:
    return call_command("goal-focus", goal)


def mod_focus(*mods: object) -> str | None:
    return call_command("mod-focus", *mods)


def schedule_set_buffer_chunk(
    buffer: str,
    chunk: object,
    time: float,
    module: str = ":NONE",
    priority: int | str = 0,
    output: object = "low",
    time_in_ms: bool = False,
    requested: bool = True,
) -> int | None:
    return call_command(
        "schedule-set-buffer-chunk",
        buffer,
        chunk,
        time,
        module=module,
        priority=priority,
        output=output,
        time_in_ms=time_in_ms,
        requested=requested,
    )


def schedule_mod_buffer_chunk(
    buffer: str,
    mod_list_or_spec: object,
    time: float,
    module: str = ":NONE",
    priority: int | str = 0,
    output: object = "low",
    time_in_ms: bool = False,
) -> int | None:
    return call_command(
        "schedule-mod-buffer-chunk",
        buffer,
        mod_list_or_spec,
        time,
        module=module,
        priority=priority,
        output=output,
        time_in_ms=time_in_ms,
    )


def schedule_simple_set_buffer_chunk(
    buffer: str,
    chunk: object,
    time: float,
    module: str = "NONE",
    priority: int | str = 0,
    requested: bool = True,
) -> int | None:
    return call_command(
        "schedule-set-buffer-chunk",
        buffer,
        chunk,
        time,
        module=module,
        priority=priority,
        requested=requested,
    )


def schedule_simple_mod_buffer_chunk(
    buffer: str, mod_list_or_spec: object, time: float, module: str = "NONE", priority: int | str = 0
) -> int | None:
    return call_command(
        "schedule-mod-buffer-chunk", buffer, mod_list_or_spec, time, module=module, priority=priority
    )


def dm(*params: str) -> Any:
    return call_command("dm", *params)


def sdm(*params: object) -> Any:
    return call_command("sdm", *params)


def sdp(*params: object) -> Any:
    return call_command("sdp", *params)


def set_base_levels(*settings: Items) -> Any:
    return call_command("set-base-levels", *settings)


def set_base_level(chunk: str, level: float) -> Any:
    """As in the published copy of actr.py that has it, this sets the chunk's count of references."""
    return call_command("sdp", chunk, ":reference-count", level)[0][0]


def whynot_dm(*params: str) -> Any:
    return call_command("whynot-dm", *params)


def simulate_retrieval_request(*spec: object) -> Any:
    return call_command("simulate-retrieval-request", *spec)


def print_dm_finsts() -> Any:
    return call_command("print-dm-finsts")


def saved_activation_history() -> Any:
    return call_command("saved-activation-history")


def print_activation_trace(time: float, ms: bool = True) -> None:
    call_command("print-activation-trace", time, ms)


def print_chunk_activation_trace(chunk: str, time: float, ms: bool = True) -> float | None:
    return call_command("print-chunk-activation-trace", chunk, time, ms)


def all_productions() -> Any:
    return call_command("all-productions")


def pp(*params: str) -> Any:
    return call_command("pp", *params)


def spp(*params: object) -> Any:
    return call_command("spp", *params)


def whynot(*params: str) -> Any:
    return call_command("whynot", *params)


def penable(*params: str) -> Any:
    return call_command("penable", *params)


def pdisable(*params: str) -> Any:
    return call_command("pdisable", *params)


def pbreak(*params: str) -> Any:
    return call_command("pbreak", *params)


def punbreak(*params: str) -> Any:
    return call_command("punbreak", *params)


def trigger_reward(reward: object, maintenance: bool = False) -> bool | None:
    return call_command("trigger-reward", reward, maintenance)
