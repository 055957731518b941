import pytest

from denota.core.errors import without_commands


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Name a pool (--pool, or DENOTA_POOL). Soon.", "Name a pool. Soon."),
        ("Lower --min-count, or add --by concept.", "Lower min_count, or add by concept."),
        ("Choose a model (--model); `denota models` lists them.", "Choose a model."),
        ("Too few. Make it with `denota embed a.csv`. Or not.", "Too few. Or not."),
        ('No key "a --b (--c). `denota x`.". Sorry.', 'No key "a --b (--c). `denota x`.". Sorry.'),
        ("Cannot read my --old.csv, row 2.", "Cannot read my --old.csv, row 2."),
    ],
)
def test_advice_for_a_terminal_is_reworded_and_users_text_is_not(message, shown):
    assert without_commands(message) == shown
