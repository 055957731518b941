from denota.core.jobs import Engine
from denota.embedder.encoders import registry
from denota.embedder.encoders.tokens import Fast, Text
from denota.embedder.items import Item, Location
from denota.embedder.job.planning import _first_words

START = "<|endoftext|>"


def test_words_on_gpts_first_token_are_counted_unless_a_prompt_moves_them():
    context = Engine([]).detached()
    gpt = registry.recipes("distilbert/distilgpt2", context)["text"]
    items = [Item("", Location("text", "Money talks."), span=span) for span in [(0, 5), (6, 11)]]
    (note,) = _first_words(gpt, items, context)
    assert note.startswith("In 1 row,")
    assert f"--prompt '{START}'" in note
    assert not _first_words(gpt, items[1:], context)
    assert not _first_words(gpt.model_copy(update={"prompt": START}), items, context)

    tokenizer = Fast((gpt.folder(context.settings) / "tokenizer.json").read_text())
    (tokens,) = tokenizer([Text(START + "Money talks.", (len(START), len(START) + 5))], True)
    assert (tokens.ids[0], tokens.start, tokens.stop) == (50256, 1, 2)
