"""What must be true of the database once every message has ended. Each query counts the exceptions."""

from bench.faults.campus import Campus

_RULES = {
    "turns without exactly one ending": """
        SELECT count(*) FROM orchestrator_turn t WHERE 1 != (
            SELECT count(*) FROM orchestrator_turnevent WHERE turn_id = t.id AND kind IN ('done', 'failed'))""",
    "replies without exactly one charge, or failures with one": """
        SELECT count(*) FROM orchestrator_turn t
        WHERE (SELECT count(*) FROM courses_charge WHERE turn_id = t.id)
           != CASE status WHEN 'done' THEN 1 ELSE 0 END""",
    "charges that differ from what the last attempt used": """
        SELECT count(*) FROM courses_charge c JOIN orchestrator_run r ON r.turn_id = c.turn_id AND r.status = 'done'
        WHERE c.input_tokens != r.input_tokens OR c.output_tokens != r.output_tokens""",
    "cells of the Q-table that differ from their rewards": """
        SELECT count(*) FROM rl_qvalue q
        WHERE positive + neutral + negative != (SELECT count(*) FROM rl_reward WHERE cell_id = q.id)""",
    "students whose evidence differs from their marked answers": """
        SELECT count(*) FROM courses_enrolment e
        WHERE (SELECT count(*) FROM learners_evidence WHERE enrolment_id = e.id)
           != (SELECT count(*) FROM learners_posedexercise WHERE enrolment_id = e.id AND state = 'answered')""",
    "students whose mastery differs from their evidence": """
        SELECT count(*) FROM courses_enrolment e
        WHERE (SELECT coalesce(sum(answers), 0) FROM learners_mastery WHERE enrolment_id = e.id) != (
            SELECT count(*) FROM learners_evidence WHERE enrolment_id = e.id AND CAST(concept_ids AS text) != '[]')""",
}


def discrepancies(campus: Campus) -> list[str]:
    found = [f"{count} {what}" for what, query in _RULES.items() if (count := campus.sql(query))]
    if (turns := campus.sql("SELECT count(*) FROM orchestrator_turn")) != campus.messages_accepted:
        found.append(f"{turns} turns for {campus.messages_accepted} messages")
    return found


def effects(campus: Campus) -> dict[str, int]:
    """How much the rules had to go on."""
    tables = {"charges": "courses_charge", "rewards": "rl_reward", "marked answers": "learners_evidence"}
    return {name: campus.sql(f"SELECT count(*) FROM {table}") for name, table in tables.items()}
