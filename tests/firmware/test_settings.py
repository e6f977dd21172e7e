import pytest

from firmware.settings import Settings, SettingsError, load_settings


def load(folder, content):
    (folder / "settings.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(folder)


def test_no_file_and_an_empty_one_give_the_defaults(tmp_path):
    assert load_settings(tmp_path) == load(tmp_path, "") == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_notepad(tmp_path, encoding):
    settings = load(tmp_path, '[Panel]\r\nPort = "9000"\r\n[lamps]\r\nOK = 4'.encode(encoding))
    assert (settings.panel.port, settings.lamps.ok, settings.lamps.safe) == (9000, 4, 27)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[panel]\nprot = 1", "unknown key `panel.prot`: did you mean `panel.port`"),
        ("[lamp]\nok = 5", "unknown key `lamp`: did you mean `lamps`"),
        ("port = 1", "did you mean `panel.port`"),
        ("[panel]\nport = 70000", "<= 65535 - at `panel.port`"),
        ("[lamps]\nok = 'green'", "at `lamps.ok`"),
        ("[lamps]\nok = 22", "`lamps.ok` and `lamps.blocked` are both on pin 22"),
        ("[strip]\nkind = 'ws2812'\n[buttons]\nplay = 10", "SPI bus and `buttons.play` are both on pin 10"),
        ("[table]\nlanguage = 'fr'", "Invalid enum value 'fr' - at `table.language`"),
        ("[table]\ngam = 'amai'", "did you mean `table.game`"),
        ("camera = 3", "at `camera`"),
        ("[panel\n", "line 1"),
    ],
)
def test_a_mistake_is_refused_with_its_key_and_cause(tmp_path, content, cause):
    with pytest.raises(SettingsError, match=cause):
        load(tmp_path, content)
