from fuzz.link import afterwards_seeds, talk_afterwards


def test_the_harness_for_the_end_of_a_match_reaches_the_chat_and_the_secret(tmp_path):
    assert {talk_afterwards(tmp_path, seed) for seed in afterwards_seeds()} == {(1, True)}
