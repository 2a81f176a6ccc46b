from typing import get_args

from cluegrid import formats
from cluegrid.formats._codecs import CODECS


def test_the_public_type_names_every_format_that_is_written():
    assert set(get_args(formats.Format)) == {codec.name for codec in CODECS if codec.writer}
