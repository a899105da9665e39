"""Windows, things to see, sounds and hands. docs/look-up/commands.md says what each command does."""

# The core cannot say which type each command gives, so these signatures do.
# mypy: warn-return-any=False

from __future__ import annotations

from typing import Any

from ._connection import Items, call_command

Window = Items | None


def install_device(device: Items) -> Any:
    return call_command("install-device", device)


def visible_virtuals_available() -> bool | None:
    return call_command("visible-virtuals-available?")


def open_exp_window(
    title: str, visible: bool = True, width: float = 300, height: float = 300, x: float = 300, y: float = 300
) -> Any:
    return call_command("open-exp-window", title, visible=visible, width=width, height=height, x=x, y=y)


def clear_exp_window(win: Window = None) -> bool | None:
    return call_command("clear-exp-window", win)


def add_text_to_exp_window(
    window: Window,
    text: str,
    x: float = 0,
    y: float = 0,
    color: str = "black",
    height: float = 20,
    width: float = 75,
    font_size: int = 12,
) -> Any:
    return call_command(
        "add-text-to-exp-window",
        window,
        text,
        x=x,
        y=y,
        color=color,
        height=height,
        width=width,
        font_size=font_size,
    )


def add_button_to_exp_window(
    window: Window,
    text: str = "",
    x: float = 0,
    y: float = 0,
    action: object = None,
    height: float = 20,
    width: float = 75,
    color: str = "gray",
) -> Any:
    return call_command(
        "add-button-to-exp-window",
        window,
        text=text,
        x=x,
        y=y,
        action=action,
        height=height,
        width=width,
        color=color,
    )


def add_line_to_exp_window(window: Window, start: Items, end: Items, color: str | bool = False) -> Any:
    return call_command("add-line-to-exp-window", window, start, end, color)


def modify_line_for_exp_window(
    line: Items, start: Items | None, end: Items | None, color: str | bool = False
) -> Any:
    return call_command("modify-line-for-exp-window", line, start, end, color)


def add_image_to_exp_window(
    window: Window,
    text: str,
    file: str,
    x: float = 0,
    y: float = 0,
    width: float = 50,
    height: float = 50,
    action: object = None,
    clickable: bool = True,
) -> Any:
    return call_command(
        "add-image-to-exp-window",
        window,
        text,
        file,
        x=x,
        y=y,
        width=width,
        height=height,
        action=action,
        clickable=clickable,
    )


def create_image_for_exp_window(
    window: Window,
    text: str,
    file: str,
    x: float = 0,
    y: float = 0,
    width: float = 50,
    height: float = 50,
    action: object = None,
    clickable: bool = True,
) -> Any:
    return call_command(
        "create-image-for-exp-window",
        window,
        text,
        file,
        x=x,
        y=y,
        width=width,
        height=height,
        action=action,
        clickable=clickable,
    )


def add_items_to_exp_window(window: Window, *items: Items) -> bool | None:
    return call_command("add-items-to-exp-window", window, *items)


def remove_items_from_exp_window(window: Window, *items: Items) -> bool | None:
    return call_command("remove-items-from-exp-window", window, *items)


def add_visicon_features(*features: Items) -> Any:
    return call_command("add-visicon-features", *features)


def modify_visicon_features(*features: Items) -> Any:
    return call_command("modify-visicon-features", *features)


def delete_visicon_features(*features: str) -> Any:
    return call_command("delete-visicon-features", *features)


def delete_all_visicon_features() -> bool | None:
    return call_command("delete-all-visicon-features")


def print_visicon() -> None:
    call_command("print-visicon")


def printed_visicon() -> str:
    return call_command("printed-visicon")


def new_tone_sound(
    freq: float, duration: float, onset: float = False, time_in_ms: bool = False
) -> bool | None:
    return call_command("new-tone-sound", freq, duration, onset, time_in_ms)


def new_digit_sound(digit: int, onset: float = False, time_in_ms: bool = False) -> bool | None:
    return call_command("new-digit-sound", digit, onset, time_in_ms)


def new_word_sound(
    word: str, onset: float = False, location: object = "external", time_in_ms: bool = False
) -> bool | None:
    return call_command("new-word-sound", word, onset, location, time_in_ms)


def print_audicon() -> None:
    call_command("print-audicon")


def printed_audicon() -> str:
    return call_command("printed-audicon")


def start_hand_at_mouse() -> bool | None:
    return call_command("start-hand-at-mouse")


def set_cursor_location(*place: float) -> Any:
    """x and y, and perhaps the distance."""
    return call_command("set-cursor-position", *place)
