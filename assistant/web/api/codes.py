"""Every code that the API can give. Tests hold the rules and the manual to these lists."""


def _each(**codes: str) -> dict[str, list[str]]:
    return {owner: words.split() for owner, words in codes.items()}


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
REFUSALS = _each(
    table="""bad_command bad_die bad_file bad_request bad_setup damaged_state fixed_rule newer_version
        no_change no_claim no_request no_seat no_seats nothing_to_redo nothing_to_undo roll_under_way
        unknown_block unknown_scenario unknown_seat unused_dice wrong_pin wrong_seat wrong_spare_key""",
    ogre="""bad_number bad_rules bad_target cannot_heal cannot_ram cannot_resume dead game_over label_taken
        missile_in_flight no_missile no_overrun no_photo no_recovery no_such_ending not_in_overrun
        not_infantry not_on_board off_board rules_do_not_fit too_many_models unarmed unknown_id""",
    megazilla="""bad_number bad_order bad_target game_over has_map needs_edge no_map not_in_hand
        not_in_reserve not_on_board rules_do_not_fit secret_at_stake unarmed unknown_id wrong_phase""",
    rockets="""cannot_carry friendly_target game_over has_position no_attack no_declaring no_hex no_positions
        no_room not_aboard not_on_board unknown_id""",
    king_of_tokyo="""bad_answer cannot_use game_over no_question no_room no_such_die not_for_sale
        question_waiting unknown_id wrong_phase""",
    battle_kaiju="""bad_target drafted game_over hands_empty hands_full knocked_out needs_distance no_vehicle
        not_a_kaiju too_many unknown_id wrong_phase""",
)
OBJECTIONS = _each(
    ogre="""already_fired already_moved already_rammed already_stomped berserk blast_moved cannot_combine
        cannot_harm cannot_submerge cannot_surface disabled extra_infantry game_over impassable in_water
        interceptor_waiting missile_in_flight move_ended near_blast never_stuck no_energy no_line no_room
        not_a_river not_for_sale not_provoked not_touching out_of_range outside_zone over_budget
        over_missile_cap overrun_unfinished still_opposed stuck too_far too_strong wrong_edge wrong_phase
        wrong_round""",
    megazilla="""already_fired bad_landing has_moved jet_must_move must_discard not_an_edge out_of_range
        stays_in_reserve surprise too_far too_many_targets too_near too_short wrong_card wrong_phase
        wrong_terrain""",
    rockets="""aboard barred enclosed enemy_hex game_over has_attacked has_moved immobile leader_target
        left_crowded moves_or_attacks never_rides no_seat no_way out_of_range outside_zone screened stacking
        too_far too_late undeclared unplaced unrolled wrong_phase wrong_side""",
    king_of_tokyo="dice_count market_only no_rolls not_rolled too_dear too_early",
    battle_kaiju="""cannot has_acted has_moved no_card not_announced out_of_sight own_team too_far unfinished
        waiting wrong_team""",
)
