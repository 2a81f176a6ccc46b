import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid._core.persistent import PersistentArray


@pytest.mark.parametrize("size", [1, 512, 513, 512 * 32, 512 * 32 + 1, 40_000])
@settings(max_examples=15)
@given(data=st.data())
def test_it_behaves_like_a_list_that_is_copied_on_each_write(size, data):
    indices = st.integers(0, size - 1) | st.just(size - 1)
    values = st.sampled_from([0, 1, 255, 256, 70_000])
    versions = [(PersistentArray.of(bytes(size)), [0] * size)]
    for writes in data.draw(st.lists(st.dictionaries(indices, values), max_size=4)):
        array, plain = data.draw(st.sampled_from(versions))
        changed = array.updated(writes)
        versions.append((changed, [writes.get(index, old) for index, old in enumerate(plain)]))
        assert all(changed[index] == value for index, value in writes.items())
        expected = sorted(index for index, value in writes.items() if plain[index] != value)
        assert list(changed.differences(array)) == expected
    for array, plain in versions:
        assert list(array) == plain
        assert array == PersistentArray.of(plain)
        assert hash(array) == hash(PersistentArray.of(plain))


def test_it_reaches_every_level_of_a_deep_trie():
    size = 512 * 32 * 32 + 5
    writes = {0: 1, 513: 2, 20_000: 3, size - 1: 4}
    blank = PersistentArray.of(bytes(size))
    written = blank.updated(writes)
    assert {index: written[index] for index in written.differences(blank)} == writes
