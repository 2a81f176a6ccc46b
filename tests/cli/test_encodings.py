import pytest

from cluegrid import formats
from tests.cli.programs import main_of

CONTENT = 'title "Кошка"\nrows\n1\ncolumns\n1\n'.encode("cp1251")


@pytest.mark.parametrize("command", [["convert", "a.non"], ["repair", "a.non", "-o"]])
def test_a_file_is_overwritten_only_if_its_encoding_is_known(
    command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "a.non"
    path.write_bytes(CONTENT)
    main = main_of("cluegrid")

    assert main([*command, "a.non"]) == 2
    assert "--encoding" in capsys.readouterr().err
    assert path.read_bytes() == CONTENT

    assert main([*command, "b.non"]) == 0
    assert main([*command, "a.non", "--encoding", "cp1251"]) == 0
    assert formats.read(path, encoding="utf-8").metadata == {"title": "Кошка"}
