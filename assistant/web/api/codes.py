"""Every code that the API can give. Tests hold the rules and the manual to these lists."""

BY_STATUS = {
    400: ["bad_request"],
    401: ["unauthorized"],
    403: ["wrong_origin"],
    404: ["unknown_game", "not_found"],
    405: ["wrong_method"],
    409: ["stale"],
    413: ["too_large"],
    422: ["needs_dice", "objection"],
    429: ["too_many_keys"],
    500: ["internal_error"],
    503: ["not_saved", "unreadable", "damaged_database"],
}
_SHARED_REFUSALS = """bad_command bad_die bad_file bad_request bad_setup damaged_state fixed_rule
    newer_version no_change no_claim no_request no_seat no_seats nothing_to_redo nothing_to_undo
    roll_under_way unknown_block unknown_scenario unknown_seat unused_dice wrong_pin wrong_seat
    wrong_spare_key"""
SHARED_REFUSALS = _SHARED_REFUSALS.split()
